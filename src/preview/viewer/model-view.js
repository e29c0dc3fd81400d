// The asset as it stands in its file, seen from an orbit.

import { axesOf } from "./camera.js";
import { addScaled, clamp, degree } from "./math.js";
import { partsAtLevel, partsOfPlant, stanceOf, triangleCount } from "./parts.js";

/** @import { Asset } from "./manifest.js" */
/** @import { Shot, View } from "./renderer.js" */
/** @import { Settings } from "./settings.js" */

const slope = Math.tan(17 * degree);
const onePlainInstance = new Float32Array([0, 0, 0, 1, 0, 1, 1]);

/** @implements {View} */
export class ModelView {
  /** @param {Asset} asset */
  constructor(asset) {
    this.asset = asset;
    this.yaw = 0;
    this.pitch = 0;
    this.zoom = 1;
    /** The orbit's centre, away from the model's, in model sizes. */
    this.shift = [0, 0, 0];
    this.reset();
  }

  reset() {
    this.yaw = 0;
    this.pitch = 3 * degree;
    this.zoom = 1;
    this.shift = [0, 0, 0];
  }

  /** @type {View["turn"]} */
  turn(right, down) {
    this.yaw -= right * Math.PI;
    this.pitch = clamp(this.pitch + down * Math.PI, -89 * degree, 89 * degree);
  }

  /** @type {View["advance"]} */
  advance(steps) {
    this.zoom = clamp(this.zoom * 0.9 ** steps, 0.02, 5);
  }

  /** @type {View["pan"]} */
  pan(right, down) {
    const axes = axesOf(this);
    this.shift = addScaled(this.shift, axes.right, -right * this.zoom * 1.4);
    this.shift = addScaled(this.shift, axes.up, down * this.zoom * 1.4);
  }

  /** @type {View["arrow"]} */
  arrow(right, up) {
    this.turn(-right / 24, up / 36);
  }

  /**
   * @param {Settings} settings
   * @param {number} aspect
   * @returns {Shot}
   */
  shot(settings, aspect) {
    const { asset, yaw, pitch } = this;
    const { plant } = settings;
    const chosen = plant === undefined ? asset.parts : partsOfPlant(asset, asset.plants[plant]);
    const { foot, height, width, size } = stanceOf(asset, chosen);
    const parts = partsAtLevel(chosen, settings.lod);

    const fit = Math.max(0.61 * height, (0.57 * width) / aspect) / slope + 0.2 * width;
    const distance = fit * this.zoom;
    const centre = addScaled(addScaled(foot, [0, 0.51, 0], height), this.shift, size);
    const eye = addScaled(centre, axesOf(this).back, distance);
    const [before, after] = /** @type {const} */ (["before", "after"]).map((version) =>
      triangleCount(asset, parts, version).toLocaleString("en"),
    );
    return {
      camera: { eye, yaw, pitch, slope, near: distance / 40, far: distance + 40 * size },
      groups: [{ parts, instances: onePlainInstance, foot: [0, 0, 0], castsShadow: true }],
      ground: { centre: foot, scale: size, haze: 20 * size + distance, trail: [0, 0, 0] },
      shadow: { centre: foot, radius: 0.75 * size, height },
      plants: asset.plants.filter((_, index) => plant === undefined || index === plant),
      caption: before === after ? `${after} triangles` : `${before} → ${after} triangles`,
    };
  }
}
