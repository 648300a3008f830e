// Prints the rows that the WebAssembly module works out. The module gets no imports, so it cannot borrow Node's maths.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), {});
/** @type {{golden_rows: () => number, memory: WebAssembly.Memory}} */
const { golden_rows, memory } = instance.exports;
/** @type {number} */
const start = golden_rows();
/** @type {Uint8Array} */
const bytes = new Uint8Array(memory.buffer, start);
process.stdout.write(bytes.subarray(0, bytes.indexOf(0)));
