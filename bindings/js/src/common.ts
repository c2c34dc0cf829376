// What both entry points export.

export { StrafelabError, type Vec3 } from "./module.js";
export { type Camera, type Command, type Contact, Player, type State } from "./player.js";
export { type Cvar, type Preset, presets, Settings } from "./settings.js";
export { type Placement, type Shape, type Space, type Surface, World } from "./world.js";
