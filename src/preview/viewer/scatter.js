// Where the forest's plants stand, and at which level of detail each is drawn.

import { ramp, seededRandom } from "./math.js";

/**
 * @typedef {object} Trail A winding strip that stays clear, along Z: x = swing sin(z frequency).
 * @property {number} swing
 * @property {number} frequency
 * @property {number} halfWidth
 */

/**
 * @typedef {object} Site
 * @property {number} x
 * @property {number} z
 * @property {number} turn
 * @property {number} scale
 * @property {number} tint
 * @property {number} pick From 0 to 1: which of the layer's species grows here.
 */

/** Steps of the R2 sequence (Roberts, 2018), whose first points are evenly spread for any count. */
const spread = [0.7548776662, 0.569840291];

/** The share of a switch's distance, on either side of it, over which two levels cross. */
const dissolveBand = 0.1;

/** @type {(trail: Trail, z: number) => number} */
export const trailX = ({ swing, frequency }, z) => swing * Math.sin(z * frequency);

/**
 * The plants of one cell, in cell widths. They depend on nothing but the arguments, and a higher
 * density only adds to them.
 * @param {number} layer
 * @param {number} column
 * @param {number} row
 * @param {number} density The mean count.
 * @returns {Site[]}
 */
export function sitesInCell(layer, column, row, density) {
  const random = seededRandom(layer, column, row);
  const start = [random(), random()];
  return Array.from({ length: Math.floor(density + random()) }, (_, index) => ({
    x: column + ((start[0] + index * spread[0] + 0.12 * random()) % 1),
    z: row + ((start[1] + index * spread[1] + 0.12 * random()) % 1),
    turn: 2 * Math.PI * random(),
    scale: 0.75 + 0.45 * random(),
    tint: 0.85 + 0.3 * random(),
    pick: random(),
  }));
}

/**
 * The levels that show at a distance. Each draws the pixels whose dither value lies between `from`
 * and `to`, so two that cross share the pixels out and the plant is never thinner or doubled.
 * @param {number} distance
 * @param {{count: number, firstSwitch: number, reach: number}} levels Switches double in distance.
 */
export function dissolve(distance, { count, firstSwitch, reach }) {
  const present = 1 - ramp(distance, reach * (1 - 2 * dissolveBand), reach);
  /** @param {number} level The share of pixels that this level and all coarser ones draw. */
  const reached = (level) => {
    if (level === 0 || level === count) {
      return level === 0 ? 1 : 0;
    }
    return ramp(distance / (firstSwitch * 2 ** (level - 1)), 1 - dissolveBand, 1 + dissolveBand);
  };
  return Array.from({ length: count }, (_, level) => ({
    level,
    from: reached(level + 1) * present,
    to: reached(level) * present,
  })).filter(({ from, to }) => to > from);
}
