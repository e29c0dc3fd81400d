// The asset's meshes on the GPU.

import { createBuffer, createVertexArray } from "./gl.js";
import { readTable } from "./manifest.js";

/** @import { Attribute, GL, Uniforms } from "./gl.js" */
/** @import { Asset, Packing, Run, Table, Version } from "./manifest.js" */

/** Floats for each instance: x, z, turn, scale, then the dissolve's two bounds and a tint. */
export const instanceWidth = 7;

/**
 * @typedef {object} Mesh One version of a mesh.
 * @property {WebGLVertexArrayObject} surface
 * @property {WebGLVertexArrayObject} vertices Each vertex as an instance, for its normal's line.
 * @property {number} vertexCount
 * @property {Run[]} runs
 * @property {Uniforms} uniforms
 * @property {boolean} packsOutline
 */

/**
 * As vertex.glsl takes it.
 * @param {Table | undefined} pairs
 * @param {Packing | null} packing
 */
function packingFlags(pairs, packing) {
  return [Boolean(pairs), packing?.flipV, packing?.signed, packing?.tangentSpace].map((flag) =>
    flag ? 1 : 0,
  );
}

/**
 * @param {Float32Array} rows
 * @param {number} width
 * @param {Uint32Array} indices
 */
export function gather(rows, width, indices) {
  return new Float32Array(indices.length * width).map(
    (_, at) => rows[indices[Math.floor(at / width)] * width + (at % width)],
  );
}

/**
 * @param {GL} gl
 * @param {Asset} asset
 * @param {WebGLBuffer} instances Where each draw finds its instances.
 * @returns {{before: Mesh, after: Mesh}[]}
 */
export function uploadMeshes(gl, { meshes, payload, wrappedPacking, outlinePacking }, instances) {
  /** @type {Attribute[]} */
  const instanceAttributes = [
    { location: 8, width: 4, offset: 0 },
    { location: 9, width: 3, offset: 4 },
  ].map((layout) => ({ ...layout, buffer: instances, stride: instanceWidth, perInstance: true }));

  /** @type {(shared: Table[], version: Version) => Mesh} */
  function upload(shared, version) {
    const points = readTable(payload, version.points, Uint32Array);
    const { normals, tangents, wrapped, outline, occlusion, tints } = version;
    // In the order of vertex.glsl's locations.
    const tables = [...shared, normals, tangents, wrapped, outline, occlusion, tints];
    const attributes = tables.flatMap((table, location) => {
      if (!table) {
        return [];
      }
      const rows = readTable(payload, table, Float32Array);
      const values = shared.includes(table) ? gather(rows, table.width, points) : rows;
      return { location, width: table.width, buffer: createBuffer(gl, gl.ARRAY_BUFFER, values) };
    });

    const surface = createVertexArray(gl, [...attributes, ...instanceAttributes]);
    createBuffer(gl, gl.ELEMENT_ARRAY_BUFFER, readTable(payload, version.triangles, Uint32Array));
    const perVertex = attributes.map((attribute) => ({ ...attribute, perInstance: true }));
    return {
      surface,
      vertices: createVertexArray(gl, perVertex),
      vertexCount: points.length,
      runs: version.runs,
      packsOutline: Boolean(outline),
      uniforms: {
        wrappedPacking: packingFlags(wrapped, wrappedPacking),
        outlinePacking: packingFlags(outline, outlinePacking),
        hasOcclusion: Boolean(occlusion),
        hasTints: Boolean(tints),
      },
    };
  }

  return meshes.map(({ positions, uvs, before, after }) => ({
    before: upload([positions, uvs], before),
    after: upload([positions, uvs], after),
  }));
}
