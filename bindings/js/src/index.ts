// The entry point "strafelab".

import { startOnce } from "./module.js";

export * from "./common.js";

/** Await this before all else. Give it the address or bytes of strafelab.wasm if you move that. */
export function init(wasm?: URL | string | BufferSource): Promise<void> {
  // Bundlers look for this form of address.
  const beside = () => new URL("./strafelab.wasm", import.meta.url);
  return startOnce({ file: "strafelab.wasm", beside }, wasm);
}
