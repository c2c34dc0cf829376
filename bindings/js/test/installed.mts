// The example, outside the checkout, with the packed tarball installed as a user would have it.

import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { fileURLToPath, pathToFileURL } from "node:url";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const tarball = `${root}/build-web/strafelab.tgz`;
export const folder = mkdtempSync(`${tmpdir()}/strafelab-`);
process.on("exit", () => rmSync(folder, { recursive: true }));

export function run(program: string, ...words: string[]) {
  execFileSync(program, words, { cwd: folder, stdio: "inherit" });
}

// The checkout has three.js already, so nothing is fetched.
writeFileSync(`${folder}/package.json`, "{}");
run("npm", "install", "--silent", "--offline", "--no-audit", tarball);
for (const name of ["three", "@types"]) {
  symlinkSync(`${root}/node_modules/${name}`, `${folder}/node_modules/${name}`);
}
cpSync(`${root}/bindings/js/example`, folder, {
  recursive: true,
  filter: (file) => !file.endsWith("/node_modules"),
});
writeFileSync(`${folder}/entry.js`, 'export * from "strafelab";');
writeFileSync(`${folder}/scene-entry.js`, 'export * from "strafelab/scene";');

/** Modules that import the package's two entry points by their names. */
export const entry = pathToFileURL(`${folder}/entry.js`).href;
export const sceneEntry = pathToFileURL(`${folder}/scene-entry.js`).href;
