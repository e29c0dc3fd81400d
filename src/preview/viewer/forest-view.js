// The asset's plants scattered without end, seen by a walker.

import { planForest } from "./layers.js";
import { addScaled, clamp, degree, direction } from "./math.js";
import { instanceWidth } from "./meshes.js";
import { triangleCount } from "./parts.js";
import { dissolve, sitesInCell, trailX } from "./scatter.js";

/** @import { Layer } from "./layers.js" */
/** @import { Asset } from "./manifest.js" */
/** @import { Group, Shot, View } from "./renderer.js" */
/** @import { Settings } from "./settings.js" */

const slope = Math.tan(27 * degree);

/** In eye heights: a step, and the fly-through's distance in a second. */
const stepLength = 0.5;
const flightSpeed = 2.2;

/** @implements {View} */
export class ForestView {
  /** @param {Asset} asset */
  constructor(asset) {
    const { layers, eyeHeight, height } = planForest(asset);
    this.asset = asset;
    this.layers = layers;
    this.eyeHeight = eyeHeight;
    this.height = height;
    this.trail = {
      swing: 2.5 * eyeHeight,
      frequency: 0.11 / eyeHeight,
      halfWidth: 0.4 * eyeHeight,
    };
    this.eye = [0, 0, 0];
    this.yaw = 0;
    this.pitch = 0;
    this.reset();
  }

  reset() {
    this.eye = [0, this.eyeHeight, 0];
    this.yaw = 10 * degree;
    this.pitch = (this.eyeHeight < this.height ? -4 : 12) * degree;
  }

  /** @type {View["turn"]} */
  turn(right, down) {
    this.yaw += right;
    this.pitch = clamp(this.pitch - down, -50 * degree, 50 * degree);
  }

  /** @type {View["advance"]} */
  advance(steps) {
    this.eye = addScaled(this.eye, direction(this.yaw, 0), -steps * stepLength * this.eyeHeight);
  }

  /** @type {View["pan"]} */
  pan(right, down) {
    const { eyeHeight } = this;
    this.eye = addScaled(this.eye, direction(this.yaw + Math.PI / 2, 0), -4 * right * eyeHeight);
    this.eye[1] = clamp(this.eye[1] * Math.exp(2 * down), 0.2 * eyeHeight, 8 * eyeHeight);
  }

  /** @type {View["arrow"]} */
  arrow(right, up) {
    this.turn(-right * 5 * degree, 0);
    this.advance(up);
  }

  /**
   * Moves along the trail, easing back onto it from wherever the walker went.
   * @param {number} seconds
   */
  fly(seconds) {
    const [x, y, z] = this.eye;
    const ease = 1 - Math.exp(-1.5 * seconds);
    const lookAhead = 4 * this.eyeHeight;
    const heading = Math.atan2(x - trailX(this.trail, z - lookAhead), lookAhead);
    const nextZ = z - flightSpeed * this.eyeHeight * seconds;
    const stray = x - trailX(this.trail, z);
    this.eye = [trailX(this.trail, nextZ) + stray * (1 - ease), y, nextZ];
    this.yaw += Math.atan2(Math.sin(heading - this.yaw), Math.cos(heading - this.yaw)) * ease;
  }

  /**
   * Whether a plant lies outside the wedge that the camera sees by more than a margin.
   * @param {number} aspect
   * @returns {(x: number, z: number, margin: number) => boolean}
   */
  unseen(aspect) {
    const depth = Math.cos(this.pitch) - slope * Math.abs(Math.sin(this.pitch));
    const halfAngle = Math.atan2(slope * aspect, depth);
    const outward = [-1, 1].map((side) =>
      direction(this.yaw + side * (Math.PI / 2 - halfAngle), 0),
    );
    return (x, z, margin) =>
      outward.some((n) => n[0] * (x - this.eye[0]) + n[2] * (z - this.eye[2]) > margin);
  }

  /**
   * The sites in the cells around the camera, off the trail.
   * @param {Layer} layer
   * @param {{reach: number, density: number}} setting
   */
  *sites({ seed, cell, species, clearance }, { reach, density }) {
    const [centreColumn, , centreRow] = this.eye.map((value) => Math.floor(value / cell));
    for (let row = centreRow - reach; row <= centreRow + reach; row++) {
      for (let column = centreColumn - reach; column <= centreColumn + reach; column++) {
        for (const site of sitesInCell(seed, column, row, density)) {
          const kind = Math.floor(site.pick * species.length);
          const [x, z] = [site.x * cell, site.z * cell];
          const room = this.trail.halfWidth + clearance * species[kind].width * site.scale;
          if (Math.abs(x - trailX(this.trail, z)) > room) {
            yield { ...site, x, z, kind };
          }
        }
      }
    }
  }

  /**
   * One group for each species and level of a layer.
   * @param {Layer} layer
   * @param {Settings} settings
   * @param {number} aspect
   * @returns {Group[]}
   */
  populate(layer, settings, aspect) {
    const setting = settings.layers[layer.name];
    const unseen = this.unseen(aspect);
    const castsShadow = layer.name !== "grass" || layer === this.layers[0];
    /** @type {number[][][]} */
    const instances = layer.species.map(({ levels }) => levels.map(() => []));
    for (const { x, z, turn, scale, tint, kind } of this.sites(layer, setting)) {
      const { size, levels } = layer.species[kind];
      // A plant out of sight may still throw its shadow into it.
      if (unseen(x, z, size * (castsShadow ? 2 : 1))) {
        continue;
      }
      const shown = dissolve(Math.hypot(x - this.eye[0], z - this.eye[2]), {
        count: levels.length,
        firstSwitch: settings.lodDistance * Math.max(size, 1.5 * this.eyeHeight),
        reach: setting.reach * layer.cell,
      });
      for (const { level, from, to } of shown) {
        instances[kind][level].push(x, z, turn, scale, from, to, tint);
      }
    }
    return layer.species.flatMap(({ levels, foot }, kind) =>
      levels.map((parts, level) => ({
        parts,
        foot,
        castsShadow,
        instances: new Float32Array(instances[kind][level]),
      })),
    );
  }

  /**
   * @param {Settings} settings
   * @param {number} aspect
   * @returns {Shot}
   */
  shot(settings, aspect) {
    const { eye, yaw, pitch, layers, eyeHeight, height, trail } = this;
    const groups = layers
      .flatMap((layer) => this.populate(layer, settings, aspect))
      .filter(({ instances }) => instances.length > 0);
    const reach = Math.max(...layers.map(({ name, cell }) => settings.layers[name].reach * cell));
    const radius = 5 * Math.max(height, 2 * eyeHeight);
    const triangles = groups.reduce(
      (sum, { parts, instances }) =>
        sum + (triangleCount(this.asset, parts, "after") * instances.length) / instanceWidth,
      0,
    );
    // Rounding hides the error that a walk there and back leaves in the position.
    const [column, , row] = eye.map((value) => Math.floor(value / layers[0].cell + 1e-9));
    return {
      camera: { eye, yaw, pitch, slope, near: eyeHeight / 10, far: 4 * reach + 40 * height },
      groups,
      ground: {
        centre: [0, 0, 0],
        scale: 3 * eyeHeight,
        haze: Math.max(1.3 * reach, 25 * eyeHeight),
        trail: [trail.swing, trail.frequency, trail.halfWidth],
      },
      shadow: {
        centre: addScaled([eye[0], 0, eye[2]], direction(yaw, 0), -0.7 * radius),
        radius,
        height: 0,
      },
      plants: [],
      caption: `Cell ${column}, ${row} · ${triangles.toLocaleString("en")} triangles`,
    };
  }
}
