/** @typedef {number[]} Vec3 */

export const degree = Math.PI / 180;

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/**
 * 0 at `from` and below, 1 at `to` and above.
 * @type {(value: number, from: number, to: number) => number}
 */
export const ramp = (value, from, to) => clamp((value - from) / (to - from), 0, 1);

/** @type {(a: Vec3, b: Vec3, scale: number) => Vec3} */
export const addScaled = (a, b, scale) => a.map((value, axis) => value + b[axis] * scale);

/** @type {(a: Vec3, b: Vec3) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vec3, b: Vec3) => Vec3} */
export const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/**
 * The unit vector at an azimuth from +Z toward +X and an elevation, both in radians.
 * @type {(azimuth: number, elevation: number) => Vec3}
 */
export const direction = (azimuth, elevation) => [
  Math.sin(azimuth) * Math.cos(elevation),
  Math.sin(elevation),
  Math.cos(azimuth) * Math.cos(elevation),
];

/**
 * The matrix that carries a placement's normals, and whether the placement reverses winding.
 * @param {number[]} matrix
 */
export function normalTransform(matrix) {
  const [x, y, z] = [0, 4, 8].map((start) => matrix.slice(start, start + 3));
  const determinant = dot(cross(x, y), z);
  const cofactors = [...cross(y, z), ...cross(z, x), ...cross(x, y)];
  const scale = (determinant < 0 ? -1 : 1) / (Math.hypot(...cofactors) || 1);
  return { normalMatrix: cofactors.map((value) => value * scale), mirrored: determinant < 0 };
}

/**
 * Numbers from 0 to 1 that depend on the given integers alone.
 * @param {...number} seeds
 */
export function seededRandom(...seeds) {
  /** @param {number} bits */
  const scramble = (bits) => {
    const first = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
    return second ^ (second >>> 16);
  };
  let state = seeds.reduce((sum, seed) => scramble(sum + seed + 0x9e3779b9), 0);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    return (scramble(state) >>> 0) / 2 ** 32;
  };
}
