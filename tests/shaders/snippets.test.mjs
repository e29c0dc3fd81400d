// Compiles each snippet with glslang, and runs each decoder in Chromium on what the program packs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import { degreesBetween, readGltf, writeGltf } from "../support/gltf.mjs";
import { launchChromium, leafwrap, root, scratchFolder } from "../support/node.mjs";

const folder = scratchFolder();
const source = (name) => fs.readFileSync(path.join(root, "data/shaders", name), "utf8");

// Each `decode` takes a glTF file's `uv`, `normal` and `tangent` to the direction in object space.
// It first does to them what the engine's importer would. Each `rest` calls the other functions.
const snippets = {
  "leafwrap.glsl": {
    decode: "leafwrapFromTangentSpace(leafwrapUnpack(uv, true, SIGNED), normal, tangent)",
    rest: "leafwrapUnflip(leafwrapExtrude(normal, normal, 1.0), true)",
  },
  "leafwrap.gdshaderinc": {
    decode: `leafwrap_from_tangent_space(leafwrap_unpack(uv, SIGNED), normal, tangent.xyz,
                                         cross(normal, tangent.xyz) * tangent.w)`,
    rest: "leafwrap_unflip(leafwrap_extrude(normal, normal, 1.0), true)",
  },
  "leafwrap_unity.hlsl": {
    isHlsl: true,
    decode: `LeafwrapFromFileSpace(LeafwrapFromTangentSpace(
               LeafwrapUnpack(float2(uv.x, 1.0 - uv.y), SIGNED),
               normal * float3(-1.0, 1.0, 1.0), tangent * float4(-1.0, 1.0, 1.0, -1.0)))`,
    rest: "LeafwrapUnflip(LeafwrapExtrude(normal, normal, 1.0), true)",
  },
  "leafwrap_unreal.ush": {
    isHlsl: true,
    decode: `LeafwrapUnpack(uv, SIGNED).x * tangent.xyz + LeafwrapUnpack(uv, SIGNED).z * normal -
             LeafwrapUnpack(uv, SIGNED).y * cross(normal, tangent.xyz) * tangent.w`,
    rest: "LeafwrapUnflip(LeafwrapExtrude(normal, 1.0), 1.0)",
  },
};

/** The HLSL snippets differ from GLSL in no more than their types' names. */
function glslShader(name, expression, version) {
  return `#version ${version}
    #define float2 vec2
    #define float3 vec3
    #define float4 vec4
    ${source(name)}
    layout(location = 0) in vec2 uv;
    layout(location = 1) in vec3 normal;
    layout(location = 2) in vec4 tangent;
    out vec3 result;
    void main() { result = ${expression}; }\n`;
}

function hlslShader(name, expression) {
  return `${source(name)}
    float4 main(float2 uv : TEXCOORD2, float3 normal : NORMAL, float4 tangent : TANGENT)
        : SV_Position { return float4(${expression}, 1.0); }\n`;
}

for (const [name, { isHlsl, decode, rest }] of Object.entries(snippets)) {
  test(`${name} compiles`, () => {
    const expression = `${decode.replaceAll("SIGNED", "false")} + ${rest}`;
    const shaders = isHlsl
      ? [hlslShader(name, expression)]
      : ["300 es", "330"].map((version) => glslShader(name, expression, version));
    const flags = isHlsl ? ["-D", "-V", "-e", "main", "-o", path.join(folder, "out.spv")] : [];
    for (const input of shaders) {
      execFileSync("glslangValidator", ["--stdin", "-S", "vert", ...flags], {
        input,
        encoding: "utf8",
      });
    }
  });
}

/** Runs in the browser: a vertex shader's `result` for each row of the attributes. */
function runVertexShader({ shader, attributes }) {
  const gl = document.createElement("canvas").getContext("webgl2");
  const program = gl.createProgram();
  for (const [type, text] of [
    [gl.VERTEX_SHADER, shader],
    [gl.FRAGMENT_SHADER, "#version 300 es\nvoid main() {}"],
  ]) {
    const stage = gl.createShader(type);
    gl.shaderSource(stage, text);
    gl.compileShader(stage);
    gl.attachShader(program, stage);
  }
  gl.transformFeedbackVaryings(program, ["result"], gl.SEPARATE_ATTRIBS);
  gl.linkProgram(program);
  gl.useProgram(program);
  attributes.forEach((rows, location) => {
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(rows.flat()), gl.STATIC_DRAW);
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, rows[0].length, gl.FLOAT, false, 0, 0);
  });
  const results = new Float32Array(3 * attributes[0].length);
  gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, gl.createBuffer());
  gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, results.byteLength, gl.STREAM_READ);
  gl.enable(gl.RASTERIZER_DISCARD);
  gl.beginTransformFeedback(gl.POINTS);
  gl.drawArrays(gl.POINTS, 0, attributes[0].length);
  gl.endTransformFeedback();
  gl.getBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, results);
  return attributes[0].map((_, row) => Array.from(results.subarray(3 * row, 3 * row + 3)));
}

/** Directions over the sphere, with the axes and the fold among them. */
function directions() {
  const steps = [-3, -2, -1, -1e-6, 0, 1e-6, 1, 2, 3];
  return steps
    .flatMap((x) => steps.flatMap((y) => steps.map((z) => [x, y, z])))
    .map((vector) => vector.map((value) => value / Math.hypot(...vector)))
    .map((vector) => (vector.some(Number.isNaN) ? [0, 0, -1] : vector));
}

/** Bakes loose triangles, some of them mirrored, and keeps `normals` in a packed set. */
function pack(normals, ...flags) {
  const [input, output] = ["in.gltf", "out.glb"].map((name) => path.join(folder, name));
  writeGltf(input, {
    POSITION: normals.map((_, i) => [1.7, 2.3, 3.1].map((rate) => Math.sin(i * i * rate))),
    NORMAL: normals,
    TEXCOORD_0: normals.map((_, i) => [Math.sin(i * i), Math.cos(i * 2.9)]),
  });
  const always = ["--foliage", "*", "--tangents", "always", "--pack", "original"];
  leafwrap("bake", input, "-o", output, ...always, ...flags);
  const { read, primitives } = readGltf(output);
  return ["TEXCOORD_2", "NORMAL", "TANGENT"].map((name) => read(primitives[0].attributes[name]));
}

test("the decoders give back what was packed", async (context) => {
  const browser = await launchChromium();
  context.after(() => browser.close());
  const page = await browser.newPage();
  const normals = directions();

  async function expectDecoded(name, expression, attributes) {
    const shader = glslShader(name, expression, "300 es");
    const decoded = await page.evaluate(runVertexShader, { shader, attributes });
    normals.forEach((normal, i) => {
      const isRight = degreesBetween(normal, decoded[i]) < 0.01 && Math.hypot(...decoded[i]) > 0.99;
      assert.ok(isRight, `${name} gives ${decoded[i]} for ${normal}`);
    });
  }

  for (const range of ["unit", "signed"]) {
    const signed = String(range === "signed");
    const inTangentSpace = pack(normals, "--pack-range", range);
    for (const [name, { decode }] of Object.entries(snippets)) {
      await expectDecoded(name, decode.replaceAll("SIGNED", signed), inTangentSpace);
    }
    const inObjectSpace = pack(normals, "--pack-range", range, "--pack-space", "object");
    await expectDecoded("leafwrap.glsl", `leafwrapUnpack(uv, true, ${signed})`, inObjectSpace);
  }
});
