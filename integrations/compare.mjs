// Holds an engine's replay to `run --json`: node compare.mjs WANTED FOUND

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const lines = (file) => readFileSync(file, "utf8").trim().split("\n").map((line) => JSON.parse(line));
const [wanted, found] = process.argv.slice(2).map(lines);
const things = (line) => [line, ...line.spawns];
const names = (line) => things(line).map((thing) => thing.chunk ?? thing.prop);

assert.deepEqual(found.map(names), wanted.map(names));
const places = found.flatMap(things);
const apart = (thing, number) => Math.hypot(...thing.at.map((at, axis) => at - places[number].at[axis]));
const worst = Math.max(...wanted.flatMap(things).map(apart));
assert.ok(worst < 0.005, `an object is ${worst} m from its place`);

// Pools grow only at a new peak, which gets ever rarer.
const [halfway, last] = [found[found.length >> 1].objects, found.at(-1).objects];
assert.ok(last <= 1.25 * halfway, `the objects grew from ${halfway} to ${last}`);
console.log(`${found.length} chunks, ${(worst * 1000).toFixed(2)} mm apart at most; ${halfway} objects halfway, ${last} at the end`);
