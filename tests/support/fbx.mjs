// Just enough binary FBX for the Node tests, with no code in common with the program.
import fs from "node:fs";
import { inflateSync } from "node:zlib";

const numberTypes = {
  B: Uint8Array,
  C: Uint8Array,
  Y: Int16Array,
  I: Int32Array,
  L: BigInt64Array,
  F: Float32Array,
  D: Float64Array,
};

/** A file's top records, each as `{ name, values, children }`. */
export function readFbx(file) {
  const bytes = fs.readFileSync(file);
  const wordSize = bytes.readUInt32LE(23) >= 7500 ? 8 : 4;
  let at = 27;
  const take = (size) => bytes.subarray(at, (at += size));
  const integer = (size = 4) => take(size).readUInt32LE();
  const numbers = (type, data) => Array.from(new numberTypes[type](new Uint8Array(data).buffer));

  function value() {
    const type = take(1).toString();
    if (type === "S" || type === "R") {
      return take(integer()).toString("latin1");
    }
    if (type in numberTypes) {
      return numbers(type, take(numberTypes[type].BYTES_PER_ELEMENT))[0];
    }
    const [, isDeflated, size] = [integer(), integer(), integer()];
    return numbers(type.toUpperCase(), isDeflated ? inflateSync(take(size)) : take(size));
  }

  function records(limit) {
    const found = [];
    while (at < limit) {
      const [end, count] = [integer(wordSize), integer(wordSize), integer(wordSize)];
      const name = take(take(1)[0]).toString();
      if (end === 0) {
        break;
      }
      found.push({ name, values: Array.from({ length: count }, value), children: records(end) });
    }
    return found;
  }
  return records(bytes.length);
}

export const childrenNamed = (record, name) => record.children.filter((c) => c.name === name);

/** The first value of a record's first child of this name. */
export const field = (record, name) => childrenNamed(record, name)[0]?.values[0];
