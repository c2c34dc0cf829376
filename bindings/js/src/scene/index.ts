// The entry point "strafelab/scene": all of "strafelab", and the scene, with a larger module.

import { startOnce } from "../module.js";
import { requireScene } from "./scene.js";

export * from "../common.js";
export type { Contents } from "../world.js";
export { Scene } from "./scene.js";
export type { Body, Box, CrateOptions, Hit, MapOptions, SceneEvent } from "./structs.js";

/**
 * Await this before all else, in place of the `init` of "strafelab". Give it the address or bytes of
 * scene.wasm if you move that.
 */
export async function init(wasm?: URL | string | BufferSource): Promise<void> {
  // Bundlers look for this form of address.
  const beside = () => new URL("./scene.wasm", import.meta.url);
  await startOnce({ file: "scene.wasm", beside }, wasm);
  requireScene();
}
