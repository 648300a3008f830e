// Prints each chunk that the player enters, as read back from three.js's objects.

import { readFileSync } from "node:fs";

import { Export, Generator, Track } from "chunkwright";
import { ThreeScene } from "chunkwright/three";
import { Scene, Vector3 } from "three";

const STEP = 2;
const [file, seed, metres, level] = process.argv.slice(2);

try {
  const generator = await Generator.load(readFileSync(new URL("../dist/chunkwright.wasm", import.meta.url)));
  const [world, shown, shifted, distance] = [new Scene(), new Set(), new Vector3(), Number(metres)];
  const asListed = { seed: BigInt(seed), level, stillProps: true, noHeadStart: true, loop: true };
  const track = new Track(new Export(generator, readFileSync(file)), new ThreeScene(world), asListed);
  const at = ({ thing }) => thing.getWorldPosition(new Vector3()).add(shifted).toArray();
  track.on("shown", (placed) => shown.add(placed));
  track.on("hidden", (placed) => shown.delete(placed));
  track.on("originShifted", (by) => shifted.add(by));
  track.on("chunkEntered", (chunk) => {
    const props = [...shown].filter((it) => it !== chunk && it.chunkId === chunk.chunkId && it.thing.visible);
    const spawns = props.map((prop) => ({ prop: prop.thing.name, at: at(prop) }));
    const line = { chunk: chunk.thing.name, at: at(chunk), spawns, objects: world.children.length };
    if (chunk.distance < distance) console.log(JSON.stringify(line));
  });
  for (let here = 0; here < distance + STEP; here += STEP) track.advanceTo(Math.min(here, distance));
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
}
