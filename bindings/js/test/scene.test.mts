// "strafelab/scene" in Node. A file of tests has a process of its own, so this one loads that module.

import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import test from "node:test";
import type { Scene as Game, SceneEvent } from "../src/scene/index.js";
import { busy, busyHash, busyPinned, type ScenePackage } from "./busy.mjs";
import { entry, folder, root, run, sceneEntry, tarball } from "./installed.mjs";
import { pinned, scene as sharedScene, sceneHash } from "./scene.mjs";

const { init, Player, Scene, Settings, StrafelabError, World }: ScenePackage = await import(
  sceneEntry
);

const unit = 0.0254;
const floor = { box: [-99, -1, -99, 99, 0, 99], body: 3 };
const at = (x: number, y: number, z: number) => ({ x, y, z });
const cube = { min: at(-0.5, 0, -2), max: at(0.5, 1, -1) };

function onFloor() {
  const scene = new Scene(new World([floor]), new Settings());
  return { scene, player: scene.addPlayer(at(0, 0, 0)) };
}

function play(scene: Game, ticks: number) {
  for (let tick = 0; tick < ticks; tick++) scene.step();
}

function nextEvent(scene: Game, kind: SceneEvent["kind"]) {
  for (let tick = 0; tick < 500; tick++) {
    scene.step();
    const event = scene.events().find((event) => event.kind === kind);
    if (event) return event;
  }
  assert.fail(`no event is ${kind}`);
}

function near(found: number, wanted: number, margin = 0.005) {
  assert.ok(Math.abs(found - wanted) < margin, `${found} is not near ${wanted}`);
}

function refused(action: () => unknown, words: RegExp) {
  assert.throws(action, (error) => error instanceof StrafelabError && words.test(error.message));
}

test("it asks for init", async () => {
  refused(() => Scene.open("", {} as never), /await init/);
  await init();
});

test("the whole package is at most 750 kB gzipped", (t) => {
  const { size } = statSync(tarball);
  t.diagnostic(`${size} bytes`);
  assert.ok(size <= 750_000);
});

test("it plays the busy scene, and serves the other entry point too", async () => {
  assert.equal(await busyHash([sceneEntry, busy]), busyPinned);
  assert.equal(await sceneHash([entry, sharedScene]), pinned);
});

