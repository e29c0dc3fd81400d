// Drives the page that `leafwrap preview` writes, as a user would.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, afterEach, before, describe, test } from "node:test";

import { launchChromium, root, scratchFolder } from "../support/node.mjs";
import { Viewer, brightness, changedPixels, pixelsWhere, side } from "./viewer_driver.mjs";

const tree = path.join(root, "data/tree.glb");
const meadow = path.join(root, "data/meadow.glb");

/** A copy of the sample tree whose JSON has been edited. */
function editedTree(name, edit) {
  const glb = fs.readFileSync(tree);
  const jsonEnd = 20 + glb.readUInt32LE(12);
  const json = JSON.parse(glb.subarray(20, jsonEnd).toString());
  json.buffers[0].uri = `data:application/octet-stream;base64,${glb.toString("base64", jsonEnd + 8)}`;
  edit(json);
  const file = path.join(scratchFolder(), name);
  fs.writeFileSync(file, JSON.stringify(json));
  return file;
}

/** Takes each step in turn, and checks that it changes what the last one left. */
async function assertEachChanges(viewer, steps) {
  let last = await viewer.picture();
  for (const step of steps) {
    await (typeof step === "function" ? step() : viewer.set(step));
    const picture = await viewer.picture();
    assert.ok(changedPixels(last, picture).length > 10, JSON.stringify(step) ?? `${step}`);
    last = picture;
  }
}

/** Checks that a switch keeps the picture moving, and that the page rests once it is off. */
async function assertAnimates(viewer, control) {
  const start = await viewer.picture();
  await viewer.set({ [control]: true });
  await viewer.frames(4);
  await viewer.set({ [control]: false });
  assert.ok(changedPixels(start, await viewer.picture()).length > 10);
}

/** The pixels that leaves cover, found from their role's green. Leaves the shading as "lit". */
async function foliagePixels(viewer) {
  await viewer.set({ shading: "roles" });
  const pixels = pixelsWhere(await viewer.picture(), (r, g, b) => g > 2 * Math.max(r, b));
  await viewer.set({ shading: "lit" });
  assert.ok(pixels.length > 500);
  return pixels;
}

function assertWithinThreePercent(a, b, what) {
  assert.ok(Math.abs(a / b - 1) < 0.03, `${what}: ${a} against ${b}`);
}

