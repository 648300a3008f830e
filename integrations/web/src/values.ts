/** In metres. Y is up, a run starts along +Z, and +X is to its left. */
export interface Vector {
  x: number;
  y: number;
  z: number;
}

export interface Pose {
  position: Vector;
  /** A quaternion. */
  rotation: Vector & { w: number };
}

// Each list is in the order of its numbers in chunkwright.h.
export const TABLES = ["chunk", "prop", "entry", "theme", "level", "playlist", "band", "tileSet", "point"] as const;
export const KINDS = ["obstacle", "collectible", "enemy", "scenery"] as const;
export const KEYS = ["left", "right", "jump", "slide"] as const;
export const POSTURES = ["running", "jumping", "sliding", "crashed", "finished"] as const;
export const SHAPES = ["none", "box", "convex", "triangles", "model"] as const;

export type Table = (typeof TABLES)[number];
export type Key = (typeof KEYS)[number];

/** A colour is 0xRRGGBBAA in sRGB. */
export type Value = boolean | number | string | { color: number };

/** A chunk, a prop, an entry or another named thing of an export. */
export interface Item {
  readonly table: Table;
  readonly index: number;
  readonly name: string;
  /** Of a prop. */
  readonly kind?: (typeof KINDS)[number];
  /** The designer's own values. */
  readonly properties: Readonly<Record<string, Value>>;
}

/** A part of a chunk or a prop, in that one's space, with its collision shape. */
export interface Part {
  name: string;
  shape: (typeof SHAPES)[number];
  pose: Pose;
  /** Of a box, or a model's scale. */
  size: Vector;
  /** The corners of a convex shape, or three for each triangle. */
  points: Vector[];
  /** A model's file, relative to the export. */
  model: string;
}

/** The runner, the designer's camera and the look, relative to the origin. Colours are 0xRRGGBB in sRGB. */
export interface State {
  distance: number;
  /** The factor on the runner's speed. */
  pace: number;
  /** Where the origin is in the unshifted world. */
  origin: Vector;
  player: Pose;
  height: number;
  posture: (typeof POSTURES)[number];
  /** It faces along its +Z. */
  camera: Pose;
  /** In degrees, from bottom to top. */
  fieldOfView: number;
  /** The metres from bottom to top for a camera without perspective, and 0 for any other. */
  flatHeight: number;
  viewDistance: number;
  groundHeight: number;
  towardsSun: Vector;
  sky: number;
  horizon: number;
  ground: number | undefined;
}
