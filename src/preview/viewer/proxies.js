// Draws each plant's proxy as a net, with its missed rays and faulty triangles.

import { Program, createBuffer, createVertexArray } from "./gl.js";
import { readTable } from "./manifest.js";
import { gather } from "./meshes.js";
import { components, proxyColors } from "./palette.js";

/** @import { GL, Uniforms } from "./gl.js" */
/** @import { Asset, Plant } from "./manifest.js" */

/** @typedef {{array: WebGLVertexArrayObject, count: number, mode: number, ink: number[]}} Figure */

/** A missed ray's length, as a share of the proxy's largest extent. */
const rayLength = 0.06;

/** @param {Float32Array} positions */
function largestExtent(positions) {
  const extents = [0, 1, 2].map((axis) => {
    const sorted = positions.filter((_, at) => at % 3 === axis).sort();
    return sorted[sorted.length - 1] - sorted[0];
  });
  return Math.max(...extents);
}

/**
 * Each edge once, as pairs of vertices.
 * @param {Uint32Array} corners
 * @param {number} vertexCount
 */
function edgesOf(corners, vertexCount) {
  /** @type {Map<number, number[]>} */
  const edges = new Map();
  corners.forEach((from, at) => {
    const to = corners[at % 3 === 2 ? at - 2 : at + 1];
    edges.set(Math.min(from, to) * vertexCount + Math.max(from, to), [from, to]);
  });
  return Uint32Array.from([...edges.values()].flat());
}

export class Proxies {
  /**
   * @param {GL} gl
   * @param {Asset} asset
   */
  constructor(gl, asset) {
    this.gl = gl;
    this.asset = asset;
    this.program = new Program(gl, "proxy.vert", "ink.frag");
    /** @type {Map<Plant, Figure[]>} */
    this.figures = new Map();
  }

  /**
   * @param {Plant} plant
   * @returns {Figure[]}
   */
  build({ proxy, missedRays, faultyTriangles }) {
    const { gl, asset } = this;
    const positions = readTable(asset.payload, proxy.positions, Float32Array);
    const normals = readTable(asset.payload, proxy.normals, Float32Array);
    const corners = readTable(asset.payload, proxy.triangles, Uint32Array);
    const length = rayLength * largestExtent(positions);
    const tips = positions.map((value, at) => value + normals[at] * length);
    const missed = Uint32Array.from(missedRays);
    const rays = Float32Array.from(
      missedRays.flatMap((vertex) =>
        [positions, tips].flatMap((ends) => [...ends.subarray(3 * vertex, 3 * vertex + 3)]),
      ),
    );
    const faults = Uint32Array.from(
      faultyTriangles.flatMap((index) => [...corners.subarray(3 * index, 3 * index + 3)]),
    );

    /** @type {(mode: number, points: Float32Array, color: string, opacity: number) => Figure} */
    const figure = (mode, points, color, opacity) => ({
      array: createVertexArray(gl, [
        { location: 0, width: 3, buffer: createBuffer(gl, gl.ARRAY_BUFFER, points) },
      ]),
      count: points.length / 3,
      mode,
      ink: [...components(color), opacity],
    });
    const edges = edgesOf(corners, positions.length / 3);
    const skin = figure(gl.TRIANGLES, gather(positions, 3, corners), "#ffffff", 0.16);
    return [
      // Depth first, so that the near side hides the far one.
      { ...skin, ink: [0, 0, 0, 0] },
      skin,
      figure(gl.LINES, gather(positions, 3, edges), proxyColors.proxy, 0.6),
      figure(gl.TRIANGLES, gather(positions, 3, faults), proxyColors.fault, 0.8),
      // A triangle with no area shows only by its corners.
      figure(gl.POINTS, gather(positions, 3, faults), proxyColors.fault, 1),
      figure(gl.LINES, rays, proxyColors["missed ray"], 1),
      figure(gl.POINTS, gather(tips, 3, missed), proxyColors["missed ray"], 1),
    ].filter(({ count }) => count > 0);
  }

  /**
   * @param {Plant[]} plants
   * @param {Uniforms} uniforms
   */
  draw(plants, uniforms) {
    const { gl } = this;
    this.program.use(uniforms);
    gl.disable(gl.CULL_FACE);
    gl.enable(gl.POLYGON_OFFSET_FILL);
    for (const plant of plants) {
      const figures = this.figures.get(plant) ?? this.build(plant);
      this.figures.set(plant, figures);
      for (const { array, count, mode, ink } of figures) {
        this.program.use({ ink });
        gl.bindVertexArray(array);
        gl.drawArrays(mode, 0, count);
      }
    }
    gl.disable(gl.POLYGON_OFFSET_FILL);
  }
}