test("the README's scene agrees with the packed types, and runs", () => {
  const readme = readFileSync(`${folder}/node_modules/strafelab/README.md`, "utf8");
  const [, code = ""] = /```js\n(import [^\n]*"strafelab\/scene";[^`]*)```/.exec(readme) ?? [];
  assert.match(code, /new Scene/);
  writeFileSync(`${folder}/readme.mjs`, code);
  const options =
    "--noEmit --strict --checkJs --module nodenext --types three --skipLibCheck".split(" ");
  run(`${root}/node_modules/.bin/tsc`, ...options, "readme.mjs");
  run(process.execPath, "readme.mjs");
});

test("a scene's player has the state and camera of a lone one", () => {
  const { scene, player } = onFloor();
  const alone = new Player(at(0, 0, 0), new Settings(), new World([floor]));
  for (const command of sharedScene.commands.slice(0, 300)) {
    scene.setCommand(player, command);
    scene.step();
    assert.deepEqual(scene.state(player), alone.step(command));
    assert.deepEqual(scene.getCommand(player), command);
    assert.deepEqual(scene.camera(player, 10, 20, 0.25), alone.camera(10, 20, 0.25));
    assert.deepEqual(scene.ground(player), alone.ground());
    assert.deepEqual(scene.contacts(player), alone.contacts());
  }
});

test("a crate is pushed onto a plate, unless its push speed is 0", () => {
  const { scene, player } = onFloor();
  const area = { min: at(-1, 0, -9), max: at(1, 0.1, -4) };
  const fixed = scene.addCrate(cube, { pushSpeed: 0 });
  scene.setCommand(player, { forward: 1 });
  play(scene, 72);
  near(scene.body(fixed).position.z, -1.5);
  scene.remove(fixed);

  const crate = scene.addCrate(cube, { pushSpeed: 2 });
  const plate = scene.addTrigger(area);
  const event = nextEvent(scene, "entered");
  assert.deepEqual(event, { kind: "entered", body: crate, other: plate, value: 0, text: "" });
  const { kind, bounds, isPresent } = scene.body(crate);
  assert.ok(kind === "crate" && isPresent);
  near(bounds.min.z, -4, 0.05);
  near(scene.state(player).velocity.z, -2);
  assert.deepEqual(scene.occupants(plate), [crate]);
  assert.deepEqual(new Set(scene.overlaps(area)), new Set([crate, plate]));
});

test("long lists come whole", () => {
  const { scene, player } = onFloor();
  const triggers = Array.from({ length: 500 }, () => scene.addTrigger(cube));
  assert.deepEqual(scene.bodies(), [player, ...triggers]);
  assert.deepEqual(scene.overlaps(cube), triggers);
});

test("a mover goes at its speed, and is blocked", () => {
  const { scene, player } = onFloor();
  const ceiling = scene.addMover(new World([floor]), { position: at(0, 9, 0) });
  scene.moveTo(ceiling, { position: at(0, 1, 0), degrees: 30 }, 2);
  play(scene, 72);
  const { position, velocity, axis, degrees } = scene.body(ceiling);
  near(position.y, 7);
  near(velocity.y, -2);
  assert.deepEqual([axis, degrees], [at(0, 1, 0), 30]);
  const { body, other } = nextEvent(scene, "blocked");
  assert.deepEqual([body, other], [player, ceiling]);
  scene.moveTo(ceiling, { position: at(0, 9, 0) });
  scene.step();
  near(scene.body(ceiling).position.y, 9);
});

test("queries meet players, and a teleport can fail", () => {
  const { scene, player } = onFloor();
  const way = [at(0, 1, 5), at(0, 1, -5), at(0.1, 0.2, 0.5)] as const;
  const hit = scene.sweep(...way);
  assert.deepEqual([hit?.body, hit?.normal.z, hit?.startsSolid], [player, 1, false]);
  near(10 * (hit?.fraction ?? 0), 4.5 - 16 * unit);
  assert.equal(scene.sweep(...way, player), undefined);
  assert.equal(scene.ray(at(0, 3, 0), at(0, -3, 0), player)?.body, 3);
  assert.equal(scene.contents(at(0, -0.5, 0)), "solid");
  assert.ok(!scene.teleport(player, at(0, -0.9, 0)));
  assert.ok(scene.teleport(player, at(0, 3, 0)));
  near(scene.body(player).position.y, 3);
});

test("a scene is cloned, copied, saved and loaded, with its settings", () => {
  const [{ scene, player }, { scene: copied }, { scene: loaded }] = [
    onFloor(),
    onFloor(),
    onFloor(),
  ];
  const settings = scene.getSettings();
  settings.set("sv_friction", 2);
  scene.setSettings(settings);
  scene.setCommand(player, { side: 1 });
  play(scene, 30);
  const clone = scene.clone();
  copied.copy(scene);
  loaded.load(scene.save());
  const [hash, camera] = [scene.hash(), scene.camera(player, 0, 0, 0.5)];
  scene.step();
  assert.notEqual(scene.hash(), hash);
  assert.deepEqual([clone.hash(), copied.hash(), loaded.hash()], [hash, hash, hash]);
  assert.deepEqual(copied.camera(player, 0, 0, 0.5), camera);
  assert.equal(loaded.getSettings().get("sv_friction"), 2);
});

test("a map runs", () => {
  const bytes = readFileSync(`${root}/tests/capi/gate.map`);
  const scene = Scene.open(bytes, new Settings(), { name: "gate.map" });
  for (const same of [bytes.toString(), new Uint8Array(bytes).buffer]) {
    assert.equal(Scene.open(same, new Settings()).hash(), scene.hash());
  }
  assert.match(scene.warnings.join(), /^gate.map:\d+.*'music' names nothing/);
  near(scene.start.z, -32 * unit);
  assert.equal(scene.startYaw, 0);
  const player = scene.addPlayer(scene.start);
  const door = scene.ray(at(0, 1, 0), at(0, 1, -9), player)?.body ?? 0;
  const button = scene.ray(at(0, 1, 0), at(0, 1, 9), player)?.body ?? 0;
  assert.deepEqual([scene.body(door).classname, scene.body(door).name], ["func_door", "gate"]);

  assert.ok(!scene.fire("nothing") && !scene.shoot(door) && scene.shoot(button));
  assert.equal(nextEvent(scene, "fired").text, "bell");
  assert.ok(scene.fire("gate", player));
  scene.setCommand(player, { forward: 1 });
  assert.equal(nextEvent(scene, "message").text, "Très bien");
  const yaw = nextEvent(scene, "teleported").value;
  assert.equal(yaw, 90);
  near(scene.camera(player, 0, yaw, 0).eye.x, 2000 * unit);
  scene.setCommand(player, { forward: 1, yaw });
  near(nextEvent(scene, "finished").value, scene.lapTime(player));
  assert.ok(scene.lapTime(player) > 1);
  near(scene.body(door).position.y, 120 * unit);
});

test("the demo level opens, and can be stood in", () => {
  const scene = Scene.open(readFileSync(`${root}/assets/maps/demo.map`), new Settings());
  const player = scene.addPlayer(scene.start);
  play(scene, 72);
  assert.ok(scene.state(player).onGround);
});

test("mistakes throw, and change nothing", () => {
  const { scene, player } = onFloor();
  const before = scene.hash();
  const moving = new World([]);
  moving.addMover(1, new World([floor]), { position: at(0, 0, 0) });
  refused(() => new Scene(moving, new Settings()), /movers/);
  refused(() => Reflect.construct(Scene, [moving]), /settings/);
  refused(() => Scene.open("{ {", new Settings(), { name: "my.map" }), /my.map/);
  refused(() => scene.addPlayer(at(0, NaN, 0)), /position/);
  refused(() => scene.addCrate({ min: at(2, -0.5, 2), max: at(3, 1, 3) }), /no room/);
  refused(() => scene.addCrate(cube, { friction: NaN }), /friction/);
  refused(() => scene.setCommand(player, { yaw: NaN }), /not finite/);
  refused(() => scene.setCommand(player + 0.5, {}), /whole number/);
  refused(() => scene.moveTo(player, { position: at(0, 0, 0) }), /mover/);
  refused(() => scene.occupants(player), /not a trigger/);
  refused(() => scene.remove(7), /the body 7/);
  refused(() => scene.load(scene.save().fill(7, 20, 24)), /damaged/);
  assert.equal(scene.hash(), before);
  scene.dispose();
  scene.dispose();
  refused(() => scene.step(), /the scene is null/);
});
