// `leafwrap bake --pack`, judged by what an engine would decode from the written file.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import { cube } from "../support/cube.mjs";
import { writeGltf } from "../support/gltf.mjs";
import { readMeshes } from "../support/meshes.mjs";
import { bakerIn, root, scratchFolder } from "../support/node.mjs";
import { assertDirections, flagsFor, layouts, toleranceOf, unpack } from "./packed.mjs";

const folder = scratchFolder();
const bake = bakerIn(folder);

/** A file of one cube called "leaves", with more attributes that each hold one value throughout. */
function writeLeaves(more = {}) {
  const file = path.join(folder, "leaves.gltf");
  const attributes = cube();
  for (const [name, value] of Object.entries(more)) {
    attributes[name] = attributes.POSITION.map(() => value);
  }
  writeGltf(file, attributes, ["leaves"]);
  return file;
}

const wrap = (input, name, ...flags) => bake("bake", input, name, "--foliage", "leaves", ...flags);
const cornersIn = (file) => readMeshes(file)[0].corners;
const assertSameBytes = (a, b) => assert.ok(fs.readFileSync(a).equals(fs.readFileSync(b)));

for (const format of ["glb", "fbx"]) {
  // An off-centre sphere's normals are neither the cube's own nor its diagonals.
  const centre = [0.25, -0.5, 0.125];
  const sphere = ["--preset", "tree", "--proxy", "sphere", "--center", String(centre)];

  for (const layout of layouts) {
    test(`each --pack decodes from ${format} with [${flagsFor(layout).join(" ")}]`, () => {
      const input = writeLeaves();
      const { POSITION, NORMAL } = cube();
      const wrapped = POSITION.map((position) => position.map((value, i) => value - centre[i]));
      for (const [pack, packed, shading] of [
        ["wrapped", wrapped, NORMAL],
        ["smooth", POSITION, wrapped],
        ["original", NORMAL, wrapped],
      ]) {
        const flags = ["--pack", pack, ...sphere, ...flagsFor(layout)];
        const [mesh] = readMeshes(wrap(input, `out.${format}`, ...flags));
        assertDirections(unpack(mesh, layout), packed, toleranceOf(layout));
        assertDirections(mesh.corners.NORMAL, shading, 0.01);
      }
    });
  }
}

test("the stored values are pinned: V is flipped in glTF alone", () => {
  const flags = ["--pack", "original", "--pack-space", "object"];
  const upward = cube().NORMAL.findIndex(([, y]) => y === 1);
  const stored = (name, ...more) =>
    cornersIn(wrap(writeLeaves(), name, ...flags, ...more)).TEXCOORD_2[upward];
  assert.deepEqual(stored("out.fbx"), [0.5, 1]);
  assert.deepEqual(stored("out.glb"), [0.5, 0]);
  assert.deepEqual(stored("out.fbx", "--pack-range", "signed"), [0, 1]);
  assert.deepEqual(stored("out.glb", "--pack-range", "signed"), [0, 0]);
});

test("every LOD of the sample uses the same set, and the gap holds copies of set 0", () => {
  const tree = path.join(root, "data/tree.glb");
  const wrapped = readMeshes(bake("bake", tree, "wrapped.glb", "--backfaces", "keep"));
  const layout = { "pack-uv": 3 };
  const packed = readMeshes(
    bake("bake", tree, "out.glb", "--pack", "wrapped", ...flagsFor(layout)),
  );
  const original = readMeshes(tree);
  let levels = 0;
  packed.forEach((mesh, i) => {
    const { NORMAL, TEXCOORD_0, TEXCOORD_1, TEXCOORD_2, TEXCOORD_3 } = mesh.corners;
    assert.deepEqual(NORMAL, original[i].corners.NORMAL);
    if (TEXCOORD_3) {
      levels += 1;
      assert.deepEqual([TEXCOORD_1, TEXCOORD_2], [TEXCOORD_0, TEXCOORD_0]);
      assertDirections(unpack(mesh, layout), wrapped[i].corners.NORMAL, 0.01);
    }
  });
  assert.equal(levels, 3);
});

