// The controls hold the page's state. This reads it.

import { find, input } from "./dom.js";

/**
 * @typedef {object} Settings
 * @property {string} view "model" or "forest".
 * @property {string} compare "wipe", "pair", "before" or "after".
 * @property {number} split The share of the picture's width that shows the asset before.
 * @property {string} shading
 * @property {number} lod
 * @property {number | undefined} plant Undefined: all of them.
 * @property {number} azimuth Of the sun, in degrees, as is the elevation.
 * @property {number} elevation
 * @property {boolean} turnLight
 * @property {boolean} lines
 * @property {boolean} proxy
 * @property {boolean} occlusion
 * @property {boolean} outline
 * @property {boolean} flip Reverse the normals of back faces.
 * @property {boolean} fly
 * @property {number} lodDistance Of the first switch, in plant sizes.
 * @property {Record<string, {reach: number, density: number}>} layers
 */

/** @param {string} name */
const choice = (name) => find(`[name=${name}]:checked`, HTMLInputElement).value;

/** @param {string} id */
const number = (id) => input(id).valueAsNumber;

/**
 * @param {import("./layers.js").Layer[]} layers
 * @returns {Settings}
 */
export function readSettings(layers) {
  const compare = choice("compare");
  const plant = find("#plant", HTMLSelectElement).value;
  return {
    view: choice("view"),
    compare,
    split: { before: 1, pair: 0.5, after: 0 }[compare] ?? number("wipe") / 100,
    shading: choice("shading"),
    lod: Number(choice("lod")),
    plant: plant === "all" ? undefined : Number(plant),
    azimuth: number("azimuth"),
    elevation: number("elevation"),
    turnLight: input("turn-light").checked,
    lines: input("lines").checked,
    proxy: input("proxy").checked,
    occlusion: input("occlusion").checked,
    outline: input("outline").checked,
    flip: input("flip").checked,
    fly: input("fly").checked,
    lodDistance: number("lod-distance"),
    layers: Object.fromEntries(
      layers.map(({ name }) => [
        name,
        { reach: number(`${name}-reach`), density: number(`${name}-density`) },
      ]),
    ),
  };
}

/**
 * Moves the sun. The elevation's slider keeps it within its range.
 * @param {number} azimuth
 * @param {number} elevation
 */
export function setLight(azimuth, elevation) {
  input("azimuth").valueAsNumber = azimuth - 360 * Math.round(azimuth / 360);
  input("elevation").valueAsNumber = elevation;
}

/**
 * @param {number} azimuth
 * @param {number} elevation
 */
export function moveLight(azimuth, elevation) {
  setLight(number("azimuth") + azimuth, number("elevation") + elevation);
}
