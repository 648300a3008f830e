// Arrow keys steer, jump and slide. Enter goes on after a crash, and D starts a demo.

import { Export, Generator, type Key, Track, watch, World } from "chunkwright";
import wasm from "chunkwright/chunkwright.wasm?url";
import { loadModels, ThreeBlocks, ThreeScene, View } from "chunkwright/three";
import * as THREE from "three";

const FILE = "chunkwright/track.json";
const KEYS: Record<string, Key> = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "jump", ArrowDown: "slide" };
const score = document.querySelector("#score")!;

async function main(): Promise<void> {
  const [world, generator] = [new THREE.Scene(), await Generator.load(wasm)];
  const load = async (): Promise<[Export, ThreeScene]> => [
    await Export.fetch(generator, FILE),
    new ThreeScene(world, await loadModels(FILE)),
  ];
  let [content, objects] = await load();
  let coins = 0;
  const start = (): Track<THREE.Object3D> => {
    const started = new Track(content, objects, { seed: 0 });
    started.on("pickedUp", () => coins++);
    coins = 0;
    return started;
  };
  let track = start();
  const lay = (): [World, ThreeBlocks] => {
    const land = new World(content);
    return [land, new ThreeBlocks(world, objects, land.materials, FILE)];
  };
  let [land, blocks] = lay();
  const layAgain = (): void => {
    for (const old of [land, blocks]) old.free();
    [land, blocks] = lay();
  };

  if (import.meta.env.DEV) {
    watch(FILE, async () => {
      const next = await load();
      track.reload(...next);
      content.free();
      [content, objects] = next;
      layAgain();
    });
  }

  const hear = (event: KeyboardEvent): void => {
    const isDown = event.type === "keydown";
    if (event.repeat) return;
    if (event.key in KEYS) track.hold(KEYS[event.key], isDown);
    if (isDown && event.key === "Enter" && track.state.posture === "crashed") track.revive(2);
    if (isDown && event.key === "d") {
      track.free();
      track = start();
      track.demo(10_000);
      layAgain();
    }
  };
  addEventListener("keydown", hear);
  addEventListener("keyup", hear);

  const capsule = new THREE.CapsuleGeometry(0.3, 0.4).translate(0, 0.5, 0);
  const figure = new THREE.Mesh(capsule, new THREE.MeshLambertMaterial({ color: 0xff7319 }));
  const [renderer, view] = [new THREE.WebGLRenderer({ antialias: true }), new View(world.add(figure))];
  const fit = (): void => renderer.setSize(innerWidth, innerHeight);
  addEventListener("resize", fit);
  fit();
  document.body.append(renderer.domElement);
  let last: number | undefined;
  renderer.setAnimationLoop((now) => {
    const seconds = (now - (last ?? now)) / 1000;
    last = now;
    track.play(seconds);
    objects.animate(seconds);
    const state = track.state;
    blocks.apply(land.follow(state.player.position, track));
    objects.place(figure, state.player, 1);
    figure.scale.y = state.height;
    const hint = state.posture === "crashed" ? "Enter goes on" : "Arrow keys play, D shows a demo";
    score.textContent = `${Math.floor(state.distance)} m   ${coins} coins\n${hint}`;
    renderer.render(world, view.update(state, innerWidth / innerHeight));
  });
}

main().catch((error: Error) => (score.textContent = error.message));
