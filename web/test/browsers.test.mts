// The same short visit in each browser.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { browsers, Desktop, xdotool } from "./desktop.mts";
import { results, room, size } from "./visitor.mts";

const skip = !process.env.DISPLAY && "needs a display";
const windowManager = skip ? undefined : spawn("openbox", { stdio: "ignore" });
after(() => windowManager?.kill());

/** A browser may refuse the pointer at first, or just after Esc. */
async function play(desktop: Desktop) {
  for (let tries = 0; !(await desktop.frames()).held; ++tries) {
    assert.ok(tries < 40, "the page never got the pointer");
    await desktop.click(600, 400);
  }
}

for (const name of Object.keys(browsers)) {
  test(`${name}: start, walk, tune, reload, share and choose a file`, { skip }, async (t) => {
    const desktop = await Desktop.open(t, name, "#preset=quake3&sv_gravity=700");
    await desktop.resize(size.width, size.height);
    await play(desktop);

    await desktop.send("key F9");
    await desktop.until(
      "a run at full speed",
      (page) => /^\d+,1,0,.*\b3[12]\d\./m.test(page.stored),
      () => xdotool("keydown", "w", "sleep", "1.5", "keyup", "w", "sleep", "1"),
    );
    for (const keys of ["key F9", "key Escape"]) await desktop.send(keys);
    await desktop.until("a free pointer", (page) => !page.held);

    await desktop.moveTo(170, 113);
    for (const step of ["mousedown 1", "mousemove_relative 15 0", "mouseup 1"]) {
      await desktop.send(step);
    }
    const tuned = await desktop.until("a new address", (page) => /sv_friction/.test(page.link));
    assert.match(tuned.link, /^#preset=quake3&sv_friction=[0-9.]+&sv_gravity=700$/);
    desktop.picture("tuned");

    xdotool("key", "F5");
    await desktop.until("a reload", (page) => page.visit > tuned.visit && page.state === "welcome");
    await desktop.send("mousemove 300 300 mousemove 310 310");
    await play(desktop);
    await desktop.send("key Escape");
    await desktop.click(181, 54);
    await desktop.click(50, 138);
    const copied = await promisify(execFile)("xclip", ["-out", "-selection", "clipboard"]);
    assert.ok(copied.stdout.includes(tuned.link), copied.stdout);

    writeFileSync(`${results}/chosen.map`, room);
    await desktop.moveTo(55, 268);
    const browserWindow = xdotool("getactivewindow");
    xdotool("click", "1");
    xdotool("search", "--sync", "--onlyvisible", "--name", "^(Open|File Upload|Select File)");
    await desktop.until("a dialog", () => xdotool("getactivewindow") !== browserWindow);
    xdotool("key", "ctrl+l", "sleep", "1", "type", "--delay", "40", `${results}/chosen.map`);
    await desktop.until(
      "the chosen map",
      (page) => page.title === "strafelab - chosen.map",
      () => xdotool("sleep", "1", "key", "alt+o", "sleep", "1"),
    );
    await play(desktop);
    desktop.picture("chosen");
  });
}
