// What the Node tests share: the program, scratch folders, the corpus and a browser.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const program = path.resolve(root, process.env.LEAFWRAP ?? "build/release/leafwrap");

/** The folder of real files beside the checkout. */
export const corpus = path.resolve(root, "../shared/corpus");
/** Options for a test that reads the corpus: `test(name, needsCorpus, body)`. */
export const needsCorpus = { skip: !fs.existsSync(corpus) && "there is no corpus" };

/** Runs the program and gives its standard output. Throws, with its messages, if it fails. */
export function leafwrap(...args) {
  return execFileSync(program, args, { encoding: "utf8", stdio: "pipe", maxBuffer: Infinity });
}

/** A new empty folder, which is removed when the process ends. */
export function scratchFolder() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "leafwrap-test-"));
  process.on("exit", () => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Gives `bake(verb, input, name, ...flags)`, which writes `name` in a folder and gives its path. */
export function bakerIn(folder) {
  return (verb, input, name, ...flags) => {
    const output = path.join(folder, name);
    leafwrap(verb, input, "-o", output, ...flags);
    return output;
  };
}

/** The first on PATH. With none, Playwright looks for the one that it fetched. */
function findChromium() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return ["chromium", "google-chrome"]
    .flatMap((name) => folders.map((folder) => path.join(folder, name)))
    .find((file) => fs.existsSync(file));
}

/** Starts headless Chromium with software WebGL. The caller closes it. */
export async function launchChromium() {
  const { chromium } = await import("playwright-core");
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? findChromium(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
}
