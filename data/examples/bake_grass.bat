@echo off
rem Tufts that are lit almost like the ground below them.
rem Usage: bake_grass.bat INPUT... (-o OUT ^| --in-place)
leafwrap bake %* --preset grass --up-bias 0.8
