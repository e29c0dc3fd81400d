#!/usr/bin/python3
"""Prints the figures of docs/performance.md: bench.py [SECTION ...] [--largest TRIANGLES]"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np

import models

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = ROOT / "build/release/leafwrap"
SHARED = ROOT.parent / "shared"
SIZES = (10_000, 1_000_000, 10_000_000)

Command = list[str | Path]

# Each case's arguments, run in a folder that holds the inputs.
CASES = {
    "bake, GLB": "bake in.glb -o out",
    "bake, GLB to glTF": "bake in.glb -o out/in.gltf",
    "bake, FBX": "bake in.fbx -o out",
    "bake, OBJ": "bake in.obj -o out",
    "bake, raw layout": "bake in.cards --layout cards.toml -o out",
    "bake, OBJ to GLB through Assimp": "bake in.obj -o out/in.glb",
    "outline": "outline in.glb -o out",
    "inspect": "inspect in.glb",
    "check": "check baked.glb",
    "preview, sheet": "preview in.glb -o out/in.png",
    "preview, page": "preview in.glb -o out/in.html",
    "--proxy FILE": "bake in.glb -o out --proxy proxy.glb",
} | {
    flags: f"bake in.glb -o out {flags}"
    for flags in (
        *(f"--proxy {proxy}" for proxy in ("ellipsoid", "sphere", "dome", "volume")),
        *(f"--transfer {transfer}" for transfer in ("triangle", "vertex")),
        "--pack smooth",
        "--occlusion rgb",
    )
}


def measure(command: Command, folder: Path, fresh: bool = True) -> str:
    """Time and peak memory of the quickest of up to five whole runs that write to `out`."""
    runs: list[tuple[float, int]] = []
    while len(runs) < 5 and sum(seconds for seconds, _ in runs) < 2:
        if fresh:
            shutil.rmtree(folder / "out", ignore_errors=True)
        start = time.perf_counter()
        # A child's own peak would count this process's memory too; GNU time's does not.
        run = subprocess.run(["time", "-f", "\n%M", *command], cwd=folder, capture_output=True)
        if run.returncode:
            print(*command, run.stderr.decode(), file=sys.stderr)
            return "failed"
        runs.append((time.perf_counter() - start, int(run.stderr.split()[-1])))
    seconds, kib = min(runs)
    return f"{seconds:.{3 if seconds < 1 else 1}f} s, {kib // 1024} MiB"


def print_table(heading: Iterable[str], rows: dict[str, list[str]]) -> None:
    columns = list(heading)
    for cells in (columns, ["---"] * len(columns), *([name, *rows[name]] for name in rows)):
        print("|", " | ".join(cells), "|")
    print(flush=True)


def scale(folder: Path, sizes: list[int]) -> None:
    rows: dict[str, list[str]] = {name: [] for name in ("copying the GLB", *CASES)}
    for size in sizes:
        cards = models.crown(size)
        models.save_glb(folder / "in.glb", [cards])
        models.save_fbx(folder / "in.fbx", cards)
        models.save_obj(folder / "in.obj", cards)
        models.save_raw(folder / "in.cards", cards)
        (folder / "cards.toml").write_text(models.RAW_LAYOUT)
        prepare = "bake in.glb -o baked.glb --export-proxy proxy.glb --quiet"
        subprocess.run([PROGRAM, *prepare.split()], cwd=folder, check=True)
        for name, arguments in CASES.items():
            rows[name].append(measure([PROGRAM, *arguments.split()], folder))
        rows["copying the GLB"].append(measure(["cp", "in.glb", "copy.glb"], folder))
    print_table(["triangles", *(f"{size:,}" for size in sizes)], rows)


def with_huge_card(size: int) -> list[models.Cards]:
    cards = models.crown(size)
    cards.positions[:4] = [[-50, 8, -50], [-50, 8, 50], [50, 8, 50], [50, 8, -50]]
    return [cards]


def coincident(size: int) -> list[models.Cards]:
    cards = models.crown(size)
    cards.positions[:] = 1
    return [cards]


def many_nodes(size: int) -> list[models.Cards]:
    return models.crown(size).split(size // 100)


def forest(size: int) -> list[models.Cards]:
    """Plants of 200 triangles, 30 m apart."""
    plants = [models.crown(200, seed) for seed in range(size // 200)]
    for place, plant in enumerate(plants):
        plant.positions += np.array([place % 100, 0, place // 100], np.float32) * 30
    return plants


def shapes(folder: Path, sizes: list[int]) -> None:
    makers: dict[str, Callable[[int], list[models.Cards]]] = {
        "one huge card among small ones": with_huge_card,
        "all points coincident": coincident,
        "one crown, a node for each 100 triangles": many_nodes,
        "a plant for each 200 triangles": forest,
    }
    rows: dict[str, list[str]] = {name: [] for name in makers}
    for name, make in makers.items():
        for size in sizes:
            models.save_glb(folder / "in.glb", make(size))
            arguments = "bake in.glb -o out --foliage leaves*"
            rows[name].append(measure([PROGRAM, *arguments.split()], folder))
    print_table(["triangles", *(f"{size:,}" for size in sizes)], rows)


def batch(folder: Path, _sizes: list[int]) -> None:
    rows: dict[str, list[str]] = {"first run": [], "nothing changed": []}
    counts = (100, 1000)
    (folder / "art").mkdir()
    for count in counts:
        for seed in range(count):
            models.save_glb(folder / f"art/{seed}.glb", [models.crown(14_000, seed)])
        command: Command = [PROGRAM, "bake", "art", "-o", "out"]
        rows["first run"].append(measure(command, folder))
        rows["nothing changed"].append(measure(command, folder, fresh=False))
    print_table(["trees of 14,000 triangles", *(f"{count:,}" for count in counts)], rows)


def sample(folder: Path, _sizes: list[int]) -> None:
    shutil.copy(ROOT / "data/tree.glb", folder)
    cases = ("bake -o out", "bake -o out --occlusion rgb", "preview -o out/tree.png")
    rows = {case: [measure([PROGRAM, *case.split(), "tree.glb"], folder)] for case in cases}
    print_table(["data/tree.glb", "whole run"], rows)


def beside_blender(script: Path) -> Callable[[Path, list[int]], None]:
    def section(_folder: Path, _sizes: list[int]) -> None:
        if not SHARED.is_dir():
            print(f"skipped: there is no {SHARED}\n")
            return
        # Debian's Blender takes its Python from the first one on PATH.
        search = {"PATH": "/usr/bin:" + os.environ["PATH"], "PYTHONPATH": str(SHARED / "judge")}
        subprocess.run([sys.executable, "-B", script, PROGRAM], env=os.environ | search)
        print(flush=True)

    return section


def main() -> None:
    sections = {
        "blender": beside_blender(SHARED / "judge/speed.py"),
        "look": beside_blender(Path(__file__).with_name("look_scores.py")),
    } | {section.__name__: section for section in (sample, batch, shapes, scale)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(sections))
    parser.add_argument("--largest", type=int, default=SIZES[-1], help="skip larger inputs")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(sections):
        parser.error(f"no section {unknown.pop()}; use {', '.join(sections)}")
    for name in arguments.sections or sections:
        print(f"## {name}\n", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            sections[name](Path(folder), [size for size in SIZES if size <= arguments.largest])


if __name__ == "__main__":
    main()
