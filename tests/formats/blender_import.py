#!/usr/bin/python3
"""Checks baked corpus files in Blender: blender_import.py LEAFWRAP [PATH_REGEX]

Each plant is baked with no options, and again with twins, a packed UV set and occlusion; other
models get outline normals. Blender must then show the original's objects, UV names and colours,
every twin, and the normals that the file holds. Those are read by the judge beside the corpus,
which shares no code with leafwrap. One Blender imports all files, by running this script again.
"""
import csv
import importlib
import os
import pickle
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Iterator, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import cKDTree

SHARED = Path(__file__).resolve().parents[3] / "shared"
TWINS = ["--backfaces", "duplicate"]
CHANNELS = ["--pack", "original", "--occlusion", "a", "--overwrite", "uv,color"]
# Blender stores a custom normal as two 16-bit angles in a frame that a sliver leaves undefined.
LARGEST_ANGLE = 1.0
SMALLEST_SHARE = 0.99

Floats = NDArray[np.float64]
# A mesh's "corners" (position and normal), "uvs" (names) and "colors" (mean RGBA by name).
Mesh = dict[str, Any]
# By object name. None where an object has no mesh.
Objects = dict[str, Mesh | None]


class Case(NamedTuple):
    row: dict[str, str]
    options: list[str]
    baked: Path


def rows_of(items: Any, attribute: str, width: int) -> NDArray[Any]:
    values = np.empty(len(items) * width, "i4" if width == 1 else "f4")
    items.foreach_get(attribute, values)
    return values.reshape(-1, width)


def describe(mesh: Any) -> Mesh:
    mesh.calc_normals_split()
    points = rows_of(mesh.vertices, "co", 3)[rows_of(mesh.loops, "vertex_index", 1)[:, 0]]
    return {"corners": np.hstack([points, rows_of(mesh.loops, "normal", 3)]),
            "uvs": [layer.name for layer in mesh.uv_layers],
            "colors": {layer.name: rows_of(layer.data, "color", 4).mean(0)
                       for layer in mesh.color_attributes}}


def import_in_blender(results: str, *paths: str) -> None:
    bpy = importlib.import_module("bpy")
    # Blender 3.4's glTF add-on predates NumPy 1.24.
    setattr(np, "bool", bool)
    readers = {".fbx": bpy.ops.import_scene.fbx, ".obj": bpy.ops.wm.obj_import,
               ".glb": bpy.ops.import_scene.gltf, ".gltf": bpy.ops.import_scene.gltf}
    found: dict[str, Objects] = {}
    for path in paths:
        data = bpy.data
        data.batch_remove([*data.objects, *data.meshes, *data.materials, *data.images])
        try:
            readers[Path(path).suffix.lower()](filepath=path)
        except (KeyError, RuntimeError):
            continue
        found[path] = {o.name: describe(o.data) if o.type == "MESH" else None for o in data.objects}
    Path(results).write_bytes(pickle.dumps(found))


def import_all(paths: set[Path], scratch: Path) -> dict[str, Objects]:
    """Leaves out the files that Blender cannot import."""
    results = scratch / "imported"
    # Debian's Blender takes its Python from the first one on PATH.
    subprocess.run(["blender", "-b", "--factory-startup", "--python-exit-code", "1", "-P", __file__,
                    "--", results, *sorted(paths)], check=True, capture_output=True,
                   env=os.environ | {"PATH": "/usr/bin:" + os.environ["PATH"]})
    found: dict[str, Objects] = pickle.loads(results.read_bytes())
    return found


def bake_all(leafwrap: str, row: dict[str, str], scratch: Path) -> Iterator[Case]:
    source = SHARED / "corpus" / row["path"]
    suffixes = [".glb", ".fbx"] if row["read"] == "convert" else [source.suffix]
    has_channels = source.suffix != ".obj"
    if row["foliage"]:
        commands = [["bake"], ["bake", *TWINS, *(CHANNELS if has_channels else [])]]
    else:
        commands = [["outline"]] if has_channels else []
    for suffix in suffixes:
        for options in commands:
            baked = Path(tempfile.mkdtemp(dir=scratch)) / (source.stem + suffix)
            subprocess.run([leafwrap, *options, "--quiet", source, "-o", baked], check=False)
            yield Case(row, options, baked)


