// Reads what leafwrap bakes, with three.js's WebGLRenderer. Keep leafwrap.glsl beside this file.
import { BackSide, MeshBasicMaterial, ShaderChunk } from "three";

const glsl = await (await fetch(new URL("leafwrap.glsl", import.meta.url))).text();

/**
 * The material of an inverted-hull outline, for a second draw of a mesh that went through
 * `leafwrap outline`. `width` is in the mesh's own units; change it later at
 * `material.userData.width.value`. `uvSet` (1 to 3), `space` and `range` are the values of
 * --pack-uv, --pack-space and --pack-range. `format` is "gltf" or "fbx".
 */
export function outlineMaterial({
  width,
  color = 0x000000,
  uvSet = 2,
  space = "tangent",
  range = "unit",
  format = "gltf",
}) {
  const packed = `leafwrapUnpack(uv${uvSet}, ${format === "gltf"}, ${range === "signed"})`;
  const material = new MeshBasicMaterial({ color, side: BackSide });
  material.userData.width = { value: width };
  material.defines = {
    USE_TANGENT: "",
    [`USE_UV${uvSet}`]: "",
    LEAFWRAP_DIRECTION:
      space === "object" ? packed : `leafwrapFromTangentSpace(${packed}, objectNormal, tangent)`,
  };
  material.onBeforeCompile = (shader) => {
    shader.uniforms.outlineWidth = material.userData.width;
    // The vertex moves out before it is skinned, so the outline bends with the mesh.
    const extrude = `{
      #include <beginnormal_vertex>
      #include <morphnormal_vertex>
      transformed = leafwrapExtrude(transformed, LEAFWRAP_DIRECTION, outlineWidth);
    }
    #include <skinning_vertex>`;
    shader.vertexShader = `uniform float outlineWidth;
      ${glsl}
      ${shader.vertexShader.replace("#include <skinning_vertex>", extrude)}`;
  };
  return material;
}

/** Stops a double-sided material from reversing the normal on back faces. Its own hook stays. */
export function keepBackFaceNormals(material) {
  const unflipped = ShaderChunk.normal_fragment_begin.replaceAll("*= faceDirection", "*= 1.0");
  const earlier = material.onBeforeCompile;
  const key = `${material.customProgramCacheKey()} leafwrap`;
  material.customProgramCacheKey = () => key;
  material.onBeforeCompile = (shader, renderer) => {
    earlier.call(material, shader, renderer);
    shader.fragmentShader = shader.fragmentShader.replace(
      "#include <normal_fragment_begin>",
      unflipped,
    );
  };
  material.needsUpdate = true;
}
