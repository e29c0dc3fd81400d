// The tangents that the program writes, against the mikktspace package on the same written data.
import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import test from "node:test";

import { cross, degreesBetween, readGltf, writeEmbedded } from "../support/gltf.mjs";
import { cornersOf } from "../support/meshes.mjs";
import { corpus, leafwrap, needsCorpus, root, scratchFolder } from "../support/node.mjs";

const { generateTangents } = createRequire(import.meta.url)("mikktspace");

/** The triangle has area in space and in its UVs: the sine at its first corner is not tiny. */
function isWellFormed(positions, uvs) {
  return [positions, uvs].every(([a, b, c]) => {
    const [u, v] = [b, c].map((to) => [0, 1, 2].map((i) => (to[i] ?? 0) - (a[i] ?? 0)));
    return Math.hypot(...cross(u, v)) > 1e-4 * Math.hypot(...u) * Math.hypot(...v);
  });
}

function comparePrimitive(file, primitive, tally) {
  const corners = cornersOf(file, primitive);
  const uvSet = file.json.materials?.[primitive.material]?.normalTexture?.texCoord ?? 0;
  const { POSITION: positions, NORMAL: normals, TANGENT: ours } = corners;
  const uvs = corners[`TEXCOORD_${uvSet}`];
  const inputs = [positions, normals, uvs.map(([u, v]) => [u, 1 - v])];
  const reference = generateTangents(...inputs.map((rows) => new Float32Array(rows.flat())));

  for (let first = 0; first < ours.length; first += 3) {
    if (isWellFormed(positions.slice(first, first + 3), uvs.slice(first, first + 3))) {
      for (let corner = first; corner < first + 3; ++corner) {
        const expected = reference.subarray(4 * corner, 4 * corner + 4);
        const same =
          degreesBetween(ours[corner], expected) <= 0.1 && ours[corner][3] === expected[3];
        tally.corners += 1;
        tally.matches += same ? 1 : 0;
      }
    }
  }
}

/** Takes the tangents out of each file, and compares those that the program makes in their place. */
function expectAgreement(context, files, verb, ...flags) {
  const folder = scratchFolder();
  const [input, output] = ["in.gltf", "out.glb"].map((name) => path.join(folder, name));
  const tally = { corners: 0, matches: 0 };
  for (const file of files) {
    const { json, buffers, primitives } = readGltf(file);
    if (json.extensionsRequired) {
      continue;
    }
    for (const { attributes, targets = [] } of primitives) {
      [attributes, ...targets].forEach((holder) => delete holder.TANGENT);
    }
    writeEmbedded(input, json, buffers);
    leafwrap(verb, input, "-o", output, "--tangents", "always", ...flags);
    const written = readGltf(output);
    for (const primitive of written.primitives) {
      if ("TANGENT" in primitive.attributes && "TEXCOORD_0" in primitive.attributes) {
        comparePrimitive(written, primitive, tally);
      }
    }
  }
  const summary = `${tally.matches} of ${tally.corners} corners match`;
  context.diagnostic(summary);
  assert.ok(tally.corners > 0 && tally.matches >= 0.999 * tally.corners, summary);
}

function gltfFiles(folder) {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    return entry.isDirectory() ? gltfFiles(file) : /\.(glb|gltf)$/.test(file) ? [file] : [];
  });
}

// A twin has its source's tangent, which a recomputation would mirror, so none are made.
const wrapped = ["bake", "--foliage", "*", "--backfaces", "keep"];
const stored = ["outline", "--pack-uv", "7"];

for (const [normals, command] of Object.entries({ stored, wrapped })) {
  test(`tangents on the samples' ${normals} normals match the reference`, (context) => {
    expectAgreement(context, gltfFiles(path.join(root, "data")), ...command);
  });

  test(
    `tangents on the corpus's ${normals} normals match the reference`,
    needsCorpus,
    (context) => {
      expectAgreement(context, gltfFiles(corpus), ...command);
    },
  );
}