describe("the preview page", () => {
  let browser;
  before(async () => (browser = await launchChromium()));
  after(() => browser.close());

  /** A suite whose tests share one page, each starting from its first state. */
  function withPage(name, asset, options, body) {
    describe(name, () => {
      const viewer = new Viewer();
      before(() => viewer.open(browser, asset(), options));
      afterEach(async () => {
        assert.deepEqual(viewer.complaints, []);
        await viewer.reset();
      });
      after(() => viewer.page.close());
      body(viewer);
    });
  }

  withPage(
    "of the sample",
    () => tree,
    [],
    (viewer) => {
      test("shows the measures and the command", async () => {
        assert.match(await viewer.text("#title"), /tree\.glb/);
        assert.match(await viewer.text("#command"), /^leafwrap bake .*tree\.glb/);
        assert.match(await viewer.text("#measures"), /seam/i);
      });

      test("each control changes the picture", () =>
        assertEachChanges(viewer, [
          { wipe: 40 },
          { flip: false },
          ...["pair", "before", "after"].map((compare) => ({ compare })),
          ...[1, 2].map((lod) => ({ lod })),
          { azimuth: 90 },
          { elevation: 70 },
          ...["clay", "normals", "roles", "levels"].map((shading) => ({ shading })),
          ...["lines", "proxy", "outline"].map((id) => ({ [id]: true })),
        ]));

      test("each gesture changes the picture", () =>
        assertEachChanges(viewer, [
          () => viewer.drag("canvas", 30, 10),
          () => viewer.drag("canvas", 10, 10, "right"),
          () => viewer.roll(-300),
          () => viewer.press("ArrowLeft"),
          () => viewer.drag("#dial", 30, 0),
          ...["#closer", "#farther", "#reset"].map((button) => () => viewer.page.click(button)),
        ]));

      test("the light can turn by itself", () => assertAnimates(viewer, "turn-light"));

      test("the lit side follows the light after the bake, and hardly before", async () => {
        const pixels = await foliagePixels(viewer);
        const left = pixels.filter((pixel) => pixel % side < 0.4 * side);
        const right = pixels.filter((pixel) => pixel % side > 0.6 * side);
        const rightOverLeft = async (compare, azimuth) => {
          await viewer.set({ compare, azimuth, elevation: 10 });
          const picture = await viewer.picture();
          return brightness(picture, right) / brightness(picture, left);
        };
        assert.ok((await rightOverLeft("after", 90)) > 1.6);
        assert.ok((await rightOverLeft("after", -90)) < 1 / 1.6);
        assert.ok((await rightOverLeft("before", 90)) < 1.3);
      });

      test("the crown's brightness changes by under 3% at a LOD switch", async () => {
        const lights = [-24, 90, 180];
        let last;
        for (const lod of [0, 1, 2]) {
          await viewer.set({ compare: "after", lod });
          const pixels = await foliagePixels(viewer);
          const values = [];
          for (const azimuth of lights) {
            await viewer.set({ azimuth });
            values.push(brightness(await viewer.picture(), pixels));
          }
          last?.forEach((value, light) =>
            assertWithinThreePercent(values[light], value, `LOD${lod}, sun at ${lights[light]}°`),
          );
          last = values;
        }
      });

      test("the forest is as bright wherever its LODs switch", async () => {
        await viewer.set({ view: "forest", compare: "after", "tree-reach": 2, "lod-distance": 12 });
        const pixels = await foliagePixels(viewer);
        const detailed = await viewer.picture();
        for (const distance of [2, 0.25]) {
          await viewer.set({ "lod-distance": distance });
          const picture = await viewer.picture();
          assert.ok(changedPixels(detailed, picture).length > 100);
          const coarser = brightness(picture, await foliagePixels(viewer));
          assertWithinThreePercent(coarser, brightness(detailed, pixels), `switch at ${distance}`);
        }
      });

      test("a cell looks the same when it is revisited", async () => {
        await viewer.set({ view: "forest", "tree-reach": 2 });
        const first = await viewer.picture();
        const caption = await viewer.text("#caption");
        await viewer.press("ArrowUp", 300);
        assert.ok(changedPixels(first, await viewer.picture()).length > 1000);
        assert.notEqual(await viewer.text("#caption"), caption);
        await viewer.press("ArrowDown", 300);
        assert.deepEqual(changedPixels(first, await viewer.picture()), []);
        assert.equal(await viewer.text("#caption"), caption);
      });

      test("nothing overflows a phone's width", async () => {
        await viewer.page.setViewportSize({ width: 320, height: 640 });
        const overflowing = await viewer.page.$$eval("html, header, #panel", (elements) =>
          elements.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.tagName),
        );
        assert.deepEqual(overflowing, []);
      });
    },
  );

  withPage(
    "of three kinds of plant",
    () => meadow,
    ["--occlusion", "rgb"],
    (viewer) => {
      test("one plant can be chosen, and its occlusion shown", () =>
        assertEachChanges(viewer, [
          { occlusion: false },
          { shading: "occlusion" },
          { plant: 1 },
          { plant: "all" },
        ]));

      test("each layer of the forest has a reach and a density", async () => {
        const bare = { "tree-density": 0, "bush-density": 0, "grass-density": 0 };
        const near = { "tree-reach": 1, "bush-reach": 1, "grass-reach": 2 };
        await viewer.set({ view: "forest", ...bare, ...near });
        await assertEachChanges(viewer, [
          { "grass-density": 9 },
          { "grass-reach": 5 },
          { "bush-density": 3, "bush-reach": 3 },
          { "bush-reach": 6 },
          { "tree-density": 3 },
          { "tree-reach": 2 },
        ]);
        await assertAnimates(viewer, "fly");
      });
    },
  );

  test("packed normals light the crown as baked ones do", async () => {
    const pictures = [];
    for (const options of [
      ["--backfaces", "keep"],
      ["--pack", "wrapped"],
    ]) {
      const viewer = new Viewer();
      await viewer.open(browser, tree, options);
      await viewer.set({ compare: "after", shading: "normals", flip: false });
      pictures.push(await viewer.picture());
      await viewer.page.close();
    }
    assert.ok(changedPixels(pictures[0], pictures[1]).length < 20);
  });

  const markup = `</script><img src=x onerror=alert(1)><!--"'&amp;`;
  const oddTree = () =>
    editedTree("<i>oak.gltf", (json) => {
      for (const named of [...json.nodes, ...json.meshes, ...json.materials]) {
        named.name = markup + named.name;
      }
      json.images[1] = { uri: "gone.png" };
    });

  withPage("of a file with markup for names, and no leaf texture", oddTree, [], (viewer) => {
    test("names stay text", async () => {
      assert.match(await viewer.text("#title"), /<i>oak\.gltf/);
      assert.ok((await viewer.text("#notes")).includes(markup));
      assert.equal(await viewer.page.locator("img, i").count(), 0);
    });

    test("the cards are plain, and a note says why", async () => {
      assert.match(await viewer.text("#notes"), /gone\.png is missing/);
      const pixels = await foliagePixels(viewer);
      const green = new Set(pixelsWhere(await viewer.picture(), (r, g, b) => g > r && g > b));
      assert.ok(pixels.every((pixel) => green.has(pixel)));
    });
  });
});
