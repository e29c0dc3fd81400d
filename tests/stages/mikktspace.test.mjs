// The tangents that the program writes, against the mikktspace package on the same written data.
import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import test from "node:test";

import { cross, degreesBetween, readGltf, writeEmbedded } from "../support/gltf.mjs";
import { cornersOf, readMeshes } from "../support/meshes.mjs";
import { bakerIn, corpus, needsCorpus, root, scratchFolder } from "../support/node.mjs";

const { generateTangents } = createRequire(import.meta.url)("mikktspace");
const folder = scratchFolder();
const bake = bakerIn(folder);

/** The triangle has area in space and in its UVs: the sine at its first corner is not tiny. */
function isWellFormed(positions, uvs) {
  return [positions, uvs].every(([a, b, c]) => {
    const [u, v] = [b, c].map((to) => [0, 1, 2].map((i) => (to[i] ?? 0) - (a[i] ?? 0)));
    return Math.hypot(...cross(u, v)) > 1e-4 * Math.hypot(...u) * Math.hypot(...v);
  });
}

/** Each array has three rows for each triangle, and V points up. */
function compare({ POSITION: positions, NORMAL: normals, TANGENT: ours }, uvs, tally) {
  const inputs = [positions, normals, uvs];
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

/** The file's own tangents are taken out first. */
function compareGltf(file, write, tally) {
  const { json, buffers, primitives } = readGltf(file);
  if (json.extensionsRequired?.some((name) => /compression|quantization/.test(name))) {
    return;
  }
  for (const { attributes, targets = [] } of primitives) {
    [attributes, ...targets].forEach((holder) => delete holder.TANGENT);
  }
  const input = path.join(folder, "in.gltf");
  writeEmbedded(input, json, buffers);
  const written = readGltf(write(input, "out.glb"));
  for (const primitive of written.primitives) {
    const corners = cornersOf(written, primitive);
    const uvSet = written.json.materials?.[primitive.material]?.normalTexture?.texCoord ?? 0;
    if (corners.TANGENT && "TEXCOORD_0" in primitive.attributes) {
      const uvs = corners[`TEXCOORD_${uvSet}`].map(([u, v]) => [u, 1 - v]);
      compare(corners, uvs, tally);
    }
  }
}

function compareFbx(file, write, tally) {
  const bytes = fs.readFileSync(file);
  if (!bytes.includes("Kaydara FBX Binary") || bytes.includes("LayerElementTangent")) {
    return;
  }
  // Under another name it has no LOD siblings.
  const input = path.join(folder, "in.fbx");
  fs.writeFileSync(input, bytes);
  for (const { corners, fans } of readMeshes(write(input, "out.fbx"))) {
    if (corners.TANGENT && corners.TEXCOORD_0) {
      const entries = Object.entries(corners);
      const cut = Object.fromEntries(entries.map(([n, rows]) => [n, fans.map((i) => rows[i])]));
      compare(cut, cut.TEXCOORD_0, tally);
    }
  }
}

function filesBelow(parent) {
  return fs.readdirSync(parent, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(parent, entry.name);
    return entry.isDirectory() ? filesBelow(file) : [file];
  });
}

function expectAgreement(context, parent, [verb, ...flags]) {
  const write = (input, name) => bake(verb, input, name, "--tangents", "always", ...flags);
  const tally = { corners: 0, matches: 0 };
  for (const file of filesBelow(parent)) {
    if (/\.(glb|gltf)$/i.test(file)) {
      compareGltf(file, write, tally);
    } else if (/\.fbx$/i.test(file)) {
      compareFbx(file, write, tally);
    }
  }
  const summary = `${tally.matches} of ${tally.corners} corners match`;
  context.diagnostic(summary);
  assert.ok(tally.corners > 0 && tally.matches >= 0.999 * tally.corners, summary);
}

// A twin has its source's tangent, which a recomputation would mirror, so none are made.
const wrapped = ["bake", "--foliage", "*", "--backfaces", "keep"];
const stored = ["outline", "--pack-uv", "7"];

for (const [normals, command] of Object.entries({ stored, wrapped })) {
  test(`the samples' tangents match on ${normals} normals`, (context) => {
    expectAgreement(context, path.join(root, "data"), command);
  });
  test(`the corpus's tangents match on ${normals} normals`, needsCorpus, (context) => {
    expectAgreement(context, corpus, command);
  });
}
