// Just enough glTF for the Node tests, with no code in common with the program.
import fs from "node:fs";
import path from "node:path";

const widths = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };
const arrayTypes = { 5121: Uint8Array, 5123: Uint16Array, 5125: Uint32Array, 5126: Float32Array };

/** A file's JSON, and `read(accessor)`, which gives the rows of dense, uncompressed data. */
export function readGltf(file) {
  const bytes = fs.readFileSync(file);
  const jsonEnd = file.endsWith(".glb") ? 20 + bytes.readUInt32LE(12) : undefined;
  const json = JSON.parse(bytes.subarray(jsonEnd ? 20 : 0, jsonEnd).toString());
  const buffers = json.buffers.map(({ uri }) => {
    if (uri === undefined) {
      return bytes.subarray(jsonEnd + 8);
    }
    return uri.startsWith("data:")
      ? Buffer.from(uri.split(",")[1], "base64")
      : fs.readFileSync(path.join(path.dirname(file), decodeURIComponent(uri)));
  });

  function read(index) {
    const { bufferView, byteOffset = 0, componentType, count, type } = json.accessors[index];
    const view = json.bufferViews[bufferView];
    const Type = arrayTypes[componentType];
    const start = (view.byteOffset ?? 0) + byteOffset;
    const end = (view.byteOffset ?? 0) + view.byteLength;
    const aligned = new Uint8Array(buffers[view.buffer].subarray(start, end));
    const values = new Type(aligned.buffer, 0, Math.floor(aligned.length / Type.BYTES_PER_ELEMENT));
    const stride = view.byteStride ? view.byteStride / Type.BYTES_PER_ELEMENT : widths[type];
    return Array.from({ length: count }, (_, row) =>
      Array.from(values.subarray(row * stride, row * stride + widths[type])),
    );
  }
  return { json, buffers, read, primitives: json.meshes.flatMap((mesh) => mesh.primitives) };
}

/** Writes a .gltf that holds its own buffers. */
export function writeEmbedded(file, json, buffers) {
  const embedded = buffers.map((bytes) => ({
    byteLength: bytes.length,
    uri: `data:application/octet-stream;base64,${bytes.toString("base64")}`,
  }));
  fs.writeFileSync(file, JSON.stringify({ ...json, buffers: embedded }));
}

/** Writes a .gltf with no indices, from rows of floats by attribute name: a mesh for each name. */
export function writeGltf(file, attributes, names = ["mesh"]) {
  const entries = Object.entries(attributes);
  const data = entries.map(([, rows]) => Buffer.from(new Float32Array(rows.flat()).buffer));
  const primitive = { attributes: Object.fromEntries(entries.map(([name], i) => [name, i])) };
  const json = {
    asset: { version: "2.0" },
    scenes: [{ nodes: names.map((_, i) => i) }],
    nodes: names.map((name, mesh) => ({ mesh, name })),
    meshes: names.map((name) => ({ name, primitives: [primitive] })),
    accessors: entries.map(([, rows], i) => ({
      bufferView: i,
      componentType: 5126,
      count: rows.length,
      type: `VEC${rows[0].length}`,
    })),
    bufferViews: data.map((bytes, i) => ({ buffer: i, byteLength: bytes.length })),
  };
  writeEmbedded(file, json, data);
}

export const cross = (a, b) =>
  [0, 1, 2].map((i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);

export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** Between the first three components of two vectors of any length. */
export const degreesBetween = (a, b) =>
  (Math.atan2(Math.hypot(...cross(a, b)), dot(a, b)) * 180) / Math.PI;
