import type { Item, Pose, Vector } from "./values.js";

/** What an engine does with its objects. */
export interface Scene<T> {
  /** Makes a hidden object for a chunk or a prop. */
  create(item: Item): T;
  place(thing: T, pose: Pose, scale: number): void;
  setVisible(thing: T, isVisible: boolean): void;
  /** Three points for each dark triangle of the gaps that a chunk's model lacks, in its space. */
  setPits?(thing: T, points: Vector[]): void;
  destroy(thing: T): void;
}

/** A pooled object, and what it stands for while it is shown. */
export interface Placed<T> {
  readonly thing: T;
  /** Its chunk or prop. */
  readonly item: Item;
  /** A chunk's entry, or the properties of a prop's spawn point. */
  source: Item | undefined;
  /** Where its chunk starts. */
  distance: number;
  /** Shared by a chunk and its props. */
  chunkId: number;
  /** A prop's number on its chunk. */
  number: number;
}

/** One object for each slot of each chunk and prop, kept for good. */
export class Pools<T> {
  count = 0;
  readonly #pools = new Map<Item, Placed<T>[]>();

  constructor(readonly scene: Scene<T>) {}

  get(item: Item, slot: number): Placed<T> {
    const pool = this.#pools.get(item) ?? [];
    this.#pools.set(item, pool);
    for (; pool.length <= slot; this.count++) {
      pool.push({ thing: this.scene.create(item), item, source: undefined, distance: 0, chunkId: 0, number: 0 });
    }
    return pool[slot]!;
  }

  clear(): void {
    for (const placed of [...this.#pools.values()].flat()) this.scene.destroy(placed.thing);
    this.#pools.clear();
  }
}
