"""Generates crowns of square cards, and saves them in each format that leafwrap patches."""

import json
import struct
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)

RAW_LAYOUT = """extensions = ["cards"]
[fields]
vertex_count = { offset = 0, type = "uint32" }
index_count = { offset = 4, type = "uint32" }
[vertices]
offset = 8
count = "vertex_count"
stride = 24
position = { offset = 0, type = "float32" }
normal = { offset = 12, type = "float32" }
[indices]
offset = "8 + vertex_count * 24"
count = "index_count"
type = "uint32"
"""


@dataclass
class Cards:
    """Four rows of each array for each card."""

    positions: Floats
    normals: Floats

    def __len__(self) -> int:
        return len(self.positions) // 4

    def uvs(self) -> Floats:
        return np.tile(SQUARE, (len(self), 1))

    def indices(self) -> NDArray[np.uint32]:
        return (4 * np.arange(len(self))[:, None] + [0, 1, 2, 0, 2, 3]).astype("<u4").ravel()

    def split(self, count: int) -> list["Cards"]:
        return list(map(Cards, np.split(self.positions, count), np.split(self.normals, count)))


def crown(triangles: int, seed: int = 1) -> Cards:
    """Nine lobes, about 10 m across, whose leaf area is the same at any triangle count."""
    random, cards = np.random.default_rng(seed), triangles // 2

    def unit(vectors: NDArray[Any]) -> NDArray[Any]:
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))

    def directions(count: int) -> NDArray[Any]:
        return unit(random.standard_normal((count, 3), np.float32))

    lobes = 2.5 * directions(9) + np.array([0, 8, 0], np.float32)
    depths = 2.5 * np.cbrt(random.random((cards, 1), np.float32))
    centres = lobes[np.arange(cards) * 9 // cards] + depths * directions(cards)
    normals = directions(cards)
    across = unit(np.cross(normals, directions(cards)))
    axes = np.stack([across, np.cross(normals, across)], 1) * (25 / (cards + 100) ** 0.5)
    corners = centres[:, None] + (SQUARE - 0.5) @ axes
    return Cards(corners.reshape(-1, 3).astype("<f4"), np.repeat(normals, 4, 0).astype("<f4"))


def save_glb(path: Path, meshes: list[Cards]) -> None:
    """One node for each mesh."""
    binary, views = bytearray(), []
    accessors: list[dict[str, Any]] = []

    def accessor(values: NDArray[Any], **more: Any) -> int:
        views.append({"buffer": 0, "byteOffset": len(binary), "byteLength": values.nbytes})
        binary.extend(values.tobytes())
        kind, component = (f"VEC{values.shape[1]}", 5126) if values.ndim > 1 else ("SCALAR", 5125)
        more |= {"bufferView": len(accessors), "count": len(values)}
        accessors.append(more | {"type": kind, "componentType": component})
        return len(accessors) - 1

    def primitive(cards: Cards) -> dict[str, Any]:
        points = cards.positions
        attributes = {
            "POSITION": accessor(points, min=points.min(0).tolist(), max=points.max(0).tolist()),
            "NORMAL": accessor(cards.normals),
            "TEXCOORD_0": accessor(cards.uvs()),
        }
        return {"attributes": attributes, "indices": accessor(cards.indices()), "material": 0}

    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": list(range(len(meshes)))}],
        "nodes": [{"name": f"leaves{i}", "mesh": i} for i in range(len(meshes))],
        "meshes": [{"primitives": [primitive(cards)]} for cards in meshes],
        "materials": [{"name": "leaves", "doubleSided": True, "alphaMode": "MASK"}],
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": len(binary)}],
    }
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    header = struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(binary), len(text), b"JSON")
    path.write_bytes(header + text + struct.pack("<I4s", len(binary), b"BIN") + binary)


def save_raw(path: Path, cards: Cards) -> None:
    """As RAW_LAYOUT describes."""
    counts = struct.pack("<II", 4 * len(cards), 6 * len(cards))
    vertices = np.hstack([cards.positions, cards.normals])
    path.write_bytes(counts + vertices.tobytes() + cards.indices().tobytes())


def save_obj(path: Path, cards: Cards) -> None:
    corners = np.repeat(cards.indices() + 1, 3).reshape(-1, 9)
    with path.open("w") as file:
        file.write("o leaves\n")
        for line, rows in (
            ("v %f %f %f\n", cards.positions),
            ("vt %f %f\n", cards.uvs()),
            ("vn %.4f %.4f %.4f\n", cards.normals),
            ("f" + " %d/%d/%d" * 3 + "\n", corners),
        ):
            for run in np.array_split(rows, 100):
                file.write(line * len(run) % tuple(run.ravel().tolist()))


Record = tuple[str, list[Any], list[Any]]


def fbx_property(value: Any) -> bytes:
    if isinstance(value, int):
        return struct.pack("<cq", b"L", value)
    if isinstance(value, str):
        return struct.pack("<cI", b"S", len(value)) + value.encode()
    code, stored = (b"d", "<f8") if value.dtype.kind == "f" else (b"i", "<i4")
    packed = zlib.compress(value.astype(stored).tobytes(), 1)
    return struct.pack("<cIII", code, value.size, 1, len(packed)) + packed


def fbx_records(records: list[Record], offset: int) -> bytes:
    """Sibling records that start at `offset`, and the null record that closes them."""
    content = b""
    for name, values, children in records:
        properties = b"".join(map(fbx_property, values))
        inner = offset + len(content) + 13 + len(name) + len(properties)
        nested = fbx_records(children, inner) if children else b""
        end = inner + len(nested)
        content += struct.pack("<IIIB", end, len(values), len(properties), len(name))
        content += name.encode() + properties + nested
    return content + bytes(13)


def save_fbx(path: Path, cards: Cards) -> None:
    """Binary FBX 7.4, with quads and compressed arrays."""

    def layer(kind: str, name: str, values: Floats) -> Record:
        mapping: Record = ("MappingInformationType", ["ByPolygonVertex"], [])
        reference: Record = ("ReferenceInformationType", ["Direct"], [])
        return (kind, [0], [mapping, reference, (name, [values], [])])

    polygons = np.arange(4 * len(cards))
    polygons[3::4] ^= -1
    layers = [
        layer("LayerElementNormal", "Normals", cards.normals),
        layer("LayerElementUV", "UV", cards.uvs()),
    ]
    listed: list[Record] = [
        ("LayerElement", [], [("Type", [kind], []), ("TypedIndex", [0], [])])
        for kind, _, _ in layers
    ]
    geometry: list[Record] = [
        ("Vertices", [cards.positions], []),
        ("PolygonVertexIndex", [polygons], []),
        *layers,
        ("Layer", [0], listed),
    ]
    objects: list[Record] = [
        ("Geometry", [1, "leaves\0\1Geometry", "Mesh"], geometry),
        ("Model", [2, "leaves\0\1Model", "Mesh"], [("Version", [232], [])]),
    ]
    links: list[Record] = [("C", ["OO", 2, 0], []), ("C", ["OO", 1, 2], [])]
    header = b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", 7400)
    records: list[Record] = [("Objects", [], objects), ("Connections", [], links)]
    path.write_bytes(header + fbx_records(records, len(header)))
