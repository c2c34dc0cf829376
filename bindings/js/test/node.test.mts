import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, statSync } from "node:fs";
import test from "node:test";
import type { Command, Shape } from "../src/index.js";
import type { ScenePackage } from "./busy.mjs";
import { entry, folder, root, run, sceneEntry } from "./installed.mjs";
import { type Package, pinned, scene, sceneHash } from "./scene.mjs";

const { init, Player, presets, Settings, StrafelabError, World }: Package = await import(entry);

const origin = { x: 0, y: 0, z: 0 };
const floor = { box: [-99, -1, -99, 99, 0, 99], body: 3, friction: 0.5 };

function playerAmong(...shapes: Shape[]) {
  return new Player(origin, new Settings(), new World([floor, ...shapes]));
}

function play(player: InstanceType<typeof Player>, ticks: number, command: Command) {
  return Array.from({ length: ticks }, () => structuredClone(player.step(command)));
}

function near(found: number, wanted: number) {
  assert.ok(Math.abs(found - wanted) < 0.005, `${found} is not near ${wanted}`);
}

function refused(action: () => unknown, words: RegExp) {
  assert.throws(action, (error) => error instanceof StrafelabError && words.test(error.message));
}

test("it asks for init, and a failed init can be tried again", async () => {
  refused(() => new Settings(), /await init/);
  await assert.rejects(init(new Uint8Array(9)));
  await Promise.all([init(), init()]);
});

test("the scene's entry point says that the wrong module is loaded", async () => {
  const other: ScenePackage = await import(sceneEntry);
  await assert.rejects(other.init(), /only the init\(\) of "strafelab\/scene"/);
  refused(() => new other.Scene(new World([]), new Settings()), /has no scene/);
});

test("without the scene, the package is at most 200 kB gzipped, has no map reader, and has the project's version", (t) => {
  const installed = `${folder}/node_modules/strafelab`;
  const small = `${folder}/small`;
  cpSync(installed, small, { recursive: true, filter: (file) => !file.endsWith("/dist/scene") });
  const packed = execFileSync("npm", ["pack", "--silent"], { cwd: small, encoding: "utf8" });
  const { size } = statSync(`${small}/${packed.trim()}`);
  t.diagnostic(`${size} bytes`);
  assert.ok(size <= 200_000);
  assert.ok(!readFileSync(`${installed}/dist/strafelab.wasm`).includes("worldspawn"));
  const { version } = JSON.parse(readFileSync(`${installed}/package.json`, "utf8"));
  assert.ok(
    readFileSync(`${root}/CMakeLists.txt`, "utf8").includes(`strafelab VERSION ${version} `),
  );
});

test("the example agrees with the packed types", () => {
  const options =
    "--noEmit --strict --checkJs --module nodenext --types three --skipLibCheck".split(" ");
  run(`${root}/node_modules/.bin/tsc`, ...options, "main.js");
});

test("it plays the pinned scene", async () => {
  assert.equal(await sceneHash([entry, scene]), pinned);
});

test("a player tells of the ground, contacts and events", () => {
  const player = playerAmong({ points: [-9, 0, -4, 9, 0, -4, 0, 9, -4], body: 4, friction: 0 });
  const hits = play(player, 72, { forward: 1 }).filter((state) => state.hitWall);
  assert.equal(hits.length, 1);
  near(hits[0]?.impactSpeed ?? 0, 320 * 0.0254);
  near(player.state.feet.z, -4 + 16 * 0.0254);
  const plain = { slick: false, ladder: false };
  assert.deepEqual(player.ground(), {
    normal: { ...origin, y: 1 },
    body: 3,
    friction: 0.5,
    ...plain,
  });
  const wall = player.contacts().find(({ body }) => body === 4);
  assert.deepEqual([wall?.normal.z, wall?.friction], [1, 0]);

  assert.ok(player.step({ jump: true }).jumped);
  assert.equal(player.ground(), undefined);
  const landing = play(player, 72, { crouch: true }).find((state) => state.landed);
  assert.ok(landing?.crouched && landing.onGround && landing.landingSpeed > 6);
});

