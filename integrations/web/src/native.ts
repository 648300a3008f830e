// The functions and 32-bit layouts of chunkwright.h.

import type { Pose, Vector } from "./values.js";

/** Why a call failed, with the way out. */
export class ChunkwrightError extends Error {}

type Argument = number | bigint | string | Uint8Array | typeof OUT;
type Functions = Record<string, (...numbers: (number | bigint)[]) => number>;

/** Stands for the place of a call's result. */
export const OUT = Symbol("out");
/** Room for the largest result, in bytes. */
const OUT_BYTES = 256;

/** The generator, as WebAssembly. Load it once. */
export class Generator {
  readonly #functions: Functions;
  readonly #memory: WebAssembly.Memory;
  #view: DataView;
  #room = 0;
  #roomBytes = 0;

  private constructor(instance: WebAssembly.Instance) {
    this.#functions = instance.exports as Functions;
    this.#memory = instance.exports.memory as WebAssembly.Memory;
    this.#view = new DataView(this.#memory.buffer);
  }

  /** From the address of chunkwright.wasm, or its bytes. */
  static async load(wasm: string | URL | BufferSource): Promise<Generator> {
    const bytes = typeof wasm === "string" || wasm instanceof URL ? await fetchBytes(wasm) : wasm;
    return new Generator((await WebAssembly.instantiate(bytes)).instance);
  }

  /** @internal The address of the last call's result. */
  get out(): number {
    return this.#room;
  }

  /** @internal Growing the memory voids the old view. */
  get view(): DataView {
    if (this.#view.buffer !== this.#memory.buffer) this.#view = new DataView(this.#memory.buffer);
    return this.#view;
  }

  /** @internal At most one argument is a text or bytes. */
  call(name: string, ...parameters: Argument[]): number {
    const data = parameters.find((it): it is string | Uint8Array => typeof it === "string" || it instanceof Uint8Array);
    const bytes = typeof data === "string" ? new TextEncoder().encode(`${data}\0`) : data;
    if (this.#roomBytes < OUT_BYTES + (bytes?.length ?? 0)) {
      this.#roomBytes = OUT_BYTES + (bytes?.length ?? 0);
      this.#room = this.#functions.cw_room!(this.#roomBytes) >>> 0;
    }
    if (bytes) new Uint8Array(this.#memory.buffer).set(bytes, this.#room + OUT_BYTES);
    const numbers = parameters.map((it) =>
      typeof it === "number" || typeof it === "bigint" ? it : this.#room + (it === OUT ? 0 : OUT_BYTES),
    );
    const result = this.#functions[name]!(...numbers);
    if (result < 0) throw new ChunkwrightError(this.text(this.#functions.cw_error!() >>> 0));
    return result;
  }

  /** @internal Calls a function that gives a list, and reads each item by its address. */
  list<T>(itemBytes: number, read: (at: number) => T, name: string, ...parameters: Argument[]): T[] {
    const length = this.call(name, ...parameters, OUT);
    const first = this.u32(this.out);
    return Array.from({ length }, (_, number) => read(first + number * itemBytes));
  }

  /** @internal Calls a function that gives a text. */
  answer(name: string, ...parameters: Argument[]): string {
    this.call(name, ...parameters, OUT);
    return this.text(this.u32(this.out));
  }

  /** @internal */
  u32(at: number): number {
    return this.view.getUint32(at, true);
  }

  /** @internal */
  f64(at: number): number {
    return this.view.getFloat64(at, true);
  }

  /** @internal */
  vector(at: number): Vector {
    return { x: this.f64(at), y: this.f64(at + 8), z: this.f64(at + 16) };
  }

  /** @internal */
  pose(at: number): Pose {
    return { position: this.vector(at), rotation: { ...this.vector(at + 24), w: this.f64(at + 48) } };
  }

  /** @internal */
  text(at: number): string {
    const bytes = new Uint8Array(this.#memory.buffer, at);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }
}

export async function fetchBytes(address: string | URL): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(address, { cache: "no-cache" });
  // A development server answers for a missing file with its page.
  if (!response.ok || response.headers.get("content-type")?.startsWith("text/html")) {
    throw new ChunkwrightError(`${address} is not there. Check the address, or export for this game again.`);
  }
  return new Uint8Array(await response.arrayBuffer());
}
