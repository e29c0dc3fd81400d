// Draws a shot: its shadow, then for each pane the backdrop, the surfaces and the overlays.

import { cameraUniforms } from "./camera.js";
import { Program, bindTexture, textureUnits } from "./gl.js";
import { degree, direction, normalTransform } from "./math.js";
import { instanceWidth, uploadMeshes } from "./meshes.js";
import { components, levelColor, roleColors } from "./palette.js";
import { Proxies } from "./proxies.js";
import { ShadowMask, shadowProjection } from "./shadow.js";

/** @import { GL, Uniforms } from "./gl.js" */
/** @import { Asset, Part, Plant, Run } from "./manifest.js" */
/** @import { Vec3 } from "./math.js" */
/** @import { Settings } from "./settings.js" */

/**
 * @typedef {object} Group Parts that are drawn once for each instance.
 * @property {Part[]} parts
 * @property {Float32Array} instances
 * @property {Vec3} foot The point of the parts that an instance turns about and stands on.
 * @property {boolean} castsShadow If not, it takes the ground's shadow.
 */

/**
 * @typedef {object} Shot What a view wants drawn.
 * @property {import("./camera.js").Camera} camera
 * @property {Group[]} groups
 * @property {{centre: Vec3, scale: number, haze: number, trail: number[]}} ground
 * @property {{centre: Vec3, radius: number, height: number}} shadow
 * @property {Plant[]} plants Those whose proxies may be shown.
 * @property {string} caption
 */

/**
 * @typedef {object} View Drags are in heights of the picture.
 * @property {number} yaw
 * @property {() => void} reset
 * @property {(right: number, down: number) => void} turn
 * @property {(right: number, down: number) => void} pan
 * @property {(steps: number) => void} advance
 * @property {(right: number, up: number) => void} arrow An arrow key: each is -1, 0 or 1.
 * @property {(settings: Settings, aspect: number) => Shot} shot
 */

/** @typedef {"before" | "after"} VersionName */

/** As surface.frag numbers them. */
const shadings = ["lit", "clay", "normals", "occlusion", "roles", "levels"];

/** More lines than this would hide the plant. */
const mostNormalLines = 2500;

export class Renderer {
  /**
   * @param {GL} gl
   * @param {Asset} asset
   * @param {import("./materials.js").Material[]} materials
   */
  constructor(gl, asset, materials) {
    this.gl = gl;
    this.materials = materials;
    this.instances = gl.createBuffer();
    this.meshes = uploadMeshes(gl, asset, this.instances);
    this.shadow = new ShadowMask(gl);
    this.proxies = new Proxies(gl, asset);
    this.programs = {
      backdrop: new Program(gl, "backdrop.vert", "backdrop.frag"),
      surface: new Program(gl, "surface.vert", "surface.frag"),
      silhouette: new Program(gl, "surface.vert", "silhouette.frag"),
      lines: new Program(gl, "lines.vert", "ink.frag"),
    };
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.polygonOffset(0.5, 2);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
  }

  /**
   * @param {View} view
   * @param {Settings} settings
   */
  draw(view, settings) {
    const { gl } = this;
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
    const paired = settings.compare === "pair";
    const split = Math.round(width * settings.split);
    const aspect = (paired ? split : width) / height;
    const shot = view.shot(settings, aspect);
    const sun = direction(settings.azimuth * degree, settings.elevation * degree);
    const uniforms = {
      ...textureUnits,
      ...cameraUniforms(shot.camera, aspect),
      sun,
      toShadow: shadowProjection(shot.shadow, sun),
      groundCentre: shot.ground.centre,
      groundScale: shot.ground.scale,
      hazeDistance: shot.ground.haze,
      trail: shot.ground.trail,
      inForest: settings.view === "forest",
      shading: shadings.indexOf(settings.shading),
      applyOcclusion: settings.occlusion,
      undoFlip: !settings.flip,
      outlineWidth: 0,
    };
    this.shadow.update(() => this.drawCasters(shot, uniforms));

    gl.clear(gl.DEPTH_BUFFER_BIT);
    gl.enable(gl.SCISSOR_TEST);
    /** @type {[VersionName, number, number][]} */
    const panes = [
      ["before", 0, split],
      ["after", split, width - split],
    ];
    for (const [version, left, paneWidth] of panes.filter((pane) => pane[2] > 0)) {
      gl.scissor(left, 0, paneWidth, height);
      gl.viewport(paired ? left : 0, 0, paired ? paneWidth : width, height);
      this.drawBackdrop(uniforms);
      this.drawSurfaces(shot, version, settings, uniforms);
      this.drawOverlays(shot, version, settings, uniforms);
    }
    gl.disable(gl.SCISSOR_TEST);
    return shot;
  }

  /**
   * Draws each run for which `prepare` gives true, once it has set what is particular to the pass.
   * @param {Program} program
   * @param {Group[]} groups
   * @param {VersionName} version
   * @param {(run: Run, part: Part) => boolean} prepare
   */
  drawRuns(program, groups, version, prepare) {
    const { gl } = this;
    for (const { parts, instances, foot, castsShadow } of groups) {
      gl.bindBuffer(gl.ARRAY_BUFFER, this.instances);
      gl.bufferData(gl.ARRAY_BUFFER, instances, gl.STREAM_DRAW);
      program.use({ foot, takesShadow: !castsShadow });
      for (const part of parts) {
        const mesh = this.place(program, part, version);
        gl.bindVertexArray(mesh.surface);
        for (const run of mesh.runs) {
          const { color, cutoff, colorMap, alphaMap } = this.materials[run.material];
          program.use({ color, cutoff });
          bindTexture(gl, textureUnits.colorMap, colorMap);
          bindTexture(gl, textureUnits.alphaMap, alphaMap);
          if (prepare(run, part)) {
            const copies = instances.length / instanceWidth;
            const offset = 3 * run.first * Uint32Array.BYTES_PER_ELEMENT;
            gl.drawElementsInstanced(gl.TRIANGLES, 3 * run.count, gl.UNSIGNED_INT, offset, copies);
          }
        }
      }
    }
  }

