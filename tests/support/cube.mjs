/** The attributes of a hard-edged cube from -1 to 1, with every other face's UVs mirrored. */
export function cube() {
  const attributes = { POSITION: [], NORMAL: [], TEXCOORD_0: [] };
  for (let face = 0; face < 6; ++face) {
    const sign = face < 3 ? 1 : -1;
    const turn = (vector) => vector.map((_, i) => vector[(i + face) % 3]);
    for (const corner of [0, 1, 3, 0, 3, 2]) {
      const [u, v] = [corner % 2, corner >> 1];
      attributes.POSITION.push(turn([sign * (2 * u - 1), 2 * v - 1, sign]));
      attributes.NORMAL.push(turn([0, 0, sign]));
      attributes.TEXCOORD_0.push(face % 2 === 0 ? [u, v] : [v, u]);
    }
  }
  return attributes;
}
