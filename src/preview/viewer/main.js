// Loads the asset, then draws a frame whenever something has changed.

import { element, find } from "./dom.js";
import { ForestView } from "./forest-view.js";
import { updateDial, watchGestures } from "./gestures.js";
import { loadAsset } from "./manifest.js";
import { uploadMaterials } from "./materials.js";
import { ModelView } from "./model-view.js";
import { buildPanel, updatePanel } from "./panel.js";
import { Renderer } from "./renderer.js";
import { moveLight, readSettings } from "./settings.js";

/** Degrees a second. */
const lightSpeed = 30;

/** Phones have more pixels than a leaf needs. */
const highestPixelRatio = 2;

/** In seconds. A stalled or hidden page takes up its motion where it left off. */
const longestFrame = 0.25;

/** @param {string} text Empty to clear it. */
function showMessage(text) {
  element("message").textContent = text;
}

/** @param {HTMLCanvasElement} canvas */
function fitCanvas(canvas) {
  const ratio = Math.min(devicePixelRatio, highestPixelRatio);
  const width = Math.max(Math.round(canvas.clientWidth * ratio), 2);
  const height = Math.max(Math.round(canvas.clientHeight * ratio), 2);
  if (canvas.width !== width || canvas.height !== height) {
    Object.assign(canvas, { width, height });
  }
}

async function start() {
  const asset = await loadAsset();
  const model = new ModelView(asset);
  const forest = new ForestView(asset);
  buildPanel(asset, forest.layers);

  const canvas = find("canvas", HTMLCanvasElement);
  // The buffer is kept so that the picture can be copied at any time.
  const gl = canvas.getContext("webgl2", { alpha: false, preserveDrawingBuffer: true });
  if (!gl) {
    showMessage("This browser offers no WebGL 2. Try another, or ask for a sheet: -o sheet.png");
    return;
  }
  const renderer = new Renderer(gl, asset, await uploadMaterials(gl, asset));
  const currentView = () => (readSettings(forest.layers).view === "forest" ? forest : model);

  let requested = false;
  /** @type {number | undefined} When the last frame was drawn, if something is moving. */
  let lastTime;

  /** @param {number} time */
  function frame(time) {
    const seconds = Math.min((time - (lastTime ?? time)) / 1000, longestFrame);
    const { turnLight, fly } = readSettings(forest.layers);
    const view = currentView();
    const flying = fly && view === forest;
    if (turnLight) {
      moveLight(lightSpeed * seconds, 0);
    }
    if (flying) {
      forest.fly(seconds);
    }

    const settings = readSettings(forest.layers);
    Object.assign(document.body.dataset, { view: settings.view, compare: settings.compare });
    fitCanvas(canvas);
    updatePanel(asset, forest.layers, settings, renderer.draw(view, settings));
    updateDial(view, settings);

    requested = false;
    canvas.ariaBusy = "false";
    lastTime = turnLight || flying ? time : undefined;
    if (lastTime !== undefined) {
      requestFrame();
    }
  }

  function requestFrame() {
    if (!requested) {
      requested = true;
      canvas.ariaBusy = "true";
      requestAnimationFrame(frame);
    }
  }

  watchGestures(canvas, currentView, requestFrame);
  document.addEventListener("input", requestFrame);
  new ResizeObserver(requestFrame).observe(canvas);
  canvas.addEventListener("webglcontextlost", () => {
    showMessage("The browser took back its graphics memory. Reload the page.");
  });
  showMessage("");
}

start().catch((error) => {
  showMessage(`The preview could not be shown: ${error}`);
  throw error;
});
