import type { Export } from "./export.js";
import { OUT } from "./native.js";
import type { Track } from "./track.js";
import { type Item, type Pose, TABLES, type Vector } from "./values.js";

const KINDS = ["underRun", "terrain", "tileGrid", "tileWorld"] as const;
const CHANGES = ["shown", "moved", "hidden"] as const;

export interface WorldChoice {
  /** By default the terrain if the designer put it under the run, and else nothing. */
  kind?: (typeof KINDS)[number];
  tileSet?: string;
  seed?: number | bigint;
}

/** Colours are 0xRRGGBBAA in sRGB. An image is a file beside the export, or the empty text. */
export interface Material {
  color: number;
  glow: number;
  metallic: number;
  roughness: number;
  isLit: boolean;
  isCrisp: boolean;
  texture: string;
  normalMap: string;
  metalMap: string;
  occlusionMap: string;
  glowMap: string;
}

/** Indexed triangles. An array that it lacks is empty. */
export interface Surface {
  positions: Float32Array;
  normals: Float32Array;
  uvs: Float32Array;
  /** Linear red, green, blue and opacity. */
  colors: Float32Array;
  indices: Uint32Array;
  /** Its index in the world's materials. */
  material: number;
  /** Whether it is blended over the surfaces before it. */
  isBlended: boolean;
}

/** A square of terrain or of tiles. Only one that is shown has contents, which are relative to its origin. */
export interface Block {
  change: (typeof CHANGES)[number];
  id: number;
  origin: Vector;
  /** Whether it is coarse ground towards the horizon. */
  isFar: boolean;
  surfaces: Surface[];
  placed: { item: Item; pose: Pose; scale: Vector }[];
}

/** Terrain or tiles around a point. */
export class World {
  /** The last is the water's. */
  readonly materials: readonly Material[];
  readonly #handle: number;

  constructor(
    readonly from: Export,
    { kind = "underRun", tileSet = "", seed = 0 }: WorldChoice = {},
  ) {
    const wasm = from.generator;
    this.#handle = wasm.call("cw_world_open", from.handle, KINDS.indexOf(kind), tileSet, BigInt(seed));
    const read = (at: number): Material => ({
      metallic: wasm.f64(at),
      roughness: wasm.f64(at + 8),
      color: wasm.u32(at + 16),
      glow: wasm.u32(at + 20),
      isLit: wasm.u32(at + 24) !== 0,
      isCrisp: wasm.u32(at + 28) !== 0,
      texture: wasm.text(wasm.u32(at + 32)),
      normalMap: wasm.text(wasm.u32(at + 36)),
      metalMap: wasm.text(wasm.u32(at + 40)),
      occlusionMap: wasm.text(wasm.u32(at + 44)),
      glowMap: wasm.text(wasm.u32(at + 48)),
    });
    this.materials = wasm.list(56, read, "cw_world_materials", this.#handle);
  }

  /**
   * A frame. Builds up to `budget` blocks of each sort, and gives what has changed. With a track, the ground is fitted
   * to its chunks, and positions are relative to its origin.
   */
  follow<T>(point: Vector, track?: Track<T>, budget = 2): Block[] {
    const read = (at: number): Block => this.#block(at);
    return this.from.generator.list(56, read, "cw_world_follow", this.#handle, track?.handle ?? 0, point.x, point.z, budget);
  }

  heightAt(point: Vector): number {
    const wasm = this.from.generator;
    wasm.call("cw_world_height", this.#handle, point.x, point.z, OUT);
    return wasm.f64(wasm.out);
  }

  free(): void {
    this.from.generator.call("cw_free", this.#handle);
  }

  #block(at: number): Block {
    const wasm = this.from.generator;
    const each = <T>(count: number, first: number, bytes: number, read: (at: number) => T): T[] =>
      Array.from({ length: wasm.u32(count) }, (_, number) => read(wasm.u32(first) + number * bytes));
    const copy = (pointer: number, count: number): ArrayBufferLike =>
      wasm.view.buffer.slice(wasm.u32(pointer), wasm.u32(pointer) && wasm.u32(pointer) + 4 * count);
    return {
      origin: wasm.vector(at),
      change: CHANGES[wasm.u32(at + 24)] ?? "hidden",
      id: wasm.u32(at + 28),
      surfaces: each(at + 32, at + 40, 36, (own) => ({
        positions: new Float32Array(copy(own, 3 * wasm.u32(own + 20))),
        normals: new Float32Array(copy(own + 4, 3 * wasm.u32(own + 20))),
        uvs: new Float32Array(copy(own + 8, 2 * wasm.u32(own + 20))),
        colors: new Float32Array(copy(own + 12, 4 * wasm.u32(own + 20))),
        indices: new Uint32Array(copy(own + 16, wasm.u32(own + 24))),
        material: wasm.u32(own + 28),
        isBlended: wasm.u32(own + 32) !== 0,
      })),
      placed: each(at + 36, at + 44, 88, (own) => ({
        pose: wasm.pose(own),
        scale: wasm.vector(own + 56),
        item: this.from.items[TABLES[wasm.u32(own + 80)] ?? "chunk"][wasm.u32(own + 84)]!,
      })),
      isFar: wasm.u32(at + 48) !== 0,
    };
  }
}
