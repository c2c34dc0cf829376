// Writes level.glb. Any other will do, such as one from Blender, with a node named "start".

import { writeFileSync } from "node:fs";
import * as THREE from "three";
import { GLTFExporter } from "three/addons/exporters/GLTFExporter.js";

// The exporter needs this much of a browser's FileReader.
globalThis.FileReader = class {
  async readAsArrayBuffer(blob) {
    this.result = await blob.arrayBuffer();
    this.onloadend();
  }
};

const level = new THREE.Scene();

function add(name, geometry, color, position, turn = [0, 0, 0]) {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color }));
  mesh.name = name;
  mesh.position.set(...position);
  mesh.rotation.set(...turn.map(THREE.MathUtils.degToRad));
  level.add(mesh);
}

const box = (...size) => new THREE.BoxGeometry(...size);

for (let tile = 0; tile < 100; tile++) {
  const [column, row] = [tile % 10, Math.floor(tile / 10)];
  const color = (column + row) % 2 ? "#7d8a96" : "#8e9ba7";
  add(
    "floor",
    new THREE.PlaneGeometry(4, 4),
    color,
    [4 * column - 18, 0, 4 * row - 18],
    [-90, 0, 0],
  );
}

// An octagon: the wall ahead of the start is at 22.5 degrees to the way there.
for (let degrees = 22.5; degrees < 360; degrees += 45) {
  const place = new THREE.Vector3().setFromCylindricalCoords(18.5, (degrees * Math.PI) / 180, 2);
  add("wall", box(16, 4, 1), "#d98b4a", place, [0, degrees, 0]);
}

add("ramp", box(3, 0.4, 8), "#5aa469", [-6, 0.9, -1], [16, 0, 0]);
add("ledge", box(5, 2.2, 5), "#5a7fb8", [-6, 1.1, -7.3]);
add("pillar", new THREE.CylinderGeometry(1.2, 1.2, 3.4, 12), "#5a7fb8", [-0.5, 1.7, -11]);
for (let step = 1; step <= 4; step++) {
  add("stair", box(3, 0.3 * step, 1.2), "#b8b05a", [8, 0.15 * step, 1 - 1.2 * step]);
}
for (const place of [
  [3, 0.8, 2],
  [8, 2, -3.8],
  [-6, 3, -7.3],
  [-0.5, 4.2, -11],
]) {
  add("gem", new THREE.OctahedronGeometry(0.35), "#ff3d7f", place);
}

const start = new THREE.Object3D();
start.name = "start";
start.position.set(3, 0, 8);
level.add(start);

const glb = await new GLTFExporter().parseAsync(level, { binary: true });
writeFileSync("level.glb", new Uint8Array(glb));
