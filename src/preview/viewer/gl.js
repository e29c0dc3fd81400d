// Thin helpers over WebGL 2.

import { embeddedText } from "./manifest.js";

/** @typedef {WebGL2RenderingContext} GL */
/** @typedef {Record<string, number | boolean | number[]>} Uniforms */

/**
 * A shader file's text with its #include lines resolved.
 * @param {string} name
 * @returns {string}
 */
function shaderText(name) {
  return embeddedText(name).replace(/^#include "(.+)"$/gm, (_, file) => shaderText(file));
}

export class Program {
  /**
   * @param {GL} gl
   * @param {string} vertexFile
   * @param {string} fragmentFile
   */
  constructor(gl, vertexFile, fragmentFile) {
    this.gl = gl;
    this.program = gl.createProgram();
    const logs = [vertexFile, fragmentFile].map((file, stage) => {
      const type = stage === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER;
      const shader = /** @type {WebGLShader} */ (gl.createShader(type));
      const preamble = "#version 300 es\nprecision highp float;\nprecision highp int;\n";
      gl.shaderSource(shader, preamble + shaderText(file));
      gl.compileShader(shader);
      gl.attachShader(this.program, shader);
      return () => `${file}: ${gl.getShaderInfoLog(shader)}`;
    });
    gl.linkProgram(this.program);
    if (!gl.getProgramParameter(this.program, gl.LINK_STATUS)) {
      throw new Error([...logs.map((log) => log()), gl.getProgramInfoLog(this.program)].join("\n"));
    }

    /** @type {Map<string, {type: number, location: WebGLUniformLocation | null}>} */
    this.uniforms = new Map();
    for (let index = 0; index < gl.getProgramParameter(this.program, gl.ACTIVE_UNIFORMS); index++) {
      const { name, type } = /** @type {WebGLActiveInfo} */ (
        gl.getActiveUniform(this.program, index)
      );
      this.uniforms.set(name, { type, location: gl.getUniformLocation(this.program, name) });
    }
  }

  /**
   * Makes this the current program and sets those of the values that it uses.
   * @param {Uniforms} values
   */
  use(values) {
    const { gl } = this;
    gl.useProgram(this.program);
    for (const [name, value] of Object.entries(values)) {
      const uniform = this.uniforms.get(name);
      if (!uniform) {
        continue;
      }
      const { type, location } = uniform;
      if (!Array.isArray(value)) {
        gl[type === gl.FLOAT ? "uniform1f" : "uniform1i"](location, Number(value));
      } else if (value.length > 4) {
        gl[type === gl.FLOAT_MAT4 ? "uniformMatrix4fv" : "uniformMatrix3fv"](
          location,
          false,
          value,
        );
      } else {
        gl[value.length === 4 ? "uniform4fv" : "uniform3fv"](location, value);
      }
    }
  }
}

/**
 * @param {GL} gl
 * @param {number} target
 * @param {Float32Array | Uint32Array} data
 */
export function createBuffer(gl, target, data) {
  const buffer = gl.createBuffer();
  gl.bindBuffer(target, buffer);
  gl.bufferData(target, data, gl.STATIC_DRAW);
  return buffer;
}

/**
 * @typedef {object} Attribute
 * @property {WebGLBuffer} buffer
 * @property {number} location As in the shader's layout.
 * @property {number} width
 * @property {number} [stride] In floats, as is the offset.
 * @property {number} [offset]
 * @property {boolean} [perInstance]
 */

/**
 * Makes a vertex array and leaves it bound.
 * @param {GL} gl
 * @param {Attribute[]} attributes
 */
export function createVertexArray(gl, attributes) {
  const array = gl.createVertexArray();
  gl.bindVertexArray(array);
  for (const { buffer, location, width, stride = 0, offset = 0, perInstance } of attributes) {
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, width, gl.FLOAT, false, stride * 4, offset * 4);
    gl.vertexAttribDivisor(location, perInstance ? 1 : 0);
  }
  return array;
}

/** The texture unit of each sampler in the shaders. */
export const textureUnits = { colorMap: 0, alphaMap: 1, shadowMap: 2 };

/**
 * @param {GL} gl
 * @param {number} unit
 * @param {WebGLTexture | null} texture
 */
export function bindTexture(gl, unit, texture) {
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(gl.TEXTURE_2D, texture);
}

/**
 * Makes a trilinear texture with room for every mipmap, and leaves it bound.
 * @param {GL} gl
 * @param {number} format
 * @param {{width: number, height: number}} size
 */
export function createTexture(gl, format, { width, height }) {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 32 - Math.clz32(Math.max(width, height)), format, width, height);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
  return texture;
}
