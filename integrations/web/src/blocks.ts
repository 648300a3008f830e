// A world's blocks in three.js.

import * as THREE from "three";

import type { Scene } from "./pools.js";
import type { Item } from "./values.js";
import type { Block, Material, Surface } from "./world.js";

interface Built {
  group: THREE.Group;
  meshes: THREE.Mesh[];
  things: [Item, THREE.Object3D][];
}

/** Keeps a world's blocks under one parent. */
export class ThreeBlocks {
  readonly #built = new Map<number, Built>();
  readonly #idle = new Map<Item, THREE.Object3D[]>();
  readonly #made = new Map<string, THREE.Material>();

  /** `objects` makes the chunks and props. Images are looked for beside `exportAddress`. */
  constructor(
    readonly parent: THREE.Object3D,
    readonly objects: Scene<THREE.Object3D>,
    readonly materials: readonly Material[],
    readonly exportAddress: string | URL,
  ) {}

  /** Takes what a frame of the world gave. */
  apply(blocks: Block[]): void {
    for (const block of blocks) {
      if (block.change === "shown") this.#show(block);
      if (block.change === "hidden") this.#hide(block.id);
      this.#built.get(block.id)?.group.position.copy(block.origin);
    }
  }

  /** Destroys all that it made. */
  free(): void {
    for (const id of [...this.#built.keys()]) this.#hide(id);
    for (const thing of [...this.#idle.values()].flat()) this.objects.destroy(thing);
    for (const material of this.#made.values()) material.dispose();
    this.#idle.clear();
  }

  #show({ id, surfaces, placed }: Block): void {
    const things = placed.map(({ item, pose, scale }): [Item, THREE.Object3D] => {
      const thing = this.#idle.get(item)?.pop() ?? this.objects.create(item);
      this.objects.place(thing, pose, 1);
      this.objects.setVisible(thing, true);
      thing.scale.copy(scale);
      return [item, thing];
    });
    const [group, meshes] = [new THREE.Group(), surfaces.map((surface) => this.#mesh(surface))];
    for (const child of [...meshes, ...things.map(([, thing]) => thing)]) group.add(child);
    this.#built.set(id, { group, meshes, things });
    this.parent.add(group);
  }

  #hide(id: number): void {
    const built = this.#built.get(id);
    if (!built) return;
    built.group.removeFromParent().clear();
    for (const mesh of built.meshes) mesh.geometry.dispose();
    for (const [item, thing] of built.things) {
      this.objects.setVisible(thing, false);
      if (!this.#idle.get(item)?.push(thing)) this.#idle.set(item, [thing]);
    }
    this.#built.delete(id);
  }

  #mesh({ positions, normals, uvs, colors, indices, material, isBlended }: Surface): THREE.Mesh {
    const geometry = new THREE.BufferGeometry().setIndex(new THREE.BufferAttribute(indices, 1));
    for (const [name, numbers] of Object.entries({ position: positions, normal: normals, uv: uvs, color: colors })) {
      if (numbers.length) geometry.setAttribute(name, new THREE.BufferAttribute(numbers, (3 * numbers.length) / positions.length));
    }
    const key = [material, isBlended, colors.length > 0].join();
    const made = this.#made.get(key) ?? this.#material(this.materials[material]!, isBlended, colors.length > 0);
    this.#made.set(key, made);
    return Object.assign(new THREE.Mesh(geometry, made), { renderOrder: material - this.materials.length });
  }

  #material(own: Material, transparent: boolean, vertexColors: boolean): THREE.Material {
    const image = (file: string, colorSpace: THREE.ColorSpace = THREE.NoColorSpace): THREE.Texture | null => {
      if (!file) return null;
      const address = new URL(file.split("/").map(encodeURIComponent).join("/"), new URL(this.exportAddress, location.href));
      const [wrapS, magFilter] = [THREE.RepeatWrapping, own.isCrisp ? THREE.NearestFilter : THREE.LinearFilter];
      return Object.assign(new THREE.TextureLoader().load(address.href), { wrapS, wrapT: wrapS, magFilter, colorSpace, flipY: false });
    };
    const [color, opacity, map] = [own.color >>> 8, (own.color & 255) / 255, image(own.texture, THREE.SRGBColorSpace)];
    const common = { color, opacity, map, transparent, vertexColors, depthWrite: !transparent };
    if (!own.isLit) return new THREE.MeshBasicMaterial(common);
    const metalnessMap = image(own.metalMap);
    return new THREE.MeshStandardMaterial({
      ...common,
      metalness: own.metallic,
      roughness: own.roughness,
      metalnessMap,
      roughnessMap: metalnessMap,
      normalMap: image(own.normalMap),
      aoMap: image(own.occlusionMap),
      emissive: own.glow >>> 8,
      emissiveMap: image(own.glowMap, THREE.SRGBColorSpace),
    });
  }
}
