// One side of the benchmark that `run` describes.

import { type Package, scene } from "../../bindings/js/test/scene.mjs";

const packed = new URL("../../build-web/npm/dist/index.js", import.meta.url);
const { init, Player, Settings, World }: Package = await import(packed.href);
await init();
const commands = scene.commands.slice(0, 4000);
const settings = new Settings(process.argv[2]);
const world = new World(scene.shapes, scene.space);
const start = new Player(scene.start, settings, world);
const player = new Player(scene.start, settings, world);
let best = Infinity;
for (let repeat = 0; repeat < 300; repeat++) {
  const begun = performance.now();
  player.copy(start);
  for (const command of commands) player.step(command);
  best = Math.min(best, performance.now() - begun);
}
console.log(`${(1e6 * best) / commands.length} ${player.hash()}`);
