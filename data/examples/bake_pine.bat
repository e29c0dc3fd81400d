@echo off
rem A conifer with light shade between its tiers.
rem Usage: bake_pine.bat INPUT... (-o OUT ^| --in-place)
leafwrap bake %* --preset conifer --occlusion rgb --occlusion-strength 0.6
