// Questions about a set of the asset's parts.

/** @import { Asset, Part, Plant } from "./manifest.js" */

/** How far below zero a model may reach, as a share of its height, for that to count as roots. */
const rootDepth = 0.2;

/** @type {(asset: Asset, plant: Plant) => Part[]} */
export const partsOfPlant = (asset, plant) => plant.parts.map((index) => asset.parts[index]);

/**
 * The levels of detail that occur, ascending.
 * @param {Part[]} parts
 */
export function levelsOf(parts) {
  return [...new Set(parts.map(({ lod }) => lod))].sort((a, b) => a - b);
}

/**
 * The parts to draw at a level. A plant that lacks it shows its nearest more detailed one.
 * @param {Part[]} parts
 * @param {number} lod
 */
export function partsAtLevel(parts, lod) {
  /** @param {number} level */
  const unfitness = (level) => (level <= lod ? -level : 1 + level);
  /** @type {Map<number | undefined, number>} */
  const best = new Map();
  for (const part of parts) {
    best.set(part.plant, Math.min(best.get(part.plant) ?? Infinity, unfitness(part.lod)));
  }
  return parts.filter((part) => unfitness(part.lod) === best.get(part.plant));
}

/**
 * @param {Asset} asset
 * @param {Part} part
 * @param {string} role
 */
function hasRole(asset, part, role) {
  return asset.meshes[part.mesh].before.runs.some((run) => run.role === role);
}

/**
 * @param {Asset} asset
 * @param {Part[]} parts
 * @param {"before" | "after"} version
 */
export function triangleCount(asset, parts, version) {
  return parts
    .flatMap((part) => asset.meshes[part.mesh][version].runs)
    .reduce((sum, { role, count }) => sum + (role === "collider" ? 0 : count), 0);
}

/** @param {Part[]} parts */
function boundsOf(parts) {
  const axes = [0, 1, 2];
  return {
    low: axes.map((axis) => parts.reduce((min, { low }) => Math.min(min, low[axis]), Infinity)),
    high: axes.map((axis) => parts.reduce((max, { high }) => Math.max(max, high[axis]), -Infinity)),
  };
}

/**
 * @typedef {object} Stance
 * @property {number[]} foot The point on the ground below the middle.
 * @property {number} height
 * @property {number} width
 * @property {number} size The larger of the two.
 */

/**
 * Where some parts stand and how large they are, going by their most detailed level.
 * @param {Asset} asset
 * @param {Part[]} parts
 * @returns {Stance}
 */
export function stanceOf(asset, parts) {
  if (parts.length === 0) {
    return { foot: [0, 0, 0], height: 1, width: 1, size: 1 };
  }
  const drawn = partsAtLevel(parts, 0).filter((part) => !hasRole(asset, part, "collider"));
  const { low, high } = boundsOf(drawn.length > 0 ? drawn : parts);
  const depth = asset.zeroLevel - low[1];
  const ground = depth > 0 && depth < rootDepth * (high[1] - low[1]) ? asset.zeroLevel : low[1];
  const height = high[1] - ground;
  const width = Math.max(high[0] - low[0], high[2] - low[2]);
  const size = Math.max(height, width) || 1;
  // Something flat rests just above the ground rather than in it.
  const lift = Math.max(0.01 * size - height, 0);
  return {
    foot: [(low[0] + high[0]) / 2, ground - lift, (low[2] + high[2]) / 2],
    height: height + lift,
    width,
    size,
  };
}
