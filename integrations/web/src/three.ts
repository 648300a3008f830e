// A track's objects in three.js.

import * as THREE from "three";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";

import { fetchBytes } from "./native.js";
import type { Scene } from "./pools.js";
import type { Item, Pose, Vector } from "./values.js";

export { ThreeBlocks } from "./blocks.js";
export { View } from "./view.js";

type Folder = "chunks" | "props";

/** The designer's models, by name. */
export type Models = Record<Folder, Map<string, GLTF>>;

/** Makes the game's own object for a chunk or a prop, or nothing to keep the designer's. */
export type StandIn = (item: Item) => THREE.Object3D | undefined;

const DARK = new THREE.MeshBasicMaterial({ color: 0x050508, side: THREE.DoubleSide });

/** Loads the chunk files that lie beside an export. */
export async function loadModels(exportAddress: string | URL): Promise<Models> {
  const address = new URL("meshes/meshes.json", new URL(exportAddress, location.href));
  const text = new TextDecoder().decode(await fetchBytes(address));
  const [index, loader] = [JSON.parse(text) as Record<Folder, Record<string, string>>, new GLTFLoader()];
  const load = async ([name, file]: [string, string]): Promise<[string, GLTF]> => {
    const own = new URL(file, address);
    return [name, await loader.parseAsync((await fetchBytes(own)).buffer, new URL(".", own).href)];
  };
  const all = async (folder: Folder): Promise<Map<string, GLTF>> =>
    new Map(await Promise.all(Object.entries(index[folder]).map(load)));
  const [chunks, props] = await Promise.all([all("chunks"), all("props")]);
  return { chunks, props };
}

/** Keeps a track's objects under one parent. One without a model is an empty group. */
export class ThreeScene implements Scene<THREE.Object3D> {
  readonly #mixers = new Map<THREE.Object3D, THREE.AnimationMixer>();
  readonly #pits = new Map<THREE.Object3D, THREE.Mesh>();

  constructor(
    readonly parent: THREE.Object3D,
    readonly models?: Models,
    readonly standIn?: StandIn,
  ) {}

  /** Plays the models' animations on. */
  animate(seconds: number): void {
    for (const [thing, mixer] of this.#mixers) if (thing.visible) mixer.update(seconds);
  }

  create(item: Item): THREE.Object3D {
    const [thing, own] = [new THREE.Group(), this.standIn?.(item)];
    const model = own ? undefined : this.models?.[item.table === "chunk" ? "chunks" : "props"].get(item.name);
    const child = own ?? (model && clone(model.scene));
    if (child) thing.add(child);
    if (model?.animations.length) {
      const mixer = new THREE.AnimationMixer(thing);
      for (const clip of model.animations) mixer.clipAction(clip).play();
      this.#mixers.set(thing, mixer);
    }
    thing.name = item.name;
    this.setVisible(thing, false);
    this.parent.add(thing);
    return thing;
  }

  place(thing: THREE.Object3D, { position, rotation }: Pose, scale: number): void {
    thing.position.copy(position);
    thing.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
    thing.scale.setScalar(scale);
  }

  setVisible(thing: THREE.Object3D, isVisible: boolean): void {
    thing.visible = isVisible;
  }

  setPits(thing: THREE.Object3D, points: Vector[]): void {
    this.#pits.get(thing)?.removeFromParent().geometry.dispose();
    this.#pits.delete(thing);
    if (points.length === 0) return;
    const corners = points.map((point) => new THREE.Vector3().copy(point));
    const pits = new THREE.Mesh(new THREE.BufferGeometry().setFromPoints(corners), DARK);
    this.#pits.set(thing, pits);
    thing.add(pits);
  }

  destroy(thing: THREE.Object3D): void {
    this.setPits(thing, []);
    this.#mixers.delete(thing);
    // What others share is uploaded again when it is next drawn.
    thing.removeFromParent().traverse((child) => (child as Partial<THREE.Mesh>).geometry?.dispose());
  }
}
