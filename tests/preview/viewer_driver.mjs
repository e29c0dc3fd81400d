// Opens a preview page in a browser, works its controls and reads its picture.
import path from "node:path";
import { pathToFileURL } from "node:url";

import { leafwrap, scratchFolder } from "../support/node.mjs";

const folder = scratchFolder();
let pagesWritten = 0;

/** The picture is this many pixels wide and high, since WebGL runs in software. */
export const side = 208;

const viewport = { width: 900, height: 600 };

/** A frame may take seconds on a busy machine. */
const patience = 60_000;

export class Viewer {
  /** Errors, warnings, dialogs and requests: a sound page leaves this empty. */
  complaints = [];

  /** Previews an asset with bake's options, and waits for the first frame. */
  async open(browser, asset, options) {
    const file = path.join(folder, `${pagesWritten++}.html`);
    leafwrap("preview", asset, "-o", file, ...options);
    const url = pathToFileURL(file).href;
    this.page = await browser.newPage({ viewport });
    const { page, complaints } = this;
    page.setDefaultTimeout(patience);
    page.on("pageerror", (error) => complaints.push(`${error}`));
    page.on("dialog", (dialog) => complaints.push(`dialog: ${dialog.message()}`));
    page.on("request", (request) => request.url() === url || complaints.push(request.url()));
    page.on("console", (message) => {
      // The driver remarks on the tests' own reading of pixels.
      if (!message.text().includes("GPU stall due to ReadPixels")) {
        complaints.push(message.text());
      }
    });
    await page.addInitScript((size) => {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(`#stage { width: ${size}px; height: ${size}px; }`);
      document.adoptedStyleSheets = [sheet];
    }, side);
    await page.goto(url);
    await page.waitForSelector("#message", { state: "hidden" });
    await this.settle();
    this.firstState = await page.$$eval("input, select", (controls) =>
      controls.map(({ value, checked }) => ({ value, checked })),
    );
  }

  /** Puts the window, the controls and the current view's camera back as they were at first. */
  async reset() {
    await this.page.setViewportSize(viewport);
    await this.page.$$eval(
      "input, select",
      (controls, states) => {
        document.getElementById("reset").click();
        controls.forEach((control, index) => Object.assign(control, states[index]));
      },
      this.firstState,
    );
  }

  frames(count) {
    return this.page.evaluate(async (frames) => {
      for (let frame = 0; frame < frames; frame++) {
        await new Promise(requestAnimationFrame);
      }
    }, count);
  }

  async settle() {
    await this.page.waitForSelector("canvas[aria-busy=false]");
  }

  /** Sets controls all in one frame: a radio group by its name, and any other by its id. */
  async set(values) {
    await this.page.evaluate((entries) => {
      for (const [name, value] of entries) {
        const radio = document.querySelector(`[name="${name}"][value="${value}"]`);
        const control = radio ?? document.getElementById(name);
        if (control.disabled) {
          throw new Error(`${name} is disabled`);
        }
        if (radio || control.type === "checkbox") {
          control.checked = Boolean(radio) || value;
        } else {
          control.value = value;
        }
        control.dispatchEvent(new Event("input", { bubbles: true }));
      }
    }, Object.entries(values));
  }

  /** RGBA rows from the top, once the page is at rest. */
  async picture() {
    await this.settle();
    const text = await this.page.evaluate(() => {
      const canvas = document.querySelector("canvas");
      const copy = new OffscreenCanvas(canvas.width, canvas.height);
      const context = copy.getContext("2d", { willReadFrequently: true });
      context.drawImage(canvas, 0, 0);
      const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
      return btoa(Array.from(data, (value) => String.fromCharCode(value)).join(""));
    });
    return Buffer.from(text, "base64");
  }

  /** Drags from above the middle of an element by so many pixels. */
  async drag(selector, right, down, button = "left") {
    const { mouse } = this.page;
    const { x, y, width, height } = await this.page.locator(selector).boundingBox();
    await mouse.move(x + width / 2, y + height / 3);
    await mouse.down({ button });
    await mouse.move(x + width / 2 + right, y + height / 3 + down);
    await mouse.up({ button });
  }

  async roll(pixels) {
    await this.page.mouse.wheel(0, pixels);
    // The event arrives after the call returns.
    await this.frames(2);
  }

  /** Sends keys to the picture all in one frame. */
  async press(key, times = 1) {
    await this.page.locator("canvas").evaluate(
      (canvas, [name, count]) => {
        for (let time = 0; time < count; time++) {
          canvas.dispatchEvent(new KeyboardEvent("keydown", { key: name }));
        }
      },
      [key, times],
    );
  }

  text(selector) {
    return this.page.textContent(selector);
  }
}

const everyPixel = Array.from({ length: side * side }, (_, pixel) => pixel);

/** The pixels for which `wanted(red, green, blue)` holds. */
export const pixelsWhere = (picture, wanted) =>
  everyPixel.filter((pixel) => wanted(...picture.subarray(4 * pixel, 4 * pixel + 3)));

/** The pixels that differ by more than rounding. */
export const changedPixels = (a, b) =>
  everyPixel.filter((pixel) =>
    [0, 1, 2].some((channel) => Math.abs(a[4 * pixel + channel] - b[4 * pixel + channel]) > 2),
  );

/** The mean luma of some pixels, or of all. */
export function brightness(picture, pixels = everyPixel) {
  const luma = (at) => 0.2126 * picture[at] + 0.7152 * picture[at + 1] + 0.0722 * picture[at + 2];
  return pixels.reduce((sum, pixel) => sum + luma(4 * pixel), 0) / pixels.length;
}
