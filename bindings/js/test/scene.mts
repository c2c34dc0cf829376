// tests/promises/shared_scene.hpp with three.js's axes, where a unit is 1/32.

import { readFileSync } from "node:fs";
import type * as Strafelab from "../src/index.js";

export type Package = typeof Strafelab;

export function shared(name: string) {
  return readFileSync(new URL(`../../../tests/capi/${name}`, import.meta.url), "utf8");
}

export const pinned = BigInt(shared("scene_hash.inc"));
export const space = { scale: 1 / 32 };

export function point(x = 0, y = 0, z = 0) {
  return { x: x / 32, y: z / 32, z: -y / 32 };
}

export function sceneShapes() {
  const numbers = shared("scene.inc")
    .replace(/\/\/.*/g, "")
    .split(",")
    .map(Number);
  const shapes: Strafelab.Shape[] = [];
  while (numbers.length > 0) {
    const [kind, contents, body, surface, percent = 0, count = 0, corners] = numbers.splice(0, 7);
    const points = Array.from({ length: count }, () => point(...numbers.splice(0, 3))).flatMap(
      Object.values,
    );
    shapes.push({
      ...([{ box: points }, { hull: points }][kind ?? 0] ?? {
        points,
        indices: numbers.splice(0, corners),
      }),
      contents: contents === 2 ? "water" : "solid",
      body,
      slick: surface === 1,
      ladder: surface === 2,
      friction: percent / 100,
    });
  }
  return shapes;
}

export function sceneCommand(tick: number) {
  const dice = Math.imul((tick >> 4) + 1, 2654435761) >>> 8;
  return {
    forward: dice % 4 === 0 ? 0 : 1,
    side: ((dice >> 2) % 3) - 1,
    jump: (dice >> 5) % 3 === 0,
    crouch: (dice >> 8) % 7 === 0,
    sprint: (dice >> 14) % 2 === 0,
    pitch: 30 - ((dice >> 11) % 61),
    yaw: (tick >> 7) * 77 + (tick % 128) - 90,
  };
}

/** All that `sceneHash` needs, as data that can be sent to a browser. */
export const scene = {
  space,
  shapes: sceneShapes(),
  lift: [point(-90, -60, -16), point(90, 60, 0)].flatMap(Object.values),
  start: point(0, 300, 40),
  kick: point(300, -200, 400),
  overLift: point(-300, 250, 100),
  commands: Array.from({ length: 8000 }, (_, tick) => sceneCommand(tick)),
};

/** It refers to nothing outside itself, so a browser can run it too. */
export async function sceneHash([from, given]: readonly [string, typeof scene]) {
  const { init, Player, Settings, World }: Package = await import(from);
  await init();
  const world = new World(given.shapes, given.space);
  const player = new Player(given.start, new Settings(), world);
  player.settings.load("sv_airjumps 1");
  player.settings.set("sv_sprint", 1.5);
  let hash = 0n;
  for (const [tick, command] of given.commands.entries()) {
    const position = { ...given.overLift, y: (50 - Math.abs((tick % 100) - 50)) / 32 };
    if (tick % 500 === 100) player.launch(given.kick);
    if (tick % 500 === 499 && !player.teleport(given.overLift, 0)) return 0n;
    if (tick === 4000)
      world.addMover(9, new World([{ box: given.lift }], given.space), { position });
    if (tick >= 4000) world.move(9, { position, degrees: tick - 4000 });
    player.step(command);
    const [eye = 0] = new Uint32Array(Float32Array.of(player.camera(0, 0).eye.y * 32).buffer);
    hash = BigInt.asUintN(64, (hash ^ player.hash() ^ BigInt(eye)) * 0x100000001b3n);
  }
  return hash;
}
