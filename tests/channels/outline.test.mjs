// `leafwrap outline`, judged by what an engine would decode from the written file.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import { cube } from "../support/cube.mjs";
import { degreesBetween, writeGltf } from "../support/gltf.mjs";
import { readMeshes } from "../support/meshes.mjs";
import { bakerIn, corpus, needsCorpus, root, scratchFolder } from "../support/node.mjs";
import { assertOnlyAdded } from "./content.mjs";
import { assertDirections, flagsFor, layouts, toleranceOf, unpack } from "./packed.mjs";

const folder = scratchFolder();
const bake = bakerIn(folder);

function writeCube(changes = {}, names = undefined) {
  const file = path.join(folder, "cube.gltf");
  const attributes = Object.entries({ ...cube(), ...changes }).filter(([, rows]) => rows);
  writeGltf(file, Object.fromEntries(attributes), names);
  return file;
}

/** A cube's smoothed normals point at its corners. */
function assertDiagonals(file, layout = {}) {
  const [mesh] = readMeshes(file);
  assertDirections(unpack(mesh, layout), mesh.corners.POSITION, toleranceOf(layout));
}

for (const format of ["glb", "fbx"]) {
  for (const layout of layouts) {
    test(`a cube's diagonals decode from ${format} with [${flagsFor(layout).join(" ")}]`, () => {
      assertDiagonals(bake("outline", writeCube(), `out.${format}`, ...flagsFor(layout)), layout);
    });
  }
}

const flawed = {
  "no normals": { NORMAL: null },
  "no UVs": { TEXCOORD_0: null },
  "UVs at one point": { TEXCOORD_0: cube().POSITION.map(() => [0.5, 0.5]) },
  "tangents of no length": { TANGENT: cube().POSITION.map(() => [0, 0, 0, 1]) },
  "tangents along the normals": { TANGENT: cube().NORMAL.map((normal) => [...normal, -1]) },
  "long normals": { NORMAL: cube().NORMAL.map((normal) => normal.map((value) => 3 * value)) },
};
for (const [flaw, changes] of Object.entries(flawed)) {
  test(`a cube with ${flaw} still decodes`, () => {
    assertDiagonals(bake("outline", writeCube(changes), "out.glb"));
  });
}

test("normals of no length give no frame, but what is written is finite", () => {
  const input = writeCube({ NORMAL: cube().POSITION.map(() => [0, 0, 0]) });
  const [{ corners }] = readMeshes(bake("outline", input, "out.glb"));
  assert.ok([corners.TANGENT, corners.TEXCOORD_2].flat(2).every(Number.isFinite));
});

test("colliders and excluded meshes get no outline", () => {
  const input = writeCube({}, ["UCX_body", "body", "body-colonly", "Eyes", "floor-col"]);
  const outlined = readMeshes(bake("outline", input, "out.glb", "--exclude", "eye*"))
    .filter(({ corners }) => "TEXCOORD_2" in corners)
    .map(({ name }) => name);
  assert.deepEqual(outlined, ["body", "floor-col"]);
});

test("OBJ has no room for it, and the message names a way out", () => {
  const input = path.join(folder, "triangle.obj");
  fs.writeFileSync(input, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  assert.throws(() => bake("outline", input, "out.obj"), { status: 1, stderr: /--format glb/ });
  assert.ok(!fs.existsSync(path.join(folder, "out.obj")));
  const [mesh] = readMeshes(bake("outline", input, "out.glb"));
  assertDirections(unpack(mesh), mesh.corners.NORMAL, 0.01);
});

test("a wrap bake and an outline share a file in either order", () => {
  const tree = path.join(root, "data/tree.glb");
  const keep = ["--backfaces", "keep"];
  const outlined = bake("outline", tree, "outlined.glb");
  const wrapped = bake("bake", tree, "wrapped.glb", ...keep);
  const [directions, normals] = [outlined, wrapped].map(readMeshes);
  for (const both of [
    bake("bake", outlined, "wrapped_last.glb", ...keep),
    bake("outline", wrapped, "outlined_last.glb"),
  ]) {
    readMeshes(both).forEach((mesh, i) => {
      assert.deepEqual(mesh.corners.NORMAL, normals[i].corners.NORMAL);
      assertDirections(unpack(mesh), unpack(directions[i]), 0.05);
    });
  }
});

/** The largest angle, in degrees, between two directions at one position of one mesh. */
function largestSplit(file) {
  const seen = new Map();
  let largest = 0;
  for (const mesh of readMeshes(file)) {
    unpack(mesh).forEach((direction, i) => {
      const place = `${mesh.mesh} ${mesh.corners.POSITION[i]}`;
      const others = seen.get(place) ?? [];
      largest = Math.max(largest, ...others.map((other) => degreesBetween(direction, other)));
      seen.set(place, [...others, direction]);
    });
  }
  assert.ok(seen.size > 0);
  return largest;
}

for (const character of [
  "char-kaykit/gltf/Knight.glb",
  "char-kenney/character.glb",
  "char-khronos/Fox.glb",
  "char-khronos/MorphStressTest.gltf",
  "char-quaternius/FBX/Robot.fbx",
]) {
  const input = path.join(corpus, character);
  const extension = path.extname(input);

  test(`${character} has one direction at each position`, needsCorpus, (context) => {
    for (const format of [extension, extension === ".fbx" ? ".glb" : ".fbx"]) {
      const split = largestSplit(bake("outline", input, `character${format}`));
      context.diagnostic(`${format}: ${split.toFixed(4)} degrees`);
      assert.ok(split < 0.5, `${split} degrees in ${format}`);
    }
  });

  test(`${character} is otherwise unchanged, and a second run changes nothing`, needsCorpus, () => {
    const once = bake("outline", input, `once/character${extension}`);
    assertOnlyAdded(input, once);
    const twice = bake("outline", once, `twice/character${extension}`);
    assert.ok(fs.readFileSync(once).equals(fs.readFileSync(twice)));
  });
}
