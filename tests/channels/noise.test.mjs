// `leafwrap bake --noise` on the sample tree.
import assert from "node:assert/strict";
import path from "node:path";
import test from "node:test";

import { degreesBetween } from "../support/gltf.mjs";
import { readMeshes } from "../support/meshes.mjs";
import { bakerIn, root, scratchFolder } from "../support/node.mjs";
import { flagsFor } from "./packed.mjs";

const bake = bakerIn(scratchFolder());

function normalsWith(settings) {
  const flags = flagsFor({ backfaces: "keep", ...settings });
  const file = bake("bake", path.join(root, "data/tree.glb"), "out.glb", "--force", ...flags);
  return readMeshes(file).flatMap(({ corners }) => corners.NORMAL);
}

const meanAngle = (a, b) =>
  a.reduce((sum, normal, i) => sum + degreesBetween(normal, b[i]), 0) / a.length;

for (const proxy of ["shell", "ellipsoid", "sphere", "dome", "volume"]) {
  test(`noise makes the ${proxy} lumpier by its amount, seed and frequency`, () => {
    const plain = normalsWith({ proxy });
    const lumpy = normalsWith({ proxy, noise: 0.04 });
    const slight = meanAngle(plain, normalsWith({ proxy, noise: 0.01 }));
    assert.ok(slight > 0.5 && meanAngle(plain, lumpy) > 3 * slight, `0.01 turns by ${slight}`);
    assert.ok(lumpy.every((normal) => Math.abs(Math.hypot(...normal) - 1) < 1e-5));

    assert.deepEqual(normalsWith({ proxy, noise: 0.04 }), lumpy);
    for (const other of [{ "noise-seed": 1 }, { "noise-frequency": 8 }]) {
      assert.ok(meanAngle(lumpy, normalsWith({ proxy, noise: 0.04, ...other })) > 2 * slight);
    }
  });
}

test("a seed and a frequency do nothing without an amount", () => {
  assert.deepEqual(normalsWith({ "noise-seed": 5, "noise-frequency": 9 }), normalsWith({}));
});
