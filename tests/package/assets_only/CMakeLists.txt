cmake_minimum_required(VERSION 3.22)
project(assets_only LANGUAGES NONE)

find_package(leafwrap 0.1 REQUIRED COMPONENTS bake)
leafwrap_bake(plants ALL SOURCES ash_LOD0.glb ash_LOD1.glb OUTPUT_DIRECTORY baked FORMAT fbx)