  /**
   * Sets a part's placement, and gives its mesh.
   * @param {Program} program
   * @param {Part} part
   * @param {VersionName} version
   */
  place(program, part, version) {
    const { gl } = this;
    const mesh = this.meshes[part.mesh][version];
    const { normalMatrix, mirrored } = normalTransform(part.matrix);
    program.use({ ...mesh.uniforms, placement: part.matrix, normalMatrix });
    gl.frontFace(mirrored ? gl.CW : gl.CCW);
    return mesh;
  }

  /**
   * @param {Shot} shot
   * @param {Uniforms} uniforms
   */
  drawCasters(shot, uniforms) {
    const { silhouette } = this.programs;
    silhouette.use({ ...uniforms, viewProjection: uniforms.toShadow, ink: [1, 1, 1, 1] });
    this.gl.disable(this.gl.CULL_FACE);
    const casters = shot.groups.filter(({ castsShadow }) => castsShadow);
    this.drawRuns(silhouette, casters, "before", ({ role }) => role !== "collider");
  }

  /** @param {Uniforms} uniforms */
  drawBackdrop(uniforms) {
    const { gl } = this;
    this.programs.backdrop.use(uniforms);
    gl.disable(gl.CULL_FACE);
    gl.bindVertexArray(null);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  /**
   * @param {Shot} shot
   * @param {VersionName} version
   * @param {Settings} settings
   * @param {Uniforms} uniforms
   */
  drawSurfaces(shot, version, { shading }, uniforms) {
    const { gl } = this;
    const { surface } = this.programs;
    surface.use(uniforms);
    gl.enable(gl.SAMPLE_ALPHA_TO_COVERAGE);
    /** @param {boolean} backs */
    const drawFaces = (backs) =>
      this.drawRuns(surface, shot.groups, version, ({ role, twoSided }, { lod }) => {
        surface.use({
          label: components(shading === "levels" ? levelColor(lod) : roleColors[role]),
          // A collider would hide what it encloses.
          opacity: role === "collider" ? 0.3 : 1,
        });
        return (twoSided || !backs) && (role !== "collider" || shading === "roles");
      });
    gl.enable(gl.CULL_FACE);
    drawFaces(false);
    // Of two faces back to back, the one that looks at us is the one meant to be seen.
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.cullFace(gl.FRONT);
    drawFaces(true);
    gl.cullFace(gl.BACK);
    gl.disable(gl.POLYGON_OFFSET_FILL);
    gl.disable(gl.SAMPLE_ALPHA_TO_COVERAGE);
  }

  /**
   * @param {Shot} shot
   * @param {VersionName} version
   * @param {Settings} settings
   * @param {Uniforms} uniforms
   */
  drawOverlays(shot, version, settings, uniforms) {
    const { gl } = this;
    if (settings.view !== "model") {
      return;
    }
    gl.enable(gl.BLEND);
    if (settings.outline) {
      this.drawOutline(shot, version, uniforms);
    }
    if (settings.lines) {
      this.drawNormalLines(shot, version, uniforms);
    }
    if (settings.proxy) {
      this.proxies.draw(shot.plants, uniforms);
    }
    gl.disable(gl.BLEND);
  }

  /**
   * An inverted hull, along the packed direction or else the shading normal.
   * @param {Shot} shot
   * @param {VersionName} version
   * @param {Uniforms} uniforms
   */
  drawOutline(shot, version, uniforms) {
    const { gl } = this;
    const { silhouette } = this.programs;
    const outlineWidth = 0.008 * shot.ground.scale;
    silhouette.use({ ...uniforms, outlineWidth, ink: [0.07, 0.06, 0.09, 1] });
    gl.enable(gl.CULL_FACE);
    gl.cullFace(gl.FRONT);
    this.drawRuns(silhouette, shot.groups, version, ({ role }, part) => {
      // A card has no inside, so its hull is only drawn if the bake prepared one.
      const card = role === "foliage" || role === "billboard";
      return role !== "collider" && (!card || this.meshes[part.mesh].after.packsOutline);
    });
    gl.cullFace(gl.BACK);
  }

  /**
   * @param {Shot} shot
   * @param {VersionName} version
   * @param {Uniforms} uniforms
   */
  drawNormalLines(shot, version, uniforms) {
    const { gl } = this;
    const { lines } = this.programs;
    const parts = shot.groups[0].parts.filter(({ mesh }) =>
      this.meshes[mesh][version].runs.some(({ role }) => role !== "collider"),
    );
    const total = parts.reduce((sum, { mesh }) => sum + this.meshes[mesh][version].vertexCount, 0);
    const lineLength = 0.045 * shot.ground.scale;
    lines.use({ ...uniforms, lineLength, share: mostNormalLines / total });
    parts.forEach((part, seed) => {
      const mesh = this.place(lines, part, version);
      lines.use({ seed });
      gl.bindVertexArray(mesh.vertices);
      gl.drawArraysInstanced(gl.LINES, 0, 2, mesh.vertexCount);
    });
  }
}
