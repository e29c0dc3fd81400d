#!/usr/bin/env python3
"""Writes tree.veg, the sample that veg.toml describes: a tree at two LODs, in centimetres, Z up."""

import math
import random
import struct
from pathlib import Path

Vector = tuple[float, ...]


def along(start: Vector, step: Vector, times: float) -> Vector:
    return tuple(a + times * b for a, b in zip(start, step))


def cross(a: Vector, b: Vector) -> Vector:
    return tuple(a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3))


def unit(vector: Vector) -> Vector:
    return tuple(x / math.hypot(*vector) for x in vector)


class Buffers:
    def __init__(self) -> None:
        self.vertices: list[bytes] = []
        self.indices: list[int] = []

    def add_quad(self, corners: list[Vector], normal: Vector, tangent: Vector) -> None:
        self.indices += [len(self.vertices) + k for k in (0, 1, 2, 0, 2, 3)]
        for position, uv in zip(corners, [(0, 0), (1, 0), (1, 1), (0, 1)]):
            wind = round(position[2] * 64)
            self.vertices.append(
                struct.pack("<3f", *position)
                + struct.pack("<3hH", *(round(x * 32767) for x in normal), wind)
                + struct.pack("<4b", *(round(x * 127) for x in tangent), 127)
                + struct.pack("<2e", *uv)
            )

    def add_trunk(self, sides: int) -> None:
        angles = [math.tau * side / sides for side in range(sides)]
        ring = [(20 * math.cos(angle), 20 * math.sin(angle)) for angle in angles]
        for a, b in zip(ring, ring[1:] + ring[:1]):
            tangent = unit((b[0] - a[0], b[1] - a[1], 0))
            corners: list[Vector] = [(*a, 0), (*b, 0), (*b, 400), (*a, 400)]
            self.add_quad(corners, cross(tangent, (0, 0, 1)), tangent)

    def add_crown(self, cards: int, half_side: float) -> None:
        dice = random.Random(1)

        def direction() -> Vector:
            return unit(tuple(dice.random() - 0.5 for _ in range(3)))

        for _ in range(cards):
            centre = along((0, 0, 450), direction(), 80 + 120 * dice.random())
            normal = direction()
            right = unit(cross(normal, direction()))
            upward = cross(normal, right)
            corners = [
                along(along(centre, right, x * half_side), upward, y * half_side)
                for x, y in [(-1, -1), (1, -1), (1, 1), (-1, 1)]
            ]
            self.add_quad(corners, normal, right)


def main() -> None:
    buffers = Buffers()
    lod_table = []
    for sides, cards, half_side in [(8, 120, 30), (4, 40, 50)]:
        first = len(buffers.indices)
        buffers.add_trunk(sides)
        buffers.add_crown(cards, half_side)
        lod_table.append(struct.pack("<3I", first, 6 * sides, 6 * cards))
    counts = len(lod_table), len(buffers.vertices), len(buffers.indices)
    header = struct.pack("<4s4I", b"VEG!", 2, *counts)
    indices = struct.pack(f"<{len(buffers.indices)}H", *buffers.indices)
    Path(__file__).with_name("tree.veg").write_bytes(
        b"".join([header, *lod_table, *buffers.vertices, indices])
    )


if __name__ == "__main__":
    main()
