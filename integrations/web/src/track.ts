import type { Export } from "./export.js";
import { ChunkwrightError, type Generator, OUT } from "./native.js";
import { type Placed, Pools, type Scene } from "./pools.js";
import { type Item, type Key, KEYS, type Pose, POSTURES, type State, TABLES, type Vector } from "./values.js";

export interface Start {
  seed?: number | bigint;
  /** A level or a playlist, in the place of the endless run. */
  level?: string;
  /** Props that drive, swing or blink stay at their spawn points. */
  stillProps?: boolean;
  /** A level starts at distance 0, not at its head start. */
  noHeadStart?: boolean;
  /** Levels after which the track would end begin again. */
  loop?: boolean;
  /** Goes on from `save`, also where the export has been patched since. The rest then does not count. */
  saved?: string;
}

export interface Events<T> {
  shown: [placed: Placed<T>];
  hidden: [placed: Placed<T>];
  chunkEntered: [chunk: Placed<T>];
  bandEntered: [band: Item];
  themeEntered: [theme: Item];
  levelEnded: [level: Item];
  forkTaken: [fork: Placed<T>, exit: number];
  pickedUp: [prop: Placed<T>];
  /** With the prop that was hit, or the chunk that has the gap. */
  crashed: [placed: Placed<T>];
  /** With what to subtract from all that the game placed itself. */
  originShifted: [by: Vector];
}

const EVENTS = ["shown", "moved", "hidden", "shifted", "forkTaken", "entered", "ended", "pickedUp", "crashed"] as const;

interface Heard {
  kind: (typeof EVENTS)[number] | undefined;
  item: Item | undefined;
  slot: number;
  chunkId: number;
  number: number;
  source: number;
  hasPits: boolean;
  pose: Pose;
  scale: number;
  distance: number;
}

/** A run that keeps an engine's objects in place. They come with its first frame. */
export class Track<T> {
  readonly #wasm: Generator;
  readonly #run: number;
  readonly #listeners: { [Name in keyof Events<T>]?: ((...what: Events<T>[Name]) => void)[] } = {};
  #export: Export;
  #pools: Pools<T>;

