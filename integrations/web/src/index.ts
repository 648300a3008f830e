export { Export } from "./export.js";
export { ChunkwrightError, Generator } from "./native.js";
export type { Placed, Scene } from "./pools.js";
export { type Events, type Start, Track } from "./track.js";
export type { Item, Key, Part, Pose, State, Table, Value, Vector } from "./values.js";
export { watch } from "./watch.js";
export { type Block, type Material, type Surface, World, type WorldChoice } from "./world.js";
