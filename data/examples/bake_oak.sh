#!/bin/sh
# A broad, lumpy crown that darkens toward its middle.
# Usage: bake_oak.sh INPUT... (-o OUT | --in-place)
exec leafwrap bake "$@" --preset tree --noise 0.04 --occlusion rgb
