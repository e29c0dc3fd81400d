// Draws baked files with stock three.js and data/shaders/leafwrap_three.js.
import assert from "node:assert/strict";
import path from "node:path";
import test from "node:test";

import { cube } from "../support/cube.mjs";
import { writeGltf } from "../support/gltf.mjs";
import {
  bakerIn,
  corpus,
  launchChromium,
  needsCorpus,
  root,
  scratchFolder,
} from "../support/node.mjs";

const folder = scratchFolder();
const bake = bakerIn(folder);
const imports = { three: "/tests/node_modules/three/build/three.module.js" };

/** Gives `draw(function, file, options)` for three_stage.mjs. Requests are answered from disk. */
async function openStage(context) {
  const browser = await launchChromium();
  context.after(() => browser.close());
  const page = await browser.newPage();
  await page.route("**/*", (route) => {
    const { pathname, searchParams } = new URL(route.request().url());
    if (pathname === "/") {
      const body = `<script type="importmap">${JSON.stringify({ imports })}</script>`;
      return route.fulfill({ contentType: "text/html", body });
    }
    if (pathname.startsWith("/models/")) {
      return searchParams.has("file")
        ? route.fulfill({ path: searchParams.get("file") })
        : route.abort();
    }
    return route.fulfill({ path: path.join(root, pathname) });
  });
  await page.goto("http://localhost/");
  return (name, file, options) =>
    page.evaluate(
      async ([called, ...args]) =>
        (await import("/tests/shaders/three_stage.mjs"))[called](...args),
      [name, `/models/?${new URLSearchParams({ file })}`, options],
    );
}

/** The model's pixels that touch the background, with no outline between. */
function countCracks({ size, red }) {
  const isBare = (i) => [i - 1, i + 1, i - size, i + size].some((near) => red[near] === 255);
  return red.filter((value, i) => value > 0 && value < 255 && isBare(i)).length;
}

async function expectNoCracks(draw, file, options) {
  assert.ok(countCracks(await draw("drawOutline", file, { ...options, alongNormals: true })) > 0);
  assert.equal(countCracks(await draw("drawOutline", file, options)), 0);
}

test("a hard-edged cube's outline has no cracks", async (context) => {
  const draw = await openStage(context);
  const input = path.join(folder, "cube.gltf");
  writeGltf(input, cube());
  await expectNoCracks(draw, bake("outline", input, "cube.glb"), { width: 0.1 });

  const flags = ["--pack-uv", "3", "--pack-space", "object", "--pack-range", "signed"];
  const options = { width: 0.1, uvSet: 3, space: "object", range: "signed" };
  await expectNoCracks(draw, bake("outline", input, "cube.glb", ...flags), options);
  const fbx = bake("outline", input, "cube.fbx", ...flags);
  await expectNoCracks(draw, fbx, { ...options, format: "fbx" });
});

test("real characters' outlines have no cracks", needsCorpus, async (context) => {
  const draw = await openStage(context);
  const outlined = (file) => bake("outline", path.join(corpus, file), "character.glb");
  await expectNoCracks(draw, outlined("char-kenney/character.glb"), { width: 0.03 });
  await expectNoCracks(draw, outlined("char-khronos/Fox.glb"), { width: 3, seconds: 0.5 });
});

/** The mean step in brightness between neighbouring pixels of the model. */
function roughness({ red }) {
  const steps = red.flatMap((value, i) =>
    value < 255 && red[i + 1] < 255 ? [Math.abs(value - red[i + 1])] : [],
  );
  return steps.reduce((sum, step) => sum + step) / steps.length;
}

for (const [name, tree, options] of [
  ["the sample", path.join(root, "data/tree.glb"), {}],
  ["a real oak", path.join(corpus, "ez-tree/oak_medium.glb"), needsCorpus],
]) {
  test(`${name} lights as a volume in stock three.js`, options, async (context) => {
    const draw = await openStage(context);
    const before = roughness(await draw("drawLit", tree, {}));
    const after = roughness(await draw("drawLit", bake("bake", tree, "tree.glb"), {}));
    context.diagnostic(`from ${before.toFixed(1)} to ${after.toFixed(1)}`);
    assert.ok(after < before / 2);
  });
}

test("undoing the flip in the shader looks like twins", async (context) => {
  const draw = await openStage(context);
  const tree = path.join(root, "data/tree.glb");
  const twins = await draw("drawLit", bake("bake", tree, "twins.glb"), {});
  const kept = bake("bake", tree, "kept.glb", "--backfaces", "keep");
  const differing = async (options) => {
    const { red } = await draw("drawLit", kept, options);
    return red.filter((value, i) => Math.abs(value - twins.red[i]) > 8).length;
  };
  const flipped = await differing({ unflip: false });
  assert.ok(flipped > 1000, `only ${flipped} pixels show a reversed normal`);
  assert.ok((await differing({ unflip: true })) < flipped / 50);
});