  constructor(from: Export, scene: Scene<T>, start: Start = {}) {
    const flags = (start.stillProps ? 1 : 0) + (start.noHeadStart ? 2 : 0) + (start.loop ? 4 : 0);
    [this.#wasm, this.#export, this.#pools] = [from.generator, from, new Pools(scene)];
    this.#run =
      start.saved === undefined
        ? this.#wasm.call("cw_run_start", from.handle, BigInt(start.seed ?? 0), start.level ?? "", flags)
        : this.#wasm.call("cw_run_resume", from.handle, start.saved);
  }

  /** @internal */
  get handle(): number {
    return this.#run;
  }

  get export(): Export {
    return this.#export;
  }

  /** How many objects the pools hold, shown or not. */
  get objectCount(): number {
    return this.#pools.count;
  }

  get state(): State {
    const wasm = this.#wasm;
    wasm.call("cw_run_state", this.#run, OUT);
    const [at, ground] = [wasm.out, wasm.u32(wasm.out + 224) | 0];
    return {
      distance: wasm.f64(at),
      pace: wasm.f64(at + 8),
      origin: wasm.vector(at + 16),
      player: wasm.pose(at + 40),
      height: wasm.f64(at + 96),
      camera: wasm.pose(at + 104),
      fieldOfView: wasm.f64(at + 160),
      flatHeight: wasm.f64(at + 168),
      viewDistance: wasm.f64(at + 176),
      groundHeight: wasm.f64(at + 184),
      towardsSun: wasm.vector(at + 192),
      sky: wasm.u32(at + 216),
      horizon: wasm.u32(at + 220),
      ground: ground < 0 ? undefined : ground,
      posture: POSTURES[wasm.u32(at + 228)] ?? "running",
    };
  }

  on<Name extends keyof Events<T>>(name: Name, listener: (...what: Events<T>[Name]) => void): void {
    const listeners: ((...what: Events<T>[Name]) => void)[] = (this.#listeners[name] ??= []);
    listeners.push(listener);
  }

  /** A frame in which the proof's own runner runs. */
  play(seconds: number): void {
    this.#frame("cw_run_play", seconds);
  }

  /** A frame of a game that moves its own player. */
  advanceTo(distance: number): void {
    this.#frame("cw_run_advance", distance);
  }

  /** The path at a distance, relative to the origin. */
  poseAt(distance: number): Pose {
    this.#wasm.call("cw_run_pose", this.#run, distance, OUT);
    return this.#wasm.pose(this.#wasm.out);
  }

  /** Makes up to so many objects of each chunk and prop now, and never more than a run can need. */
  warm(most: number): void {
    for (const item of [...this.#export.items.chunk, ...this.#export.items.prop]) {
      const count = Math.min(most, this.#export.poolBound(item));
      if (count > 0) this.#pools.get(item, count - 1);
    }
  }

  /** A key goes down, or comes up. */
  hold(key: Key, isDown: boolean): void {
    this.#wasm.call("cw_run_key", this.#run, KEYS.indexOf(key), Number(isDown));
  }

  /** Takes that exit at the next fork. False where there is none, or it is too late. */
  turn(exit: number): boolean {
    try {
      return this.#wasm.call("cw_run_turn", this.#run, exit) === 0;
    } catch (error) {
      if (error instanceof ChunkwrightError) return false;
      throw error;
    }
  }

  /** Places that entry at the next exit that it fits. */
  request(entry: string): void {
    this.#wasm.call("cw_run_request", this.#run, entry);
  }

  /** Goes on with a level, or without one with the endless run, at the next exit that fits. */
  join(level = ""): void {
    this.#wasm.call("cw_run_join", this.#run, level);
  }

  /** From 0 to 10, or none for the bands'. */
  overrideDifficulty(difficulty?: number): void {
    this.#wasm.call("cw_run_override", this.#run, difficulty ?? -1);
  }

  /** Takes a prop away for good. False if it had been taken before. */
  take(prop: Placed<T>): boolean {
    return prop.item.table === "prop" && this.#wasm.call("cw_run_take", this.#run, prop.chunkId, prop.number) === 1;
  }

  /** Clears the hazards of the next seconds, and lets the runner set off slowly. */
  revive(seconds: number): void {
    this.#wasm.call("cw_run_revive", this.#run, seconds);
  }

  boost(factor: number, seconds: number): void {
    this.#wasm.call("cw_run_boost", this.#run, factor, seconds);
  }

  stumble(factor: number, seconds: number): void {
    this.#wasm.call("cw_run_stumble", this.#run, factor, seconds);
  }

  /** Lets the runner follow the proved route for so many metres. Call it before the first frame. */
  demo(metres: number): void {
    this.#wasm.call("cw_run_demo", this.#run, metres);
  }

  save(): string {
    return this.#wasm.answer("cw_run_save", this.#run);
  }

  /** The code with which the editor opens this spot. */
  reproCode(): string {
    return this.#wasm.answer("cw_run_repro_code", this.#run);
  }

  /** Goes on at the same distance under another export, with new objects from the next frame. */
  reload(from: Export, scene: Scene<T> = this.#pools.scene): void {
    this.#wasm.call("cw_run_reload", this.#run, from.handle);
    this.#export = from;
    this.#dropObjects(scene);
  }

  /** Destroys its objects. */
  free(): void {
    this.#wasm.call("cw_free", this.#run);
    this.#dropObjects(this.#pools.scene);
  }

  #dropObjects(scene: Scene<T>): void {
    this.#pools.clear();
    this.#pools = new Pools(scene);
  }

  #frame(name: string, value: number): void {
    const [wasm, pools] = [this.#wasm, this.#pools];
    const read = (at: number): Heard => ({
      kind: EVENTS[wasm.u32(at)],
      item: this.#export.items[TABLES[wasm.u32(at + 4)] ?? "chunk"][wasm.u32(at + 8)],
      slot: wasm.u32(at + 12),
      chunkId: wasm.u32(at + 16),
      number: wasm.u32(at + 20),
      source: wasm.u32(at + 24) | 0,
      hasPits: wasm.u32(at + 28) !== 0,
      pose: wasm.pose(at + 32),
      scale: wasm.f64(at + 88),
      distance: wasm.f64(at + 96),
    });
    // A listener may drop all objects in the middle of a frame.
    for (const heard of wasm.list(104, read, name, this.#run, value)) if (pools === this.#pools) this.#hear(heard);
  }

  #hear(heard: Heard): void {
    const { kind, item } = heard;
    if (kind === "shifted") this.#emit("originShifted", heard.pose.position);
    else if (item?.table === "band") this.#emit("bandEntered", item);
    else if (item?.table === "theme") this.#emit("themeEntered", item);
    else if (item?.table === "level") this.#emit("levelEnded", item);
    else if (item) this.#apply(heard, this.#pools.get(item, heard.slot));
  }

  #apply({ kind, pose, scale, source, distance, chunkId, number, hasPits }: Heard, placed: Placed<T>): void {
    const [wasm, scene, isChunk] = [this.#wasm, this.#pools.scene, placed.item.table === "chunk"];
    if (kind === "shown" || kind === "moved") scene.place(placed.thing, pose, scale);
    if (kind === "shown") {
      const sources = this.#export.items[isChunk ? "entry" : "point"];
      Object.assign(placed, { source: sources[source], distance, chunkId, number });
      const pits = hasPits ? wasm.list(24, (at) => wasm.vector(at), "cw_run_pits", this.#run, chunkId) : [];
      if (isChunk) scene.setPits?.(placed.thing, pits);
    }
    if (kind === "shown" || kind === "hidden") scene.setVisible(placed.thing, kind === "shown");
    if (kind === "forkTaken") this.#emit(kind, placed, number);
    else if (kind === "entered") this.#emit("chunkEntered", placed);
    else if (kind === "shown" || kind === "hidden" || kind === "pickedUp" || kind === "crashed") this.#emit(kind, placed);
  }

  #emit<Name extends keyof Events<T>>(name: Name, ...what: Events<T>[Name]): void {
    for (const listener of this.#listeners[name] ?? []) listener(...what);
  }
}