def stored_corners(path: Path) -> Floats:
    """Each corner's position and normal, in the axes that Blender gives the mesh."""
    parts = importlib.import_module("corpus").parts(path)
    corners: Floats = np.vstack([np.hstack([p["POSITION"], p.get("NORMAL", 0 * p["POSITION"])])
                                 for p in parts])
    if path.suffix.startswith(".gl"):
        corners = corners[:, [0, 2, 1, 3, 5, 4]] * [1, -1, 1, 1, -1, 1]
    return corners


def shown_corners(objects: Objects) -> Floats:
    return np.vstack([mesh["corners"] for mesh in objects.values() if mesh])


def share_shown(stored: Floats, shown: Floats) -> float:
    """Of Blender's corners, those with the normal that the file has there."""
    weights = np.repeat([100 / np.ptp(stored[:, :3]), 1], 3)
    distance, _ = cKDTree(stored * weights).query(shown * weights)
    return float(np.mean(distance < np.radians(LARGEST_ANGLE)))


def mesh_faults(before: Mesh, after: Mesh, options: list[str]) -> Iterator[str]:
    plain = options == ["bake"]
    if before["uvs"] != (after["uvs"] if plain else after["uvs"][:len(before["uvs"])]):
        yield f"UV sets {before['uvs']} became {after['uvs']}"
    for name, mean in before["colors"].items():
        # Twins shift the mean.
        same_corners = len(after["corners"]) == len(before["corners"])
        kept = slice(3 if "--occlusion" in options else 4)
        if name not in after["colors"]:
            yield f"colours {name} are lost"
        elif same_corners and not np.allclose(mean[kept], after["colors"][name][kept], atol=1e-3):
            yield f"colours {name} changed"


def faults(case: Case, imported: dict[str, Objects]) -> Iterator[str]:
    source = SHARED / "corpus" / case.row["path"]
    before, after = imported.get(str(source)), imported.get(str(case.baked))
    if after is None or not case.baked.exists():
        yield "not imported"
        return
    meshes = [mesh for mesh in after.values() if mesh]
    if "--pack" in case.options and not any(len(m["uvs"]) > 2 and m["colors"] for m in meshes):
        yield "the new channels are missing"
    if before is not None:
        if before.keys() != after.keys():
            yield f"other objects: {sorted(before.keys() ^ after.keys())}"
        for name, mesh in before.items():
            if mesh and (baked := after.get(name)):
                yield from mesh_faults(mesh, baked, case.options)
    if case.row["read"] == "compressed" or case.options == ["outline"]:
        return
    stored, shown = stored_corners(case.baked), shown_corners(after)
    if (share := share_shown(stored, shown)) < SMALLEST_SHARE:
        yield f"only {share:.1%} of the normals are the file's"
    if before is not None:
        added = len(stored) - len(stored_corners(source))
        if len(shown) - len(shown_corners(before)) < SMALLEST_SHARE * added:
            yield "twins were dropped"


def main(leafwrap: str, pattern: str = "") -> int:
    sys.dont_write_bytecode = True
    sys.path.append(str(SHARED / "judge"))
    with open(SHARED / "corpus/labels.tsv", encoding="utf-8") as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t")
                if re.search(pattern, row["path"], re.IGNORECASE)]
    failed = skipped = 0
    with tempfile.TemporaryDirectory() as folder:
        cases = [case for row in rows for case in bake_all(leafwrap, row, Path(folder))]
        sources = {SHARED / "corpus" / row["path"] for row in rows}
        imported = import_all(sources | {case.baked for case in cases}, Path(folder))
        for case in cases:
            path = case.row["path"]
            if case.row["read"] != "convert" and str(SHARED / "corpus" / path) not in imported:
                skipped += 1
                print(f"{path}: skipped, since Blender cannot import the original")
            elif found := list(faults(case, imported)):
                failed += 1
                print(f"{path} to {case.baked.suffix}, {' '.join(case.options)}:", *found[:4],
                      sep="\n    ")
    print(f"{len(cases) - failed - skipped} passed, {failed} failed, {skipped} skipped")
    return 1 if failed or not cases else 0


if __name__ == "__main__":
    if "--" in sys.argv:
        import_in_blender(*sys.argv[sys.argv.index("--") + 1:])
    else:
        sys.exit(main(*sys.argv[1:]) if 2 <= len(sys.argv) <= 3 else __doc__)
