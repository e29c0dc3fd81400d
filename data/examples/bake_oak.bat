@echo off
rem A broad, lumpy crown that darkens toward its middle.
rem Usage: bake_oak.bat INPUT... (-o OUT ^| --in-place)
leafwrap bake %* --preset tree --noise 0.04 --occlusion rgb
