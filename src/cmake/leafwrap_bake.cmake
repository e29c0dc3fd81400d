cmake_policy(VERSION 3.22)

# leafwrap_bake(<target> [ALL] [OUTLINE]
#               SOURCES <model>...
#               [BASE_DIRECTORY <dir>] [OUTPUT_DIRECTORY <dir>] [FORMAT <extension>]
#               [OPTIONS <flag>...] [OUTPUTS_VARIABLE <name>])
#
# Adds a target with one command for each model, so that the build tool spreads the work and repeats
# only what changed. OUTPUT_DIRECTORY (default: <target> in the current binary folder) mirrors the
# models' paths below BASE_DIRECTORY (default: the current source folder).
function(leafwrap_bake target)
  cmake_parse_arguments(PARSE_ARGV 1 arg
    "ALL;OUTLINE" "BASE_DIRECTORY;OUTPUT_DIRECTORY;FORMAT;OUTPUTS_VARIABLE" "SOURCES;OPTIONS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "leafwrap_bake: unknown arguments '${arg_UNPARSED_ARGUMENTS}'")
  endif()
  if(NOT DEFINED arg_SOURCES)
    message(FATAL_ERROR "leafwrap_bake: ${target} has no models; list them after SOURCES")
  endif()

  if(NOT DEFINED arg_BASE_DIRECTORY)
    set(arg_BASE_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  endif()
  if(NOT DEFINED arg_OUTPUT_DIRECTORY)
    set(arg_OUTPUT_DIRECTORY ${target})
  endif()
  cmake_path(ABSOLUTE_PATH arg_BASE_DIRECTORY NORMALIZE)
  cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIRECTORY BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
  set(verb bake)
  if(arg_OUTLINE)
    set(verb outline)
  endif()
  set(all "")
  if(arg_ALL)
    set(all ALL)
  endif()

  set(depfiles "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.depfiles")
  set(outputs "")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(IS_PREFIX arg_BASE_DIRECTORY "${source}" inside)
    if(NOT inside)
      message(FATAL_ERROR
        "leafwrap_bake: ${source} is outside ${arg_BASE_DIRECTORY}; set BASE_DIRECTORY")
    endif()
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${arg_BASE_DIRECTORY}" OUTPUT_VARIABLE name)
    if(DEFINED arg_FORMAT)
      cmake_path(REPLACE_EXTENSION name LAST_ONLY "${arg_FORMAT}")
    endif()
    cmake_path(APPEND arg_OUTPUT_DIRECTORY "${name}" OUTPUT_VARIABLE output)
    if(output IN_LIST outputs)
      message(FATAL_ERROR "leafwrap_bake: two models would both be ${output}; rename one")
    endif()
    list(APPEND outputs "${output}")

    # The build tool goes by dates, so the output must be written even if it would not change.
    add_custom_command(
      OUTPUT "${output}"
      COMMAND leafwrap::program ${verb} "${source}" -o "${output}"
              --depfile "${depfiles}/${name}.d" --force --quiet ${arg_OPTIONS}
      DEPENDS leafwrap::program "${source}"
      DEPFILE "${depfiles}/${name}.d"
      WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
      COMMENT "Baking ${name}"
      VERBATIM)
  endforeach()

  add_custom_target(${target} ${all} DEPENDS ${outputs})
  if(DEFINED arg_OUTPUTS_VARIABLE)
    set(${arg_OUTPUTS_VARIABLE} "${outputs}" PARENT_SCOPE)
  endif()
endfunction()
