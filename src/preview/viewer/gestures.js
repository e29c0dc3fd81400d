// Mouse, touch and keyboard on the picture and on the sun's dial.

import { element } from "./dom.js";
import { degree } from "./math.js";
import { moveLight, setLight } from "./settings.js";

/** @import { View } from "./renderer.js" */

/** @type {Record<string, [number, number]>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
/** @type {Record<string, number>} */
const zoomKeys = { "+": 1, "=": 1, "-": -1 };

/**
 * @param {HTMLElement} canvas
 * @param {() => View} view
 * @param {() => void} changed
 */
function watchPointers(canvas, view, changed) {
  /** @type {Map<number, PointerEvent>} */
  const pressed = new Map();
  /** @type {(a: PointerEvent, b: PointerEvent) => number} */
  const gap = (a, b) => Math.max(Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY), 1);

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, event);
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    canvas.addEventListener(type, (event) => pressed.delete(event.pointerId));
  }
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("pointermove", (event) => {
    const last = pressed.get(event.pointerId);
    if (!last) {
      return;
    }
    const other = [...pressed.values()].find((pointer) => pointer !== last);
    const right = (event.clientX - last.clientX) / canvas.clientHeight;
    const down = (event.clientY - last.clientY) / canvas.clientHeight;
    pressed.set(event.pointerId, event);
    if (other) {
      view().advance(10 * Math.log(gap(event, other) / gap(last, other)));
      view().pan(right / 2, down / 2);
    } else if (event.shiftKey) {
      moveLight(240 * right, -120 * down);
    } else if (event.buttons > 1) {
      view().pan(right, down);
    } else {
      view().turn(right, down);
    }
    changed();
  });
}

/**
 * @param {HTMLElement} canvas
 * @param {() => View} view
 * @param {() => void} changed
 */
function watchKeys(canvas, view, changed) {
  canvas.addEventListener("keydown", (event) => {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    if (key in arrows && event.shiftKey) {
      moveLight(10 * arrows[key][0], 5 * arrows[key][1]);
    } else if (key in arrows) {
      view().arrow(...arrows[key]);
    } else if (key in zoomKeys) {
      view().advance(zoomKeys[key]);
    } else if (key === "Home") {
      view().reset();
    } else {
      return;
    }
    event.preventDefault();
    changed();
  });
}

/**
 * The dial is the sky from above, turned so that the camera is at the bottom.
 * @param {() => View} view
 * @param {() => void} changed
 */
function watchDial(view, changed) {
  const dial = element("dial");
  /** @param {PointerEvent} event */
  const aim = (event) => {
    const { left, top, width, height } = dial.getBoundingClientRect();
    const x = (2 * (event.clientX - left)) / width - 1;
    const y = (2 * (event.clientY - top)) / height - 1;
    setLight((Math.atan2(x, y) + view().yaw) / degree, 90 * (1 - Math.hypot(x, y)));
    changed();
  };
  dial.addEventListener("pointerdown", (event) => {
    dial.setPointerCapture(event.pointerId);
    aim(event);
  });
  dial.addEventListener("pointermove", (event) => {
    if (dial.hasPointerCapture(event.pointerId)) {
      aim(event);
    }
  });
}

/**
 * @param {View} view
 * @param {import("./settings.js").Settings} settings
 */
export function updateDial({ yaw }, { azimuth, elevation }) {
  const { style } = element("dial");
  const radius = 50 * (1 - elevation / 90);
  style.setProperty("--sun-x", `${50 + radius * Math.sin(azimuth * degree - yaw)}%`);
  style.setProperty("--sun-y", `${50 + radius * Math.cos(azimuth * degree - yaw)}%`);
}

/**
 * @param {HTMLElement} canvas
 * @param {() => View} view Gives the current view.
 * @param {() => void} changed
 */
export function watchGestures(canvas, view, changed) {
  watchPointers(canvas, view, changed);
  watchKeys(canvas, view, changed);
  watchDial(view, changed);
  /** @param {WheelEvent} event */
  const roll = (event) => {
    event.preventDefault();
    view().advance(-event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 100 : 3));
    changed();
  };
  canvas.addEventListener("wheel", roll, { passive: false });

  const buttons = {
    closer: () => view().advance(2),
    farther: () => view().advance(-2),
    reset: () => view().reset(),
  };
  for (const [id, action] of Object.entries(buttons)) {
    element(id).addEventListener("click", () => {
      action();
      changed();
    });
  }
}
