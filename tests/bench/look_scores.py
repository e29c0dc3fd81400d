"""Scores leafwrap's fields and Blender's recipes against traced light: look_scores.py LEAFWRAP

The scorer, the recipes and the trees are in ../shared; bench.py puts the scorer on the path.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import look
import numpy as np

SHARED = Path(look.__file__).parents[1]
TREES = sorted((SHARED / "corpus/ez-tree").glob("*.glb"))
BLENDER = ["blender", "-b", "--factory-startup", "-P", str(SHARED / "peers/blender_wrap.py"), "--"]
RECIPES = {
    "radial": "Normal Edit, radial",
    "hull": "Data Transfer from a hull",
    "blob": "Data Transfer from a voxel blob",
}
FLAGS = ("", " --transfer triangle", " --proxy volume", " --proxy ellipsoid")


def print_row(name: str, folder: Path) -> None:
    error, seam = np.mean([look.score(tree, folder / tree.name) for tree in TREES], 0)
    print(f"| {name} | {error:.1f} | {seam:.1f} |", flush=True)


def main(program: str, out: Path) -> None:
    print("| normals | error | seam |\n| --- | --- | --- |")
    print_row("the cards' own", TREES[0].parent)
    for recipe, name in RECIPES.items():
        subprocess.run([*BLENDER, recipe, out, *TREES], check=True, capture_output=True)
        print_row(f"Blender: {name}", out)
    for flags in (f"--preset tree{more}" for more in FLAGS):
        subprocess.run([program, "bake", *TREES, "-o", out, "--quiet", *flags.split()], check=True)
        print_row(f"`leafwrap bake {flags}`", out)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(scratch))