test("the camera leans and bobs, and blends between ticks", () => {
  const player = playerAmong();
  play(player, 72, { side: 1 });
  const { eye, roll, bob, forward, up, gunShift } = player.camera(0, 0);
  assert.ok(bob !== 0 && forward.z === -1 && up.x > 0);
  near(roll, -2);
  near(eye.y - bob, 46 * 0.0254);
  near(gunShift.z, -0.4 * bob);
  near(eye.x - player.camera(0, 0, 0).eye.x, (320 * 0.0254) / 72);
});

test("movers carry and turn, and a teleport can fail", () => {
  const player = playerAmong();
  const position = { x: 0, y: 1, z: 0 };
  player.world.addMover(9, new World([floor]), { position });
  assert.ok(!player.teleport({ x: 0, y: 0.2, z: 0 }));
  assert.ok(player.teleport(position));
  play(player, 9, {});
  player.world.move(9, { position: { ...position, y: 1.1 }, degrees: 2 }, { position });
  near(player.step({}).turned, 2);
  near(player.state.feet.y, 1.1);
  player.world.removeMover(9);
  near(play(player, 72, {}).at(-1)?.feet.y ?? 1, 0);
});

test("a player is saved, loaded and copied", () => {
  const [player, loaded, copied] = [playerAmong(), playerAmong(), playerAmong()];
  play(player, 9, { forward: 1 });
  assert.notEqual(loaded.hash(), player.hash());
  loaded.load(player.save());
  copied.copy(player);
  assert.deepEqual([loaded.hash(), loaded.state.feet], [player.hash(), player.state.feet]);
  assert.deepEqual([copied.hash(), copied.camera(0, 0)], [player.hash(), player.camera(0, 0)]);
});

test("presets and cvars are listed, and tunings load", () => {
  assert.equal(presets()[0]?.name, "default");
  const settings = new Settings("quake3");
  const model = settings.cvars().find(({ name }) => name === "sv_model");
  assert.equal(model?.choices[model.value], "quake3");
  assert.match(settings.load("nothing 1", "трение.cfg").join(), /^трение.cfg:1.*nothing/);
  assert.deepEqual(settings.load(readFileSync(`${folder}/tuning.json`, "utf8")), []);
  assert.match(settings.load("exec tuning.json").join(), /does not exist/);
  settings.set("sv_autohop", true);
  assert.deepEqual([settings.get("sv_maxspeed"), settings.get("sv_autohop")], [280, 1]);
});

test("a player goes on when a large mesh has made the memory grow", () => {
  const player = playerAmong();
  const points = Array.from({ length: 90_000 }, (_, i) => [i % 300, Math.floor(i / 300)]).flatMap(
    ([x = 0, z = 0]) => [x - 1, -1, z - 1, x + 1, -1, z - 1, x, -1, z + 1],
  );
  player.world = new World([{ points }]);
  near(play(player, 72, {}).at(-1)?.feet.y ?? 0, -1);
});

test("mistakes throw, and change nothing", () => {
  const player = playerAmong();
  const before = player.hash();
  refused(() => new Settings("quack"), /quack/);
  refused(() => player.settings.set("sv_friction", NaN), /sv_friction/);
  refused(() => player.settings.load("{", "my.json"), /my.json:1/);
  refused(() => player.step({ yaw: NaN }), /not finite/);
  refused(() => player.launch({ ...origin, y: Infinity }), /velocity/);
  refused(() => player.load(player.save().fill(7, 20, 24)), /damaged/);
  refused(() => playerAmong({ points: [0, 0] }), /shape 1: each point/);
  refused(() => playerAmong({ points: [0, 0, NaN] }), /shape 1: a point/);
  refused(() => playerAmong({ points: [0, 0, 0], indices: [0, 0, 1] }), /shape 1/);
  refused(() => playerAmong({ points: [0, 0, 0], indices: [0, 0, 0.5] }), /whole number/);
  refused(() => new World([], { axes: "x-up" as "z-up" }), /axes/);
  player.world.dispose();
  player.world.dispose();
  refused(() => player.step({}), /the world is null/);
  assert.equal(player.hash(), before);
});
