// Fits the controls and the text to the asset, and keeps their read-outs current.

import { create, element, find, input } from "./dom.js";
import { levelColor, proxyColors, roleColors } from "./palette.js";
import { levelsOf, partsOfPlant, stanceOf } from "./parts.js";

/** @import { Layer } from "./layers.js" */
/** @import { Asset } from "./manifest.js" */
/** @import { Settings } from "./settings.js" */

/** The page opens on the largest of several plants, or on one below this share of the scene. */
const smallestShare = 0.25;

/** @param {Asset} asset */
const rolesOf = (asset) =>
  new Set(asset.meshes.flatMap(({ before }) => before.runs.map(({ role }) => role)));

/** @param {Asset} asset */
function fillText({ title, command, measures, notes }) {
  document.title = `${title} · leafwrap`;
  Object.assign(element("title"), { textContent: title, title });
  element("command").textContent = command;
  element("measures").append(
    ...measures.map(([name, value]) =>
      create("div", {}, create("dt", {}, name), create("dd", {}, value)),
    ),
  );
  element("notes").append(...notes.map((note) => create("li", {}, note)));
  element("copy").addEventListener("click", () => {
    getSelection()?.selectAllChildren(element("command"));
    navigator.clipboard?.writeText(command).then(
      () => (element("copy").textContent = "Copied"),
      () => (element("copy").textContent = "Selected"),
    );
  });
}

/** @param {Asset} asset */
function fillLevels({ parts }) {
  const levels = parts.length > 0 ? levelsOf(parts) : [0];
  element("levels").append(
    ...levels.map((lod, index) => {
      const radio = { type: "radio", name: "lod", value: `${lod}`, checked: index === 0 };
      return create("label", {}, create("input", radio), `LOD${lod}`);
    }),
  );
  element("level-choice").hidden = levels.length < 2;
  element("shade-levels").hidden = levels.length < 2;
}

/** @param {Asset} asset */
function fillPlants(asset) {
  const menu = find("#plant", HTMLSelectElement);
  const choices = asset.plants
    .map((plant, index) => ({ plant, index, ...stanceOf(asset, partsOfPlant(asset, plant)) }))
    .filter(({ plant }) => plant.parts.length > 0);
  for (const { plant, index } of choices) {
    menu.append(create("option", { value: `${index}` }, `${plant.name} (${plant.preset})`));
  }
  const [largest] = choices.sort((a, b) => b.size - a.size);
  const wholeSize = stanceOf(asset, asset.parts).size;
  if (largest && (choices.length > 1 || largest.size < smallestShare * wholeSize)) {
    menu.value = `${largest.index}`;
  }
  element("plant-choice").hidden = choices.length < 2 && (!largest || largest.size === wholeSize);
}

/** @param {Layer[]} layers */
function fillLayers(layers) {
  const template = find("#layer", HTMLTemplateElement);
  for (const layer of layers) {
    const copy = document.importNode(template.content, true);
    find("legend", HTMLElement, copy).textContent = layer.name;
    for (const setting of /** @type {const} */ (["reach", "density"])) {
      const slider = find(`.${setting} input`, HTMLInputElement, copy);
      slider.id = `${layer.name}-${setting}`;
      slider.valueAsNumber = layer[setting];
    }
    element("layers").append(copy);
  }
}

/**
 * Turns off the controls that would show nothing. Their titles say what they need.
 * @param {Asset} asset
 * @param {Layer[]} layers
 */
function offerWhatThereIs(asset, layers) {
  const occluded = asset.meshes.some(({ after }) => after.occlusion);
  const outlined = asset.meshes.some(({ after }) => after.outline);
  const roles = rolesOf(asset);
  const available = {
    "view-forest": layers.length > 0,
    proxy: asset.plants.some(({ proxy }) => proxy.triangles.count > 0),
    flip: asset.meshes.some(({ before }) => before.runs.some(({ twoSided }) => twoSided)),
    occlusion: occluded,
    "shade-occlusion": occluded,
    outline: outlined || ["wood", "other", "excluded"].some((role) => roles.has(role)),
  };
  for (const [id, offered] of Object.entries(available)) {
    input(id).disabled = !offered;
    if (offered) {
      input(id).parentElement?.removeAttribute("title");
    }
  }
  input("flip").checked = asset.flipsBackFaces && available.flip;
  input("occlusion").checked = occluded;
  input("outline").checked = outlined && !roles.has("foliage");
}

/**
 * @param {Asset} asset
 * @param {Layer[]} layers
 */
export function buildPanel(asset, layers) {
  fillText(asset);
  fillLevels(asset);
  fillPlants(asset);
  fillLayers(layers);
  offerWhatThereIs(asset, layers);
}

/**
 * The names and colours in the picture.
 * @param {Asset} asset
 * @param {Settings} settings
 * @param {import("./renderer.js").Shot} shot
 * @returns {string[][]}
 */
function legendOf(asset, { shading, proxy }, { plants }) {
  const entries = [];
  if (shading === "roles") {
    const roles = rolesOf(asset);
    entries.push(...Object.entries(roleColors).filter(([role]) => roles.has(role)));
  } else if (shading === "levels") {
    entries.push(...levelsOf(asset.parts).map((lod) => [`LOD${lod}`, levelColor(lod)]));
  } else if (shading === "normals") {
    entries.push(["+X", "#ff8080"], ["+Y (up)", "#80ff80"], ["+Z", "#8080ff"]);
  }
  if (proxy && plants.length > 0) {
    const missed = plants.reduce((sum, plant) => sum + plant.missedRays.length, 0);
    const faults = plants.reduce((sum, plant) => sum + plant.faultyTriangles.length, 0);
    entries.push(
      ["proxy", proxyColors.proxy],
      [`missed rays: ${missed}`, proxyColors["missed ray"]],
      [`faulty triangles: ${faults}`, proxyColors.fault],
    );
  }
  return entries;
}

/**
 * @param {string} id A slider's.
 * @param {string} text
 */
function readOut(id, text) {
  const slider = input(id);
  slider.ariaValueText = text;
  find(".value", HTMLElement, slider.parentElement ?? document).textContent = text;
}

/**
 * @param {Asset} asset
 * @param {Layer[]} layers
 * @param {Settings} settings
 * @param {import("./renderer.js").Shot} shot
 */
export function updatePanel(asset, layers, settings, shot) {
  element("stage").style.setProperty("--split", `${settings.split * 100}%`);
  element("caption").textContent = shot.caption;
  element("legend").replaceChildren(
    ...legendOf(asset, settings, shot).map(([name, color]) => {
      const item = create("li", {}, name);
      item.style.setProperty("--swatch", color);
      return item;
    }),
  );
  readOut("azimuth", `${Math.round(settings.azimuth)}°`);
  readOut("elevation", `${Math.round(settings.elevation)}°`);
  readOut("lod-distance", `${settings.lodDistance} × size`);
  for (const { name, cell } of layers) {
    const { reach, density } = settings.layers[name];
    readOut(`${name}-reach`, `${Number((reach * cell).toPrecision(2))} m`);
    readOut(`${name}-density`, `${density} a cell`);
  }
}
