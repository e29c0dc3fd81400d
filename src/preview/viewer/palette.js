// The colours that mean something, for both the picture and its legend.

/** @type {Record<string, string>} */
export const roleColors = {
  foliage: "#4fb34a",
  wood: "#b9783c",
  other: "#a9b0ba",
  billboard: "#4b94e6",
  collider: "#d659c4",
  excluded: "#ecc93f",
};

const levelColors = ["#f0f0e8", "#4b94e6", "#f0a030", "#d659c4", "#35c2a8", "#e25555"];

/** @param {number} lod */
export const levelColor = (lod) => levelColors[lod % levelColors.length];

export const proxyColors = { proxy: "#1c5fd6", "missed ray": "#ff9500", fault: "#f01c3c" };

/**
 * The sRGB components, from 0 to 1, of "#rrggbb".
 * @param {string} color
 */
export const components = (color) =>
  [1, 3, 5].map((start) => parseInt(color.slice(start, start + 2), 16) / 255);
