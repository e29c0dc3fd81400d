// Perspective projection.

import { addScaled, cross, direction, dot } from "./math.js";

/** @import { Vec3 } from "./math.js" */

/**
 * @typedef {object} Camera
 * @property {Vec3} eye
 * @property {number} yaw The azimuth, and then the elevation, of the direction behind the camera.
 * @property {number} pitch
 * @property {number} slope The tangent of half the vertical field of view.
 * @property {number} near
 * @property {number} far
 */

/** @param {{yaw: number, pitch: number}} camera */
export function axesOf({ yaw, pitch }) {
  const back = direction(yaw, pitch);
  const right = direction(yaw + Math.PI / 2, 0);
  return { right, up: cross(back, right), back };
}

/**
 * @param {Camera} camera
 * @param {number} aspect
 * @returns {import("./gl.js").Uniforms}
 */
export function cameraUniforms(camera, aspect) {
  const { eye, slope, near, far } = camera;
  const { right, up, back } = axesOf(camera);
  /** @type {(axis: Vec3, scale: number, shift?: number) => number[]} */
  const row = (axis, scale, shift = 0) => [
    ...axis.map((value) => value * scale),
    shift - dot(axis, eye) * scale,
  ];
  const rows = [
    row(right, 1 / (slope * aspect)),
    row(up, 1 / slope),
    row(back, (far + near) / (near - far), (2 * far * near) / (near - far)),
    row(back, -1),
  ];
  const origin = [0, 0, 0];
  return {
    eye,
    viewProjection: [0, 1, 2, 3].flatMap((column) => rows.map((values) => values[column])),
    screenToRay: [
      ...addScaled(origin, right, slope * aspect),
      ...addScaled(origin, up, slope),
      ...addScaled(origin, back, -1),
    ],
  };
}
