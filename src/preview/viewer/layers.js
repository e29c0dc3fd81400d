// Sorts the asset's plants into the forest's layers, and sizes the forest to them.

import { clamp } from "./math.js";
import { levelsOf, partsAtLevel, partsOfPlant, stanceOf, triangleCount } from "./parts.js";

/** @import { Asset, Part } from "./manifest.js" */

/** @typedef {import("./parts.js").Stance & {levels: Part[][]}} Species */

/**
 * @typedef {object} Layer
 * @property {string} name
 * @property {number} seed
 * @property {Species[]} species
 * @property {number} cell The width of a cell.
 * @property {number} reach The first setting, in cells.
 * @property {number} density The first setting, in plants a cell.
 * @property {number} clearance The share of a plant's width that it keeps from the trail.
 */

/** Tallest first. `eye` is the camera's height, in plant heights, where the layer is the tallest. */
const kinds = [
  { name: "tree", presets: ["tree", "conifer"], reach: 6, density: 3, eye: 0.3, clearance: 0.45 },
  { name: "bush", presets: ["bush"], reach: 11, density: 2.5, eye: 1.5, clearance: 0.4 },
  { name: "grass", presets: ["grass"], reach: 12, density: 9, eye: 2, clearance: 0.1 },
];

/** A layer's first reach shrinks until about this many triangles lie within it. */
const triangleBudget = 4e6;

/** Bushes below trees are this much sparser than on their own. */
const undergrowth = 0.2;

/**
 * @param {Asset} asset
 * @param {string[]} presets
 * @returns {Species[]}
 */
function speciesOf(asset, presets) {
  return asset.plants
    .filter(({ parts, preset }) => parts.length > 0 && presets.includes(preset))
    .map((plant) => partsOfPlant(asset, plant))
    .map((parts) => ({
      ...stanceOf(asset, parts),
      levels: levelsOf(parts).map((lod) => partsAtLevel(parts, lod)),
    }));
}

/** @type {(species: Species[], measure: (one: Species) => number) => number} */
const mean = (species, measure) =>
  species.reduce((sum, one) => sum + measure(one), 0) / species.length;

/**
 * @param {Asset} asset
 * @returns {{layers: Layer[], eyeHeight: number, height: number}}
 */
export function planForest(asset) {
  const present = kinds
    .map((kind, seed) => ({ ...kind, seed, species: speciesOf(asset, kind.presets) }))
    .filter(({ species }) => species.length > 0);
  if (present.length === 0) {
    return { layers: [], eyeHeight: 1, height: 1 };
  }
  const height = mean(present[0].species, (one) => Math.max(one.height, one.size / 3));
  const eyeHeight = height * present[0].eye;

  const layers = present.map(({ name, seed, species, clearance, ...first }, index) => {
    const width = mean(species, (one) => Math.max(one.width, one.size / 2));
    const density = first.density * (name === "bush" && index > 0 ? undergrowth : 1);
    // Most plants are far away, and so at their last level.
    const cost = mean(species, (one) => triangleCount(asset, one.levels.at(-1) ?? [], "after"));
    const affordable = Math.sqrt(triangleBudget / (Math.PI * density * cost));
    const reach = Math.round(clamp(affordable, 2, first.reach));
    return { name, seed, species, clearance, cell: Math.max(3 * width, eyeHeight), reach, density };
  });
  return { layers, eyeHeight, height };
}
