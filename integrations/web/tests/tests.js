// Takes exports of the test project, metro, highlands and crypt. With a fifth argument, it times a frame instead.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { ChunkwrightError, Export, Generator, Track, World } from "chunkwright";
import { ThreeBlocks, ThreeScene } from "chunkwright/three";
import { chromium } from "playwright-core";
import { PointLight, Scene } from "three";
import { createServer } from "vite";

const [small, metro, hills, crypt, isTimed] = process.argv.slice(2);
const own = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const generator = await Generator.load(readFileSync(own("dist/chunkwright.wasm")));
const open = (file) => new Export(generator, readFileSync(file));
const play = (track, frames) => {
  for (let frame = 0; frame < frames; frame++) track.play(1 / 60);
};

function timeAFrame() {
  const track = new Track(open(metro), new ThreeScene(new Scene()), { seed: 3 });
  track.demo(20_000);
  play(track, 6000);
  const started = performance.now();
  for (let frame = 0; frame < 20_000; frame++) {
    track.play(1 / 60);
    assert.notEqual(track.state.posture, "crashed");
  }
  console.log(`web: ${((performance.now() - started) / 20).toFixed(1)} µs a frame`);
}

if (isTimed) {
  timeAFrame();
  process.exit();
}

test("items have their properties and parts", () => {
  const content = open(small);
  assert.deepEqual(content.items.prop[0], { table: "prop", index: 0, name: "coin", kind: "collectible", properties: { score: 5 } });
  assert.deepEqual(content.items.entry[0].properties, { music: "café" });
  const [{ name, shape, size }] = content.parts(content.items.chunk[0]);
  assert.deepEqual([name, shape, size.z], ["floor", "box", 20]);
});

test("the runner picks up, crashes and is revived", () => {
  const [content, world, heard] = [open(small), new Scene(), []];
  const track = new Track(content, new ThreeScene(world, undefined, (item) => item.name === "coin" ? new PointLight() : undefined));
  track.on("pickedUp", (coin) => heard.push([coin.thing.children[0].type, coin.source.properties.secret]));
  track.on("crashed", (wall) => heard.push(wall.item.name));
  track.request("walled");
  play(track, 3000);
  assert.deepEqual([heard[0], heard.at(-1), track.state.posture], [["PointLight", true], "wall", "crashed"]);
  const crash = track.state.distance;
  track.revive(2);
  play(track, 240);
  assert.ok(track.state.distance > crash + 20);
  assert.equal(new Track(content, new ThreeScene(new Scene()), { saved: track.save() }).reproCode(), track.reproCode());
  track.free();
  assert.equal(world.children.length, 0);
});

test("terrain has the heights of its meshes, and its materials", () => {
  const content = open(hills);
  const [world, track] = [new World(content), new Track(content, new ThreeScene(new Scene()))];
  const blocks = world.follow({ x: 0, y: 0, z: 0 }, track, 4096);
  const { origin, surfaces } = blocks.find((block) => !block.isFar);
  const [x, y, z] = surfaces[0].positions.slice(3 * surfaces[0].indices.at(-1));
  assert.ok(Math.abs(world.heightAt({ x: origin.x + x, z: origin.z + z }) - y) < 1e-3);
  assert.ok(blocks.some((block) => block.isFar) && world.materials[1].texture.endsWith(".png"));
});

test("a dungeon has one boss, and leaves with its blocks", () => {
  const [world, scene] = [new World(open(crypt), { kind: "tileGrid", tileSet: "crypt" }), new Scene()];
  const blocks = new ThreeBlocks(scene, new ThreeScene(scene), world.materials, crypt);
  blocks.apply(world.follow({ x: 50, y: 0, z: 50 }, undefined, 4096));
  assert.equal(scene.getObjectsByProperty("name", "boss").length, 1);
  blocks.free();
  assert.equal(scene.children.length, 0);
});

test("bad input is an error with a message", () => {
  assert.throws(() => new Export(generator, new TextEncoder().encode("(version: 9)")), ChunkwrightError);
  assert.throws(() => new Track(open(small), new ThreeScene(new Scene()), { level: "nowhere" }), /no level/);
});

test("the example plays metro in Chromium, and goes on after an edit", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "chunkwright-"));
  const live = join(folder, "public/chunkwright/track.json");
  cpSync(dirname(metro), dirname(live), { recursive: true });
  const alias = { "chunkwright/chunkwright.wasm?url": `${own("dist/chunkwright.wasm")}?url`, "chunkwright/three": own("dist/three.js"), chunkwright: own("dist/index.js") };
  const settings = { root: own("example"), publicDir: join(folder, "public"), cacheDir: join(folder, "cache"), resolve: { alias } };
  const server = await (await createServer({ ...settings, logLevel: "error", server: { host: "127.0.0.1", port: 0 } })).listen();
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
  context.after(async () => {
    await Promise.all([browser.close(), server.close()]);
    rmSync(folder, { recursive: true });
  });
  const [page, errors] = [await browser.newPage({ viewport: { width: 480, height: 270 } }), []];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => errors.push(error));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  const metres = async () => parseInt(await page.textContent("#score"));
  await page.goto(server.resolvedUrls.local[0]);
  await page.getByText("coins").waitFor();
  await page.keyboard.press("d");
  await page.waitForFunction(() => parseInt(document.querySelector("#score").textContent) > 30);

  const [before, reloaded] = [await metres(), page.waitForResponse(/meshes\.json/)];
  const edited = JSON.parse(readFileSync(live, "utf8"));
  edited.look = { ...edited.look, horizon: "#ff0000", sky: "#ff0000" };
  for (const theme of Object.values(edited.themes ?? {})) theme.look = edited.look;
  writeFileSync(live, JSON.stringify(edited));
  await reloaded;
  await page.waitForFunction(() => {
    const pixel = new OffscreenCanvas(1, 1).getContext("2d");
    pixel.drawImage(document.querySelector("canvas"), -240, 0);
    return pixel.getImageData(0, 0, 1, 1).data.join() === "255,0,0,255";
  });
  assert.ok((await metres()) >= before);
  assert.deepEqual(errors, []);
});
