// The shadow on the ground: casters are flattened along the sunlight into a mask. Plants do not
// shade themselves, so that the light on a crown comes from its normals alone.

import { bindTexture, createTexture, textureUnits } from "./gl.js";

/** @import { GL } from "./gl.js" */
/** @import { Vec3 } from "./math.js" */

const resolution = 1024;

/** The sine of the lowest sun that still lengthens a shadow. */
const lowestSun = 0.2;

/**
 * Takes a point along the sunlight to the ground, and there to the mask's clip space.
 * @param {{centre: Vec3, radius: number, height: number}} area The mask covers this much ground,
 *   and the shadow of anything so high that stands on it.
 * @param {Vec3} sun
 */
export function shadowProjection({ centre, radius, height }, sun) {
  const [slantX, , slantZ] = sun.map((value) => -value / Math.max(sun[1], lowestSun));
  const half = radius + (height * Math.hypot(slantX, slantZ)) / 2;
  // Moving by whole blocks of texels keeps the edges still while the camera travels.
  const block = (16 * half) / resolution;
  /** @type {(middle: number, slant: number) => number} */
  const shift = (middle, slant) =>
    -Math.round((middle + (slant * height) / 2) / block) * block - slant * centre[1];
  return [
    [1, 0, 0, 0],
    [slantX, slantZ, 0, 0],
    [0, 1, 0, 0],
    [shift(centre[0], slantX), shift(centre[2], slantZ), 0, half],
  ].flatMap((column) => column.map((value) => value / half));
}

export class ShadowMask {
  /** @param {GL} gl */
  constructor(gl) {
    this.gl = gl;
    this.texture = createTexture(gl, gl.R8, { width: resolution, height: resolution });
    this.framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.texture, 0);
  }

  /**
   * Redraws the mask and binds it for the shaders that read it.
   * @param {() => void} drawCasters
   */
  update(drawCasters) {
    const { gl } = this;
    bindTexture(gl, textureUnits.shadowMap, null);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    gl.viewport(0, 0, resolution, resolution);
    gl.clear(gl.COLOR_BUFFER_BIT);
    drawCasters();
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    bindTexture(gl, textureUnits.shadowMap, this.texture);
    gl.generateMipmap(gl.TEXTURE_2D);
  }
}
