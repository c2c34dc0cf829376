import { init, Player, Settings, World } from "strafelab";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const { clamp, degToRad } = THREE.MathUtils;
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const score = /** @type {HTMLOutputElement} */ (document.querySelector("output"));

/** Asks the server every time, so that a reload shows a file that you have replaced. */
async function download(/** @type {string} */ name) {
  const response = await fetch(name, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name}: ${response.status} ${response.statusText}`);
  return response;
}

const [level, tuning] = await Promise.all([
  download("level.glb").then(async (file) =>
    new GLTFLoader().parseAsync(await file.arrayBuffer(), ""),
  ),
  download("tuning.json").then((file) => file.text()),
  init(),
]);

// Every mesh is solid where it stands, but for the gems.
/** @type {import("strafelab").Shape[]} */
const shapes = [];
/** @type {THREE.Object3D[]} */
const gems = [];
level.scene.updateMatrixWorld();
level.scene.traverse((node) => {
  if (node.name.startsWith("gem")) {
    gems.push(node);
  } else if (node instanceof THREE.Mesh) {
    const points = [];
    for (let i = 0; i < node.geometry.attributes.position.count; i++) {
      points.push(...node.localToWorld(node.getVertexPosition(i, new THREE.Vector3())));
    }
    shapes.push({ points, indices: node.geometry.index?.array });
  }
});

export const settings = new Settings();
for (const warning of settings.load(tuning, "tuning.json")) console.warn(warning);
const start = new THREE.Vector3();
level.scene.getObjectByName("start")?.getWorldPosition(start);
export const player = new Player(start, settings, new World(shapes));

const sun = new THREE.DirectionalLight("white", 2);
sun.position.set(2, 4, 3);
const scene = new THREE.Scene().add(
  level.scene,
  sun,
  new THREE.HemisphereLight("white", "#456", 1.5),
);
scene.background = new THREE.Color("#9cc7ee");
export const camera = new THREE.PerspectiveCamera(75, 1, 0.05, 200);
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });

function resize() {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener("resize", resize);
resize();

// A tap counts until a tick has taken it.
const held = new Set();
const tapped = new Set();
const key = (/** @type {string} */ code) => held.has(code) || tapped.has(code);
let pitch = 0;
let yaw = 0;
addEventListener("keydown", ({ code }) => [held, tapped].forEach((keys) => keys.add(code)));
addEventListener("keyup", ({ code }) => held.delete(code));
addEventListener("blur", () => held.clear());
addEventListener("click", () => canvas.requestPointerLock());
addEventListener("mousemove", ({ movementX, movementY }) => {
  if (document.pointerLockElement !== canvas) return;
  yaw -= 0.1 * movementX;
  pitch = clamp(pitch - 0.1 * movementY, -89, 89);
});

function tick() {
  const { feet } = player.step({
    forward: Number(key("KeyW")) - Number(key("KeyS")),
    side: Number(key("KeyD")) - Number(key("KeyA")),
    jump: key("Space"),
    crouch: key("KeyC"),
    pitch,
    yaw,
  });
  tapped.clear();
  for (const gem of gems) gem.visible &&= gem.position.distanceTo(feet) > 1.3;
  if (feet.y < -20 && player.teleport(start)) player.launch(new THREE.Vector3());
}

let last = 0;
let spare = 0; // Seconds that no tick has covered yet.
renderer.setAnimationLoop((now) => {
  const { tickLength } = settings;
  spare += Math.min((now - last) / 1000, 0.25);
  last = now;
  for (; spare >= tickLength; spare -= tickLength) tick();

  const { eye, roll } = player.camera(pitch, yaw, spare / tickLength);
  camera.position.copy(eye);
  camera.rotation.set(degToRad(pitch), degToRad(yaw), degToRad(roll), "YXZ");
  for (const gem of gems) gem.rotation.y = now / 500;
  renderer.render(scene, camera);

  const { x, z } = player.state.velocity;
  const found = gems.filter((gem) => !gem.visible).length;
  score.value = `${found} of ${gems.length} gems, ${Math.hypot(x, z).toFixed(1)} m/s`;
});
