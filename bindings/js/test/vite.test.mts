// The packed package behind Vite's development server, which runs a copy of it from its own cache.

import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import test from "node:test";
import { createServer } from "vite";
import { launch } from "../../../web/test/visitor.mjs";
import { folder } from "./installed.mjs";

test("each entry point's init() finds its WebAssembly with no set-up", async (t) => {
  const entries = ["strafelab", "strafelab/scene"];
  for (const [index, entry] of entries.entries()) {
    writeFileSync(
      `${folder}/page${index}.html`,
      `<script type="module">
        import { init } from "${entry}";
        init().then(() => "ready", String).then((outcome) => (document.title = outcome));
      </script>`,
    );
  }
  rmSync(`${folder}/index.html`);
  const server = await createServer({
    root: folder,
    logLevel: "warn",
    server: { host: "127.0.0.1", port: 0 },
  });
  t.after(() => server.close());
  await server.listen();
  const browser = await launch();
  t.after(() => browser.close());
  const page = await browser.newPage();
  for (const index of entries.keys()) {
    await page.goto(`${server.resolvedUrls?.local[0]}page${index}.html`);
    await page.waitForFunction("document.title", null, { timeout: 120_000 });
    assert.equal(await page.title(), "ready");
  }
});
