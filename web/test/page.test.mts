import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { after, test, type TestContext } from "node:test";
import { gzipSync } from "node:zlib";
import type { BrowserContextOptions } from "playwright-core";
import { address, launch, native, pageFile, results, room, size, Visitor } from "./visitor.mts";

const permissions = ["clipboard-read", "clipboard-write"];
const browser = await launch();
after(() => browser.close());

async function profile(t: TestContext, options: BrowserContextOptions = {}) {
  const context = await browser.newContext({ viewport: size, permissions, ...options });
  t.after(() => context.close());
  return context;
}

/** A run file's rows, by the names of their columns. */
function rowsOf(text: string) {
  const [names, ...rows] = text
    .split("\n")
    .filter((line) => /^[^#]/.test(line))
    .map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(names.map((name, i) => [name, Number(row[i])])));
}

test("the page is small", () => {
  assert.ok(gzipSync(readFileSync(pageFile)).length <= 2_500_000);
});

test("a slider's setting survives a reload, and a link replaces nothing", async (t) => {
  const visitor = await Visitor.arrive(await profile(t));
  await visitor.until("welcome");
  await visitor.picture("welcome");
  await visitor.play();
  await visitor.page.evaluate(() => document.exitPointerLock());
  await visitor.frames();
  await visitor.drag(170, 113, 15);
  await visitor.picture("panel");
  await visitor.page.reload();
  await visitor.play();
  const own = await visitor.link();
  assert.match(own, /strafelab\.html#preset=default&sv_friction=[0-9.]+$/);

  await visitor.page.goto("about:blank");
  await visitor.page.goto(`${address}#preset=quake3&volume=0&sv_friction=7&station=4`);
  await visitor.play();
  await visitor.picture("link");
  assert.equal(await visitor.link(), `${address}#preset=quake3&sv_friction=7&station=4`);
  const exported = await visitor.download(() => visitor.enter("export feel.json"));
  assert.equal(
    exported.text,
    native("export", "--json", "--preset", "quake3", "--set", "sv_friction=7"),
  );

  await visitor.page.goto(address);
  await visitor.play();
  assert.equal(await visitor.link(), own);
  assert.deepEqual(visitor.errors, []);
  assert.deepEqual(
    visitor.requests.filter((url) => !/^(data:|blob:|file:.*strafelab\.html)/.test(url)),
    [],
  );
});

test("link, change, reload: the change is kept, and so is the set B before it", async (t) => {
  const visitor = await Visitor.arrive(await profile(t));
  await visitor.play();
  await visitor.enter("swap; sv_gravity 300");
  await visitor.page.goto("about:blank");
  await visitor.page.goto(`${address}#preset=quake3&sv_friction=7`);
  await visitor.play();
  await visitor.enter("sv_maxspeed 250");
  await visitor.page.reload();
  await visitor.play();
  assert.equal(await visitor.link(), `${address}#preset=quake3&sv_friction=7&sv_maxspeed=250`);
  // Before the link, the page had started with set A.
  await visitor.press("Control+z");
  await visitor.enter("swap");
  assert.equal(await visitor.link(), `${address}#preset=default&sv_gravity=300`);
});

test("Esc in a value box changes nothing, and a click on the view goes back to play", async (t) => {
  const visitor = await Visitor.arrive(await profile(t), "#preset=quake");
  await visitor.play();
  await visitor.press("Escape");
  for (const [last, link] of [
    ["Escape", "#preset=quake"],
    ["Enter", "#preset=quake&sv_friction=9"],
  ]) {
    await visitor.drag(275, 113, 0);
    for (const key of ["9", last]) await visitor.press(key);
    assert.equal(await visitor.page.evaluate(() => location.hash), link);
  }
  await visitor.drag(650, 300, 0);
  await visitor.page.waitForFunction(() => document.pointerLockElement);
});

test("under the welcome card only Enter and Space act", async (t) => {
  const visitor = await Visitor.arrive(await profile(t));
  await visitor.until("welcome");
  for (const key of ["b", "Escape"]) await visitor.press(key);
  await visitor.until("welcome");
  await visitor.press("Space");
  await visitor.until("playing");
  assert.equal(await visitor.page.evaluate(() => location.hash), "");
  assert.ok(await visitor.page.evaluate(() => document.pointerLockElement !== null));
});

for (const [source, script] of [
  ["the browser", `({ getLayoutMap: async () => new Map([["KeyW", "z"], ["KeyA", "q"]]) })`],
  ["a key that is pressed", "undefined"],
]) {
  test(`a French layout is learned from ${source}`, async (t) => {
    const context = await profile(t);
    await context.addInitScript(
      `Object.defineProperty(navigator, "keyboard", { value: ${script} })`,
    );
    const visitor = await Visitor.arrive(context);
    await visitor.until("welcome");
    if (script === "undefined") {
      await visitor.page.dispatchEvent("body", "keydown", { code: "KeyW", key: "z" });
      await visitor.page.reload();
      await visitor.until("welcome");
    }
    assert.equal(await visitor.page.innerText("[data-keys=WASD]"), "ZQSD");
    await visitor.play();
    await visitor.picture("french");
  });
}

test("what is played on a dropped map is kept, and the native program verifies it", async (t) => {
  const visitor = await Visitor.arrive(await profile(t));
  const { keyboard, mouse } = visitor.page;
  await visitor.play();
  await visitor.drop("карта.map", room);
  await visitor.press("F9");
  await keyboard.down("w");
  await visitor.frames(10);
  await mouse.move(size.width / 2 - 100, size.height / 2);
  await visitor.press("Space");
  await keyboard.down("c");
  await visitor.frames();
  await keyboard.up("c");
  await keyboard.up("w");
  await visitor.press("Escape");
  await mouse.move(600, 300);
  await visitor.frames();
  await visitor.press("F9");

  await visitor.page.reload();
  await visitor.play();
  await visitor.press("Escape");
  await visitor.drag(135, 54, 0);
  await visitor.picture("runs");
  const run = await visitor.download(() => visitor.drag(135, 227, 0));
  writeFileSync(`${results}/карта.map`, room);
  native("verify", run.file);
  const rows = rowsOf(run.text);
  assert.match(run.text, /^# map карта\.map$/m);
  assert.ok(rows.some((row) => row.forward === 1 && row.vx > 100));
  assert.ok(rows.some((row) => row.jump === 1 && row.vz > 200));
  assert.ok(rows.some((row) => row.crouch === 1));
  assert.ok(
    Math.abs(rows[rows.length - 1].yaw - 6.6) < 0.001,
    "only the held mouse turns the view",
  );
});

test("a folder, or several files, can be dropped together", { timeout: 300_000 }, async (t) => {
  const game = `${results}/game`;
  mkdirSync(`${game}/maps`, { recursive: true });
  writeFileSync(`${game}/maps/yard.map`, room);
  writeFileSync(`${game}/default.cfg`, "sv_gravity 100\n");
  writeFileSync(`${results}/hall.map`, room);
  writeFileSync(`${results}/feel.cfg`, "sv_friction 7\n");

  const visitor = await Visitor.arrive(await profile(t));
  await visitor.play();
  await visitor.dropFromDisk(game);
  await visitor.untilMap("yard.map");
  await visitor.dropFromDisk(`${results}/feel.cfg`, `${results}/hall.map`);
  await visitor.untilMap("hall.map");
  assert.equal(await visitor.link(), `${address}#preset=default&sv_friction=7`);
  assert.deepEqual(visitor.errors, []);
});

test("it follows the window's size and pixel ratio, and pauses when hidden", async (t) => {
  const visitor = await Visitor.arrive(
    await profile(t, { viewport: { width: 200, height: 150 }, deviceScaleFactor: 2 }),
  );
  await visitor.frames(1);
  await visitor.page.setViewportSize({ width: 300, height: 120 });
  await visitor.frames();
  const pixels = await visitor.page.$eval("canvas", (canvas) => [canvas.width, canvas.height]);
  assert.deepEqual(pixels, [600, 240]);

  await visitor.page.evaluate("Object.defineProperty(document, 'hidden', { value: true })");
  const frames = await visitor.frameCount();
  await visitor.page.evaluate(
    "new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))",
  );
  assert.equal(await visitor.frameCount(), frames);
});

for (const [trouble, script] of [
  ["refused", "Object.defineProperty(window, 'indexedDB', { get() { throw new Error(); } })"],
  [
    "full",
    "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); }",
  ],
]) {
  test(`it plays on when storage is ${trouble}`, async (t) => {
    const context = await profile(t);
    await context.addInitScript(script);
    const visitor = await Visitor.arrive(context);
    await visitor.play();
    await visitor.enter("sv_gravity 300");
    assert.match(await visitor.link(), /sv_gravity=300$/);
    assert.match(visitor.logged.join(), /storage.*kept/);
    await visitor.picture(`storage-${trouble}`);
    assert.deepEqual(visitor.errors, []);
  });
}

test("it says what it cannot do without", async (t) => {
  const phone = await Visitor.arrive(await profile(t, { hasTouch: true, isMobile: true }));
  await phone.until("failed");
  assert.match(await phone.message(), /keyboard and a mouse/);

  const old = await profile(t);
  await old.addInitScript("HTMLCanvasElement.prototype.getContext = () => null");
  const blind = await Visitor.arrive(old);
  await blind.until("failed");
  assert.match(await blind.message(), /WebGL 2/);

  const visitor = await Visitor.arrive(await profile(t));
  await visitor.frames(1);
  await visitor.page.$eval("canvas", (canvas) =>
    canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext(),
  );
  await visitor.until("failed");
  assert.match(await visitor.message(), /taken the graphics/);
  await visitor.picture("lost");
});

test(
  "a real Esc opens the panel, and a real Ctrl+W asks before it closes the tab",
  { skip: !process.env.DISPLAY && "needs a display" },
  async (t) => {
    const windowed = await launch(false);
    t.after(() => windowed.close());
    const visitor = await Visitor.arrive(await windowed.newContext({ viewport: size }));
    const xdotool = async (words: string) => {
      execFileSync("xdotool", words.split(" "));
      await visitor.frames();
    };
    const isHeld = () => visitor.page.evaluate(() => document.pointerLockElement !== null);
    await visitor.until("welcome");
    await xdotool("search --sync --onlyvisible --name strafelab windowfocus");
    await xdotool("mousemove 400 400 click 1");
    await visitor.until("playing");
    await xdotool("keydown c keydown w sleep 0.3 keyup w keyup c");
    assert.ok(await isHeld());

    const asked = visitor.page.waitForEvent("dialog");
    execFileSync("xdotool", "keydown ctrl sleep 0.5 key w keyup ctrl".split(" "));
    await (await asked).dismiss();
    await visitor.frames();
    assert.ok(!visitor.page.isClosed());

    if (!(await isHeld())) await xdotool("key F1 sleep 2 mousemove 600 400 click 1");
    assert.ok(await isHeld());
    await xdotool("key Escape");
    assert.ok(!(await isHeld()));
    await visitor.until("playing"); // With the panel closed, it would be waiting for a click.
    await visitor.picture("escape");
  },
);
