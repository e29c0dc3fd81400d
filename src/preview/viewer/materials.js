// The asset's materials on the GPU.

import { createTexture } from "./gl.js";
import { bytesOf } from "./manifest.js";
import { alphaMipmaps } from "./mipmaps.js";

/** @import { GL } from "./gl.js" */
/** @import { Asset } from "./manifest.js" */
/** @import { Vec3 } from "./math.js" */

/**
 * @typedef {object} Material
 * @property {Vec3} color
 * @property {number} cutoff 0 for an opaque material.
 * @property {WebGLTexture} colorMap
 * @property {WebGLTexture} alphaMap
 */

/**
 * @param {GL} gl
 * @param {ImageBitmap | ImageData} image
 */
function uploadColor(gl, image) {
  const texture = createTexture(gl, gl.SRGB8_ALPHA8, image);
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, image);
  gl.generateMipmap(gl.TEXTURE_2D);
  return texture;
}

/**
 * @param {GL} gl
 * @param {import("./mipmaps.js").Plane[]} levels
 */
function uploadAlpha(gl, levels) {
  const texture = createTexture(gl, gl.R8, levels[0]);
  gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
  levels.forEach(({ width, height, values }, level) => {
    gl.texSubImage2D(gl.TEXTURE_2D, level, 0, 0, width, height, gl.RED, gl.UNSIGNED_BYTE, values);
  });
  return texture;
}

/**
 * @param {GL} gl
 * @param {Asset} asset
 * @returns {Promise<Material[]>}
 */
export async function uploadMaterials(gl, { pictures, materials, payload }) {
  const white = uploadColor(gl, new ImageData(new Uint8ClampedArray(4).fill(255), 1));
  const plain = { colorMap: white, alphaMap: white, cutoff: 0 };
  const maps = await Promise.all(
    pictures.map(async ({ width, height, color, alpha, cutoff, coverage }) => {
      const image = await createImageBitmap(new Blob([bytesOf(payload, color)]));
      const plane = alpha && { width, height, values: bytesOf(payload, alpha) };
      return {
        colorMap: uploadColor(gl, image),
        alphaMap: plane ? uploadAlpha(gl, alphaMipmaps(plane, cutoff, coverage)) : white,
        cutoff,
      };
    }),
  );
  return materials.map(({ color, picture }) => ({
    color,
    ...(picture === undefined ? plain : maps[picture]),
  }));
}
