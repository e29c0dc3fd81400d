// A glTF or binary FBX file's meshes in one form: rows for each polygon corner, by glTF's names.
import { childrenNamed, field, readFbx } from "./fbx.mjs";
import { cross, dot, readGltf } from "./gltf.mjs";

export const isFbx = (file) => file.endsWith(".fbx");

/** A glTF primitive's attributes, or those of one of its morph targets. */
export function cornersOf({ json, read }, { attributes, indices }, holder = attributes) {
  const order = indices === undefined ? undefined : read(indices).flat();
  return Object.fromEntries(
    Object.entries(holder).map(([name, index]) => {
      const { normalized, componentType } = json.accessors[index];
      const scale = normalized ? { 5121: 255, 5123: 65535 }[componentType] : 1;
      const rows = read(index).map((row) => row.map((value) => value / scale));
      return [name, order?.map((vertex) => rows[vertex]) ?? rows];
    }),
  );
}

function fbxCorners(geometry) {
  const points = field(geometry, "PolygonVertexIndex").map((point) => (point < 0 ? ~point : point));
  const row = (values, width, i) => values.slice(width * i, width * (i + 1));
  const layers = (kind, name, width, indexName = `${name}Index`) =>
    childrenNamed(geometry, `LayerElement${kind}`).map((layer) => {
      const byCorner = field(layer, "MappingInformationType") === "ByPolygonVertex";
      const isDirect = field(layer, "ReferenceInformationType") === "Direct";
      const [values, index] = [field(layer, name), field(layer, indexName)];
      return points
        .map((point, corner) => (byCorner ? corner : point))
        .map((i) => row(values, width, isDirect ? i : index[i]));
    });

  const vertices = field(geometry, "Vertices");
  const [NORMAL] = layers("Normal", "Normals", 3);
  const [tangents] = layers("Tangent", "Tangents", 3);
  const [binormals] = layers("Binormal", "Binormals", 3);
  const sign = (i) => Math.sign(dot(cross(NORMAL[i], tangents[i]), binormals[i]));
  const numbered = (name, sets) => sets.map((rows, set) => [`${name}_${set}`, rows]);
  return {
    POSITION: points.map((point) => row(vertices, 3, point)),
    NORMAL,
    ...(tangents && { TANGENT: tangents.map((tangent, i) => [...tangent, sign(i)]) }),
    ...Object.fromEntries(numbered("TEXCOORD", layers("UV", "UV", 2))),
    ...Object.fromEntries(numbered("COLOR", layers("Color", "Colors", 4, "ColorIndex"))),
  };
}

/** The corners of the triangles in a fan over each polygon, three by three. */
function fbxFans(geometry) {
  let first = 0;
  return field(geometry, "PolygonVertexIndex").flatMap((point, corner) => {
    const triangle = corner >= first + 2 ? [first, corner - 1, corner] : [];
    first = point < 0 ? corner + 1 : first;
    return triangle;
  });
}

/**
 * `{ name, mesh, flipsV, corners }` for each FBX mesh or glTF primitive. `mesh` is an index.
 * FBX meshes also have `fans`.
 */
export function readMeshes(file) {
  if (isFbx(file)) {
    const objects = readFbx(file).find(({ name }) => name === "Objects");
    return childrenNamed(objects, "Geometry")
      .filter(({ values }) => values[2] === "Mesh")
      .map((geometry, mesh) => {
        const name = geometry.values[1].split("\0")[0];
        return {
          name,
          mesh,
          flipsV: false,
          corners: fbxCorners(geometry),
          fans: fbxFans(geometry),
        };
      });
  }
  const gltf = readGltf(file);
  return gltf.json.meshes.flatMap(({ name, primitives }, mesh) =>
    primitives.map((each) => ({ name, mesh, flipsV: true, corners: cornersOf(gltf, each) })),
  );
}
