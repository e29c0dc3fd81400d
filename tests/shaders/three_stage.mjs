// Runs in the browser: draws a glTF file with stock three.js, and gives the pixels.
import * as THREE from "three";
import { FBXLoader } from "/tests/node_modules/three/examples/jsm/loaders/FBXLoader.js";
import { GLTFLoader } from "/tests/node_modules/three/examples/jsm/loaders/GLTFLoader.js";
import { clone } from "/tests/node_modules/three/examples/jsm/utils/SkeletonUtils.js";
import { keepBackFaceNormals, outlineMaterial } from "/data/shaders/leafwrap_three.js";

const size = 256;
const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
renderer.setSize(size, size);
renderer.debug.onShaderError = () => {
  throw new Error("a shader did not compile");
};

function eachMesh(model, visit) {
  model.traverse((node) => node.isMesh && visit(node));
}

/** The red value of each pixel, on white, from a view that is square to no axis. */
function draw(...models) {
  const bounds = new THREE.Box3().setFromObject(models[0]).getBoundingSphere(new THREE.Sphere());
  const half = 1.1 * bounds.radius;
  const camera = new THREE.OrthographicCamera(-half, half, half, -half, 0, 4 * half);
  camera.position
    .set(0.5, 0.35, 1)
    .setLength(2 * half)
    .add(bounds.center);
  camera.lookAt(bounds.center);
  const sun = new THREE.DirectionalLight(0xffffff, 3);
  sun.position.set(-1, 1, 1);
  const scene = new THREE.Scene().add(sun, ...models);
  scene.background = new THREE.Color("white");
  renderer.render(scene, camera);

  const gl = renderer.getContext();
  const pixels = new Uint8Array(4 * size * size);
  gl.readPixels(0, 0, size, size, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return { size, red: Array.from(pixels.filter((_, i) => i % 4 === 0)) };
}

/** A model, posed `seconds` into its last animation. */
async function load(url, { format, seconds }) {
  if (format === "fbx") {
    return new FBXLoader().loadAsync(url);
  }
  const { scene, animations } = await new GLTFLoader().loadAsync(url);
  if (seconds) {
    const mixer = new THREE.AnimationMixer(scene);
    mixer.clipAction(animations.at(-1)).play();
    mixer.update(seconds);
  }
  return scene;
}

/** A grey model in a black outline. `alongNormals` extrudes it the naive way, for comparison. */
export async function drawOutline(url, { alongNormals, ...options }) {
  const model = await load(url, options);
  const hull = clone(model);
  eachMesh(model, (mesh) => (mesh.material = new THREE.MeshBasicMaterial({ color: "gray" })));
  eachMesh(hull, (mesh) => {
    mesh.material = outlineMaterial(options);
    if (alongNormals) {
      mesh.material.defines.LEAFWRAP_DIRECTION = "objectNormal";
    }
  });
  return draw(model, hull);
}

/** A model in its own materials, made white and matte so that only the normals show. */
export async function drawLit(url, { unflip }) {
  const model = await load(url, {});
  eachMesh(model, (mesh) => {
    mesh.material = new THREE.MeshLambertMaterial({ side: mesh.material.side });
    if (unflip) {
      keepBackFaceNormals(mesh.material);
    }
  });
  return draw(model);
}
