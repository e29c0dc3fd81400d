// Decodes packed directions from written files as docs/channels.md describes them.
import assert from "node:assert/strict";

import { cross, degreesBetween } from "../support/gltf.mjs";

const unit = (vector) => vector.map((value) => value / Math.hypot(...vector));

function fromOctahedron([x, y]) {
  const z = 1 - Math.abs(x) - Math.abs(y);
  const fold = (own, other) => (1 - Math.abs(other)) * (own >= 0 ? 1 : -1);
  return unit(z < 0 ? [fold(x, y), fold(y, x), z] : [x, y, z]);
}

/** The flags that ask for a layout, which is an object of any of their values by name. */
export const flagsFor = (layout) =>
  Object.entries(layout).flatMap(([name, value]) => [`--${name}`, String(value)]);

/** The direction at each corner, in object space. */
export function unpack({ corners, flipsV }, layout = {}) {
  const lanes = [...(layout["pack-into"] ?? "")].map((lane) => "rgba".indexOf(lane));
  const stored = lanes.length
    ? corners[`COLOR_${layout["color-set"] ?? 0}`].map((color) => lanes.map((lane) => color[lane]))
    : corners[`TEXCOORD_${layout["pack-uv"] ?? 2}`].map(([u, v]) => [u, flipsV ? 1 - v : v]);
  return stored.map((pair, i) => {
    const point = layout["pack-range"] === "signed" ? pair : pair.map((value) => 2 * value - 1);
    const [x, y, z] = fromOctahedron(point);
    if (layout["pack-space"] === "object") {
      return [x, y, z];
    }
    const [normal, tangent] = [unit(corners.NORMAL[i]), corners.TANGENT[i]];
    return cross(normal, tangent).map(
      (b, k) => x * tangent[k] + y * tangent[3] * b + z * normal[k],
    );
  });
}

/** Layouts that between them give each flag each kind of value. */
export const layouts = [
  {},
  { "pack-space": "object" },
  { "pack-range": "signed", "pack-uv": 4 },
  { "pack-range": "signed", "pack-space": "object", "pack-uv": 1 },
  { "pack-into": "rg" },
  { "pack-into": "ba", "color-set": 1, "pack-space": "object" },
];

/** In degrees. Colours keep eight bits. */
export const toleranceOf = (layout) => (layout["pack-into"] ? 1 : 0.01);

/** In degrees, and NaN if any direction is. */
export const largestAngle = (a, b) =>
  a.reduce((largest, each, i) => Math.max(largest, degreesBetween(each, b[i])), 0);

export function assertDirections(actual, expected, tolerance) {
  assert.equal(actual.length, expected.length);
  const angle = largestAngle(actual, expected);
  assert.ok(angle < tolerance, `directions are up to ${angle} degrees off`);
}
