# Joins the viewer's HTML, CSS, shaders and JavaScript into one page, and writes it as C++.
#   cmake -DVIEWER=FOLDER -DSNIPPET=FILE.glsl -DOUTPUT=FILE.cpp -P embed_viewer.cmake
cmake_minimum_required(VERSION 3.22)

# Appends a module to `script`, after those that it imports. Each keeps a scope of its own.
# Only `import { names } from "./file.js"` and `export` before a declaration are understood.
function(add_module name)
  if(name IN_LIST modules)
    return()
  endif()
  list(APPEND modules ${name})
  file(READ ${VIEWER}/${name} text)
  string(PREPEND text "\n")

  set(import "\nimport ({[^}]*}) from \"\\./([^\"]+)\"")
  string(REGEX MATCHALL "${import}" imports "${text}")
  foreach(statement IN LISTS imports)
    string(REGEX REPLACE "${import}" "\\2" imported "${statement}")
    add_module(${imported})
  endforeach()
  string(REGEX REPLACE "${import}" "\nconst \\1 = modules[\"\\2\"]" text "${text}")

  set(export "\nexport ((async function|function|class|const) ([A-Za-z0-9_]+))")
  string(REGEX MATCHALL "${export}" exports "${text}")
  list(TRANSFORM exports REPLACE "${export}" "\\3")
  list(JOIN exports ", " exports)
  string(REGEX REPLACE "${export}" "\n\\1" text "${text}")
  if(text MATCHES "\n(import|export) ")
    message(FATAL_ERROR "${name} has an ${CMAKE_MATCH_1} of a form that cannot be embedded")
  endif()

  string(APPEND script "modules[\"${name}\"] = (() => {${text}return { ${exports} };\n})();\n")
  set(script "${script}" PARENT_SCOPE)
  set(modules ${modules} PARENT_SCOPE)
endfunction()

# Bytes rather than a string literal, whose length some compilers limit.
function(append_view name hex)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND code "const unsigned char ${name}_bytes[] = {${bytes}};\n"
    "std::string_view ${name}() {\n"
    "    return {reinterpret_cast<const char*>(${name}_bytes), sizeof ${name}_bytes};\n}\n")
  set(code "${code}" PARENT_SCOPE)
endfunction()

set(modules "")
set(script "const modules = {};\n")
add_module(main.js)
string(SHA256 script_hash "${script}")

file(GLOB shader_files ${VIEWER}/shaders/*)
foreach(file IN LISTS SNIPPET shader_files)
  cmake_path(GET file FILENAME name)
  file(READ ${file} text)
  string(APPEND shaders "<script type=\"x-shader/glsl\" id=\"${name}\">\n${text}</script>\n")
endforeach()

file(GLOB style_files ${VIEWER}/*.css)
foreach(file IN LISTS style_files)
  file(READ ${file} text)
  string(APPEND style "${text}")
endforeach()

file(READ ${VIEWER}/page.html page)
string(REPLACE "<!-- style -->" "<style>\n${style}</style>" page "${page}")
string(REPLACE "<!-- scripts -->" "${shaders}<script type=\"module\">${script}</script>"
  page "${page}")

string(HEX "${page}" page_hex)
append_view(viewer_html ${page_hex})
append_view(viewer_script_hash ${script_hash})
file(WRITE ${OUTPUT} "#include <string_view>\nnamespace leafwrap::page {\n${code}}\n")
