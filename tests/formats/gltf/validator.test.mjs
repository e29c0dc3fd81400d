// The Khronos validator must find no error in a baked file that its input lacked.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import validator from "gltf-validator";
import { corpus, leafwrap, needsCorpus, root, scratchFolder } from "../../support/node.mjs";

const runs = [
  ["bake"],
  ["bake", "--tangents", "always"],
  ["bake", "--pack", "wrapped", "--overwrite", "uv"],
  ["bake", "--occlusion", "rgb", "--overwrite", "color"],
  ["outline", "--overwrite", "uv"],
];

function modelsIn(folder) {
  return fs
    .readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.(gltf|glb)$/i.test(name))
    .sort();
}

/** A file's errors, by their code and the kind of place, since a bake may renumber accessors. */
async function errorsOf(file) {
  const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)), {
    maxIssues: 0,
    writeTimestamp: false,
    externalResourceFunction: async (uri) =>
      new Uint8Array(fs.readFileSync(path.join(path.dirname(file), decodeURIComponent(uri)))),
  });
  const errors = report.issues.messages.filter(({ severity }) => severity === 0);
  const place = (pointer = "") =>
    pointer.replace(/(accessors|bufferViews|meshes|primitives)\/\d+/g, "$1");
  return new Map(
    errors.map(({ code, pointer, message }) => [`${code} ${place(pointer)}`, message]),
  );
}

/** Bakes each model alone. One with no foliage is passed over, but outline takes every one. */
async function expectNoNewErrors(folder) {
  const scratch = scratchFolder();
  const found = [];
  for (const [index, name] of modelsIn(folder).entries()) {
    const input = path.join(folder, name);
    const known = await errorsOf(input);
    for (const [run, [verb, ...flags]] of runs.entries()) {
      const output = path.join(scratch, `${index}-${run}`, path.basename(name));
      try {
        leafwrap(verb, input, "-o", output, ...flags);
      } catch (error) {
        assert.match(String(error), /no foliage/i);
        continue;
      }
      for (const [kind, message] of await errorsOf(output)) {
        if (!known.has(kind)) {
          found.push(`${name}, ${[verb, ...flags].join(" ")}: ${kind}: ${message}`);
        }
      }
    }
  }
  assert.deepEqual(found, []);
}

test("the samples are valid", async () => {
  const samples = modelsIn(path.join(root, "data"));
  assert.ok(samples.includes("tree.glb"));
  for (const name of samples) {
    assert.deepEqual(await errorsOf(path.join(root, "data", name)), new Map());
  }
});

test("the samples stay valid", () => expectNoNewErrors(path.join(root, "data")));

test("real files gain no errors", needsCorpus, () => expectNoNewErrors(corpus));
