// tests/promises/busy_scene.hpp with three.js's axes, where a unit is 1/32.

import type * as Strafelab from "../src/scene/index.js";
import { point, scene, shared } from "./scene.mjs";

export type ScenePackage = typeof Strafelab;

export const busyPinned = BigInt(shared("busy_hash.inc").trim().replace(/U$/, ""));

const columns = Array.from({ length: 6 }, (_, i) => -360 + 60 * i);

/** All that `busyHash` needs, as data that can be sent to a browser. */
export const busy = {
  ...scene,
  plate: { min: point(-200, 150, -50), max: point(0, 400, 90) },
  columns: columns.map((x) => ({
    crate: { min: point(x - 20, 230, 100), max: point(x + 20, 270, 140) },
    feet: point(x, 250, 180 - 24),
  })),
};

/** It refers to nothing outside itself, so a browser can run it too. */
export async function busyHash([from, given]: readonly [string, typeof busy]) {
  const { init, Scene, Settings, World }: ScenePackage = await import(from);
  await init();
  const scene = new Scene(new World(given.shapes, given.space), new Settings());
  const lift = scene.addMover(new World([{ box: given.lift }], given.space), {
    position: { ...given.overLift, y: 20 / 32 },
  });
  scene.addTrigger(given.plate);
  const pairs = given.columns.map(({ crate, feet }, i) => ({
    crate: scene.addCrate(crate),
    player: scene.addPlayer(feet, { collides: i !== 5 }),
  }));
  let hash = 0n;
  for (let tick = 0; tick < 3000; tick++) {
    if (tick === 1500) scene.load(scene.save());
    for (const [i, { crate, player }] of pairs.entries()) {
      const dropped = tick % 300 === 50 * i ? [player, crate] : [];
      for (const body of dropped) {
        const place = { ...given.overLift, y: (body === crate ? 160 : 240 - 24) / 32 };
        if (scene.teleport(body, place, 16 / 32)) scene.launch(body, { x: 100 / 32, y: 0, z: 0 });
      }
      scene.setCommand(player, given.commands[tick + 700 * i] ?? {});
    }
    const position = { ...given.overLift, y: (tick % 200 < 100 ? 80 : 20) / 32 };
    scene.moveTo(lift, { position, degrees: tick }, 100 / 32);
    scene.step();
    const events = BigInt(scene.events().length);
    hash = BigInt.asUintN(64, (hash ^ scene.hash() ^ events) * 0x100000001b3n);
  }
  return hash;
}
