import { fetchBytes, type Generator } from "./native.js";
import { type Item, KINDS, type Part, SHAPES, type Table, TABLES, type Value } from "./values.js";

/** What the editor wrote for a game. */
export class Export {
  /** @internal */
  readonly handle: number;
  /** The items of each table. */
  readonly items: Readonly<Record<Table, readonly Item[]>>;

  /** Reads the bytes of a JSON export. */
  constructor(
    readonly generator: Generator,
    bytes: Uint8Array,
  ) {
    this.handle = generator.call("cw_export_open", bytes, bytes.length);
    const tables = TABLES.map((table, number) => {
      const length = generator.call("cw_export_count", this.handle, number);
      return [table, Array.from({ length }, (_, index) => this.#item(table, index))];
    });
    this.items = Object.fromEntries(tables) as Record<Table, Item[]>;
  }

  static async fetch(generator: Generator, address: string | URL): Promise<Export> {
    return new Export(generator, await fetchBytes(address));
  }

  /** The most objects of a chunk or a prop that an endless run can need. */
  poolBound(item: Item): number {
    return this.generator.call("cw_export_pool_bound", this.handle, TABLES.indexOf(item.table), item.index);
  }

  parts(item: Item): Part[] {
    const wasm = this.generator;
    const read = (at: number): Part => ({
      pose: wasm.pose(at),
      size: wasm.vector(at + 56),
      name: wasm.text(wasm.u32(at + 80)),
      model: wasm.text(wasm.u32(at + 84)),
      points: Array.from({ length: wasm.u32(at + 92) }, (_, number) => wasm.vector(wasm.u32(at + 88) + 24 * number)),
      shape: SHAPES[wasm.u32(at + 96)] ?? "none",
    });
    return wasm.list(104, read, "cw_export_parts", this.handle, TABLES.indexOf(item.table), item.index);
  }

  /** Its tracks go on working. */
  free(): void {
    this.generator.call("cw_free", this.handle);
  }

  #item(table: Table, index: number): Item {
    const [wasm, where] = [this.generator, [this.handle, TABLES.indexOf(table), index]];
    const property = (at: number): [string, Value] => {
      const [integer, number] = [Number(wasm.view.getBigInt64(at, true)), wasm.f64(at + 8)];
      const values: Value[] = [integer !== 0, integer, number, wasm.text(wasm.u32(at + 20)), { color: integer }];
      return [wasm.text(wasm.u32(at + 16)), values[wasm.u32(at + 24)] ?? ""];
    };
    return {
      table,
      index,
      name: wasm.answer("cw_export_name", ...where),
      kind: table === "prop" ? KINDS[wasm.call("cw_export_prop_kind", this.handle, index)] : undefined,
      properties: Object.fromEntries(wasm.list(32, property, "cw_export_properties", ...where)),
    };
  }
}
