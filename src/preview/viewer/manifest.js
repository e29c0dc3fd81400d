// What page.cpp writes into the page, and how to read it.

/** @import { Vec3 } from "./math.js" */

/** @typedef {{offset: number, size: number}} Span Bytes of the payload. */
/** @typedef {{offset: number, count: number, width: number, step: number}} Table */
/** @typedef {{flipV: boolean, signed: boolean, tangentSpace: boolean}} Packing */

/**
 * @typedef {object} Run Triangles that are drawn alike.
 * @property {number} first
 * @property {number} count
 * @property {number} material
 * @property {string} role
 * @property {boolean} twoSided
 */

/**
 * @typedef {object} Version A mesh before or after the bake.
 * @property {Table} points Each vertex's row in the mesh's positions and UVs.
 * @property {Table} normals Octahedral.
 * @property {Table} [tangents]
 * @property {Table} [tints]
 * @property {Table} [occlusion]
 * @property {Table} [wrapped] Packed directions to shade with instead of the normals.
 * @property {Table} [outline] Packed directions to extrude along.
 * @property {Table} triangles
 * @property {Run[]} runs
 */

/**
 * @typedef {object} Part
 * @property {number} mesh
 * @property {number[]} matrix Column-major, 4 by 4.
 * @property {Vec3} low
 * @property {Vec3} high
 * @property {number} lod
 * @property {number} [plant]
 */

/**
 * @typedef {object} Plant
 * @property {string} name
 * @property {string} preset
 * @property {number[]} parts Those of one instance.
 * @property {{positions: Table, normals: Table, triangles: Table}} proxy
 * @property {number[]} missedRays
 * @property {number[]} faultyTriangles
 */

/**
 * @typedef {object} Picture
 * @property {number} width
 * @property {number} height
 * @property {Span} color An image file.
 * @property {Span} [alpha] A byte for each pixel.
 * @property {number} cutoff
 * @property {number} coverage The share of the full-sized image that reaches the cutoff.
 */

/**
 * @typedef {object} Manifest
 * @property {string} title
 * @property {string} command
 * @property {[string, string][]} measures
 * @property {string[]} notes
 * @property {number} zeroLevel The height of the file's origin, since the page recentres the scene.
 * @property {boolean} flipsBackFaces The format obliges a renderer to reverse their normals.
 * @property {Packing | null} wrappedPacking
 * @property {Packing | null} outlinePacking
 * @property {Picture[]} pictures
 * @property {{color: Vec3, picture?: number}[]} materials
 * @property {{positions: Table, uvs: Table, before: Version, after: Version}[]} meshes
 * @property {Part[]} parts
 * @property {Plant[]} plants
 */

/** @typedef {Uint8Array<ArrayBuffer>} Payload */
/** @typedef {Manifest & {payload: Payload}} Asset */

/**
 * The text of one of the page's data blocks.
 * @param {string} id
 */
export function embeddedText(id) {
  return document.getElementById(id)?.textContent ?? "";
}

/** @returns {Promise<Asset>} */
export async function loadAsset() {
  const text = atob(embeddedText("payload"));
  const deflated = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const reader = new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate"));
  const payload = new Uint8Array(await new Response(reader).arrayBuffer());
  return { ...JSON.parse(embeddedText("manifest")), payload };
}

/**
 * @param {Payload} payload
 * @param {Span} span
 */
export function bytesOf(payload, { offset, size }) {
  return payload.subarray(offset, offset + size);
}

/**
 * Undoes Payload::add_table: column by column, zigzag varints of the change from the row above.
 * @template {Float32Array | Uint32Array} T
 * @param {Payload} payload
 * @param {Table} table
 * @param {new (length: number) => T} Type
 */
export function readTable(payload, { offset, count, width, step }, Type) {
  const values = new Type(count * width);
  let at = offset;
  for (let column = 0; column < width; column++) {
    let value = 0;
    for (let row = 0; row < count; row++) {
      let code = 0;
      for (let shift = 0, more = true; more; shift += 7) {
        code |= (payload[at] & 127) << shift;
        more = payload[at++] > 127;
      }
      value += (code >>> 1) ^ -(code & 1);
      values[row * width + column] = value * step;
    }
  }
  return values;
}
