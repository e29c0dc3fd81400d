// What a file holds, in a form that can be compared before and after a bake.
import assert from "node:assert/strict";

import { field, readFbx } from "../support/fbx.mjs";
import { readGltf } from "../support/gltf.mjs";
import { cornersOf, isFbx } from "../support/meshes.mjs";

/** The document with the data in place of each reference to it. */
function gltfContent(file, isLeftOut) {
  const gltf = readGltf(file);
  const content = structuredClone(gltf.json);
  gltf.primitives.forEach((primitive, i) => {
    const copy = content.meshes.flatMap((mesh) => mesh.primitives)[i];
    const corners = Object.entries(cornersOf(gltf, primitive));
    copy.attributes = Object.fromEntries(corners.filter(([name]) => !isLeftOut(name, i)));
    copy.targets = primitive.targets?.map((target) => cornersOf(gltf, primitive, target));
    delete copy.indices;
  });
  for (const sampler of content.animations?.flatMap(({ samplers }) => samplers) ?? []) {
    [sampler.input, sampler.output] = [sampler.input, sampler.output].map(gltf.read);
  }
  for (const skin of content.skins ?? []) {
    skin.inverseBindMatrices = gltf.read(skin.inverseBindMatrices);
  }
  for (const image of content.images?.filter((each) => "bufferView" in each) ?? []) {
    const { buffer, byteOffset = 0, byteLength } = content.bufferViews[image.bufferView];
    image.bufferView = gltf.buffers[buffer].subarray(byteOffset, byteOffset + byteLength);
  }
  const { extras } = content.asset;
  content.asset.extras = { ...extras, leafwrap: null };
  return { ...content, accessors: null, bufferViews: null, buffers: null };
}

function fbxContent(file) {
  const isAdded = (record) =>
    /^LayerElement(Tangent|Binormal)$/.test(record.name) ||
    [record.values[0], field(record, "Name")].some((text) => /^leafwrap/.test(text));
  const withoutAdded = (records) =>
    records
      // Layers are lists of the elements, and so grow with them.
      .filter((record) => !isAdded(record) && record.name !== "Layer")
      .map((record) => ({ ...record, children: withoutAdded(record.children) }));
  return withoutAdded(readFbx(file));
}

/** `output` differs from `input` only by its stamp and by channels that `input` did not have. */
export function assertOnlyAdded(input, output) {
  if (isFbx(input)) {
    assert.deepEqual(fbxContent(output), fbxContent(input));
    return;
  }
  const { primitives } = readGltf(input);
  const isNew = (name, primitive) => !(name in primitives[primitive].attributes);
  assert.deepEqual(gltfContent(output, isNew), gltfContent(input, isNew));
}
