#!/bin/sh
# A conifer with light shade between its tiers.
# Usage: bake_pine.sh INPUT... (-o OUT | --in-place)
exec leafwrap bake "$@" --preset conifer --occlusion rgb --occlusion-strength 0.6
