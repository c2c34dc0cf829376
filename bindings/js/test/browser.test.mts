// The example in real Chromium, played with keys and the mouse.

import assert from "node:assert/strict";
import { readFileSync, utimesSync, writeFileSync } from "node:fs";
import test, { after } from "node:test";
import { filesOf, serve } from "../../../web/test/server.mjs";
import { launch, results } from "../../../web/test/visitor.mjs";
import { busy, busyHash, busyPinned } from "./busy.mjs";
import { folder, run } from "./installed.mjs";
import { pinned, scene, sceneHash } from "./scene.mjs";

run("npm", "run", "--silent", "level");
const browser = await launch();
after(() => browser.close());
const page = await browser.newPage({ viewport: { width: 640, height: 360 } });
const complaints: string[] = [];
page.setDefaultTimeout(120_000);
page.on("pageerror", (error) => complaints.push(error.message));
page.on("requestfailed", (request) => complaints.push(request.url()));
// A browser keeps a file the longer, the older it is.
const tuningFile = `${folder}/tuning.json`;
utimesSync(tuningFile, new Date(0), new Date(0));
const server = await serve(filesOf(folder));
after(server.close);

async function start() {
  await page.goto(`${server.origin}/index.html`);
  await page.evaluate("import('./main.js').then((game) => { window.game = game; })");
}
await start();

/** The machine may be slow, so this waits for the game's state and never for time. */
async function until(condition: string) {
  await page.waitForFunction(`(() => {
    const { player, camera } = game, { feet, velocity } = player.state;
    return ${condition};
  })()`);
}

test("it plays the pinned scene", async () => {
  assert.equal(await page.evaluate(sceneHash, ["strafelab", scene] as const), pinned);
});

test("it plays the busy scene, in a page of its own", async (t) => {
  writeFileSync(`${folder}/empty.html`, "<!doctype html>");
  const empty = await browser.newPage();
  t.after(() => empty.close());
  await empty.goto(`${server.origin}/empty.html`);
  const from = `${server.origin}/node_modules/strafelab/dist/scene/index.js`;
  assert.equal(await empty.evaluate(busyHash, [from, busy] as const), busyPinned);
});

test("W runs at the tuning's speed and bobs, to a gem and along an angled wall", async () => {
  await until("player.state.onGround");
  await page.screenshot({ path: `${results}/three.png` });
  await page.keyboard.down("w");
  await until("Math.abs(velocity.z + 280 * 0.0254) < 0.001");
  await until("Math.abs(camera.position.y - feet.y - 46 * 0.0254) > 0.03");
  await page.getByText("1 of 4 gems").waitFor();

  // The two walls ahead meet at x = 0, where the box's corners are 18 m from the middle.
  await until("player.contacts().some(({ normal }) => Math.abs(normal.x + 0.3827) < 0.001)");
  await until("Math.abs(feet.x) < 0.02 && Math.hypot(velocity.x, velocity.z) < 0.01");
  const corner = -(18 - 16 * 0.0254 * (0.3827 + 0.9239)) / 0.9239;
  assert.ok(Math.abs((await page.evaluate<number>("game.player.state.feet.z")) - corner) < 0.02);
  await page.keyboard.up("w");
});

test("the mouse turns, D leans by the tuning's angle, and a tap jumps", async () => {
  await page.mouse.click(320, 180);
  await until("document.pointerLockElement");
  await page.mouse.move(320 + 900, 180);
  await until("Math.abs(camera.rotation.y + Math.PI / 2) < 0.001");
  await page.keyboard.down("d");
  await until("velocity.z > 7 && Math.abs(camera.rotation.z + (3 * Math.PI) / 180) < 0.001");
  await page.screenshot({ path: `${results}/three-leaning.png` });
  await page.keyboard.up("d");
  await page.keyboard.press("Space");
  await until("feet.y > 0.5");
  assert.deepEqual(complaints, []);
});

test("a reload shows a new tuning, or says what is wrong with it", async () => {
  const tuning = JSON.parse(readFileSync(tuningFile, "utf8"));
  writeFileSync(tuningFile, JSON.stringify({ ...tuning, cvars: { sv_friction: 1.5 } }));
  await start();
  assert.equal(Number(await page.evaluate("game.settings.get('sv_friction')")), 1.5);

  writeFileSync(tuningFile, '{"cvars": {');
  await page.reload();
  await page.getByText("The game cannot start. tuning.json:1:").waitFor();
});
