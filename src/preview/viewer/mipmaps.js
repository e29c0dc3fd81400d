// Mipmaps of opacity that keep their coverage. Plain averaging takes thin leaves below the alpha
// test's cutoff, and a distant crown goes bare (Castaño, "Computing Alpha Mipmaps", 2010).

/** @typedef {{width: number, height: number, values: Uint8Array}} Plane */

/**
 * @param {Plane} plane
 * @returns {Plane}
 */
function halve({ width, height, values }) {
  const half = { width: Math.max(width >> 1, 1), height: Math.max(height >> 1, 1) };
  const right = width > 1 ? 1 : 0;
  const below = height > 1 ? width : 0;
  const means = new Uint8Array(half.width * half.height).map((_, index) => {
    const at = 2 * (Math.floor(index / half.width) * width + (index % half.width));
    const sum = values[at] + values[at + right] + values[at + below] + values[at + below + right];
    return (sum + 2) >> 2;
  });
  return { ...half, values: means };
}

/**
 * Scales a plane so that about the given share of it reaches the cutoff.
 * @param {Plane} plane
 * @param {number} share
 * @param {number} cutoff From 0 to 255.
 * @returns {Plane}
 */
function withCoverage(plane, share, cutoff) {
  const ascending = plane.values.slice().sort();
  const faintestKept = ascending[Math.round(ascending.length * (1 - share))] ?? 255;
  // Values are only raised: lowering them would eat holes in what is solid.
  const scale = Math.max(cutoff / Math.max(faintestKept, 1), 1);
  return { ...plane, values: plane.values.map((value) => Math.min(Math.ceil(value * scale), 255)) };
}

/**
 * Every level, from the given one down to one texel.
 * @param {Plane} base
 * @param {number} cutoff From 0 to 1.
 * @param {number} coverage The share of each level that is to reach the cutoff.
 */
export function alphaMipmaps(base, cutoff, coverage) {
  const levels = [base];
  while (levels[levels.length - 1].values.length > 1) {
    levels.push(halve(levels[levels.length - 1]));
  }
  return levels.map((plane) => withCoverage(plane, coverage, cutoff * 255));
}