test("a UV set that holds other data is replaced only with --overwrite uv", () => {
  const input = writeLeaves({ TEXCOORD_1: [1, 2], TEXCOORD_2: [3, 4] });
  const pack = (...flags) => wrap(input, "taken.glb", "--pack", "smooth", ...flags);
  const refusal = {
    status: 1,
    stderr: /leaves\.gltf.*--pack-uv \(3, 4, 5, 6, 7\).*--overwrite uv/,
  };
  assert.throws(() => pack(), refusal);
  assert.throws(() => pack("--overwrite", "color"), refusal);
  assert.ok(!fs.existsSync(path.join(folder, "taken.glb")));

  const [mesh] = readMeshes(pack("--overwrite", "uv"));
  assertDirections(unpack(mesh), mesh.corners.POSITION, 0.01);
  assert.deepEqual(mesh.corners.TEXCOORD_1[0], [1, 2]);
  assert.deepEqual(cornersIn(pack("--pack-uv", "3")).TEXCOORD_2[0], [3, 4]);
});

test("with every UV set taken, the message points to --pack-into", () => {
  const sets = [1, 2, 3, 4, 5, 6, 7].map((set) => [`TEXCOORD_${set}`, [set, 0]]);
  const input = writeLeaves(Object.fromEntries(sets));
  assert.throws(() => wrap(input, "out.glb", "--pack", "smooth"), { stderr: /--pack-into/ });
});

test("colour channels that hold other data are replaced only with --overwrite color", () => {
  const input = writeLeaves({ COLOR_0: [0.25, 0.5, 1, 1] });
  const pack = (...flags) => wrap(input, "out.glb", "--pack", "smooth", "--pack-into", ...flags);
  assert.throws(() => pack("gb"), { status: 1, stderr: /--overwrite color/ });
  assert.deepEqual(cornersIn(pack("ba")).COLOR_0[0].slice(0, 2), [0.25, 0.5]);

  const [mesh] = readMeshes(pack("gb", "--overwrite", "color"));
  assertDirections(unpack(mesh, { "pack-into": "gb" }), mesh.corners.POSITION, 1);
  assert.ok(mesh.corners.COLOR_0.every(([r, , , a]) => r === 0.25 && a === 1));
});

test("an earlier bake's channel is replaced unasked, and leaves no trace", () => {
  for (const format of ["glb", "fbx"]) {
    const input = writeLeaves();
    const later = ["--pack", "wrapped", "--pack-range", "signed"];
    const direct = readMeshes(wrap(input, `direct.${format}`, ...later));
    for (const layout of layouts) {
      const first = wrap(input, `first.${format}`, "--pack", "wrapped", ...flagsFor(layout));
      assert.deepEqual(readMeshes(wrap(first, `second.${format}`, ...later)), direct);
    }
  }
});

test("the original facing is not packed again from normals that are gone", () => {
  const wrapped = wrap(writeLeaves(), "wrapped.glb");
  assert.throws(() => wrap(wrapped, "out.glb", "--pack", "original"), {
    status: 1,
    stderr: /bake from the original/,
  });
  const packed = wrap(writeLeaves(), "packed.glb", "--pack", "original");
  assertSameBytes(wrap(packed, "again.glb", "--pack", "original"), packed);
});

test("a layout that cannot be is a wrong call", () => {
  for (const layout of [
    { "pack-uv": 8 },
    { "pack-uv": -1 },
    { "pack-into": "rr" },
    { "pack-space": "world" },
    { "pack-into": "rg", "pack-range": "signed" },
    { "pack-into": "rg", occlusion: "rgb" },
  ]) {
    const call = () => wrap(writeLeaves(), "out.glb", "--pack", "smooth", ...flagsFor(layout));
    assert.throws(call, { status: 2, stderr: /--pack-/ });
  }
});
