#!/bin/sh
# Tufts that are lit almost like the ground below them.
# Usage: bake_grass.sh INPUT... (-o OUT | --in-place)
exec leafwrap bake "$@" --preset grass --up-bias 0.8
