# For the fetched libraries too.
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC stores AVX vectors on the stack as if it were aligned to 32 bytes, which on Windows it is not.
  add_compile_options(-Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
  # It keeps values in registers that its own copy of an inline function spares, though the linker may pick another copy.
  add_compile_options(-fno-ipa-ra)
endif()

# GCC spends up to a fifth of its time collecting garbage, and does not start until its heap is this large. Each of Ninja's jobs
# gets a third of its share of the memory, and at most 2 GB.
cmake_host_system_information(RESULT host QUERY TOTAL_PHYSICAL_MEMORY NUMBER_OF_LOGICAL_CORES)
list(POP_FRONT host host_megabytes host_cores)
math(EXPR gcc_heap_kilobytes "${host_megabytes} * 1024 / (${host_cores} + 2) / 3")
if(gcc_heap_kilobytes GREATER 2000000)
  set(gcc_heap_kilobytes 2000000)
endif()

# Language level and warnings for each of the project's own targets.
function(pg_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # A project that adds this one may define these for its whole build. They change no layout, so our own code can do without them.
  target_compile_options(${target} PRIVATE -UGLM_FORCE_EXPLICIT_CTOR -UGLM_FORCE_INTRINSICS)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8 /fp:precise /bigobj)
  else()
    # Fused multiply-add would round the vector and scalar forms of a test differently, and open cracks at edges.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow
                                             -Wfloat-conversion -Wno-missing-field-initializers)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 sees overlapping copies inside std::string's operator+ that are not there.
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(${target} PRIVATE --param=ggc-min-heapsize=${gcc_heap_kilobytes})
    target_compile_options(${target} PRIVATE -Wno-psabi) # Notes on what changed in GCC 4.6.
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR "${PG_WARNINGS_AS_ERRORS}")
endfunction()

# Gives the options that replace the release build's -O3 with `level`.
function(pg_level result level)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND level STREQUAL -Og)
    list(APPEND level -Wno-maybe-uninitialized) # At this level GCC warns about moving an empty std::optional.
  endif()
  list(TRANSFORM level REPLACE ".+" "$<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:\\0>")
  set(${result} ${level} PARENT_SCOPE)
endfunction()

function(pg_optimise target level)
  pg_level(options ${level})
  target_compile_options(${target} PRIVATE ${options})
endfunction()

# Declares a folder, and the folders whose headers it may include, with all that those may. Configuring fails if one of its
# files includes any other. One include root serves all folders, so the compiler alone would not notice.
function(pg_layer folder)
  set(allowed ${folder})
  foreach(dependency IN LISTS ARGN)
    get_property(inherited GLOBAL PROPERTY pg_layer_${dependency})
    list(APPEND allowed ${dependency} ${inherited})
  endforeach()
  list(REMOVE_DUPLICATES allowed)
  set_property(GLOBAL PROPERTY pg_layer_${folder} ${allowed})

  list(JOIN allowed "|" pattern)
  file(GLOB_RECURSE files ${PROJECT_SOURCE_DIR}/${folder}/*.[ch]pp)
  foreach(file IN LISTS files)
    file(STRINGS ${file} includes REGEX "^#include \"(engine|app)/")
    list(FILTER includes EXCLUDE REGEX "\"(${pattern})/")
    if(includes)
      message(SEND_ERROR "${file} includes a header from a folder that ${folder} may not use: ${includes}")
    endif()
  endforeach()
endfunction()

# A file whose name ends in _windows, _posix, _desktop or _web is only for that kind of platform.
if(EMSCRIPTEN)
  set(other_platforms windows|desktop)
elseif(WIN32)
  set(other_platforms posix|web)
else()
  set(other_platforms windows|web)
endif()

# Makes a static library of the given subfolders. Its source files are left in `sources`, for `pg_unit` to take.
function(pg_library target)
  list(TRANSFORM ARGN APPEND /*.[ch]pp OUTPUT_VARIABLE globs)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${globs})
  list(FILTER files EXCLUDE REGEX "_(${other_platforms})\\.cpp$")
  add_library(${target} STATIC ${files})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
  pg_compile_options(${target})
  list(FILTER files INCLUDE REGEX "\\.cpp$")
  set(sources ${files} PARENT_SCOPE)
endfunction()

# Takes the files that match `pattern` out of `sources`, and compiles them as one translation unit (a unity build). Each unit
# spends several seconds on the libraries' templates, however small it is. CMake's own unity builds cannot give each unit
# its own options.
#   LEVEL <flag>     In place of the target's optimisation level, in a release build.
#   OPTIONS <flags>  Further compiler options.
#   BATCH <count>    Once a unit has this many files, the next folder starts another.
function(pg_unit target pattern)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "LEVEL;BATCH" "OPTIONS")
  if(arg_LEVEL)
    pg_level(level ${arg_LEVEL})
    list(APPEND arg_OPTIONS ${level})
  endif()
  set(files ${sources})
  list(FILTER files INCLUDE REGEX ${pattern})
  list(FILTER sources EXCLUDE REGEX ${pattern})
  set(sources ${sources} PARENT_SCOPE)
  set_source_files_properties(${files} PROPERTIES HEADER_FILE_ONLY ON)

  set(units "")
  set(last_folder "")
  foreach(file IN LISTS files)
    string(REGEX MATCH "^(demos/[^/]+/|[^/]+)" folder ${file})
    if(NOT units OR (arg_BATCH AND count GREATER_EQUAL arg_BATCH AND NOT folder STREQUAL last_folder))
      string(REGEX REPLACE "\\.cpp$" "" unit ${file})
      string(MAKE_C_IDENTIFIER ${unit} unit)
      list(APPEND units ${unit})
      set(count 0)
    endif()
    string(APPEND text_of_${unit} "#include \"${CMAKE_CURRENT_SOURCE_DIR}/${file}\"\n")
    math(EXPR count "${count} + 1")
    set(last_folder ${folder})
  endforeach()

  foreach(unit IN LISTS units)
    set(path ${CMAKE_CURRENT_BINARY_DIR}/units/${unit}.cpp)
    file(CONFIGURE OUTPUT ${path} CONTENT "${text_of_${unit}}" @ONLY)
    target_sources(${target} PRIVATE ${path})
    if(arg_OPTIONS) # A precompiled header is valid only with the options that it was compiled with.
      set_source_files_properties(${path} PROPERTIES COMPILE_OPTIONS "${arg_OPTIONS}" SKIP_PRECOMPILE_HEADERS ON)
    endif()
  endforeach()
endfunction()

# Takes the arguments of target_precompile_headers. A build that is a few large units gains nothing from them.
function(pg_precompile target)
  if(NOT PG_UNITY_BATCH EQUAL 0)
    target_precompile_headers(${target} ${ARGN})
  endif()
endfunction()

# For a project that adds this one and defines glm's macros for its whole build. Those that change the layout of
# glm's types are passed on to `engine/geometry/detail/glm_settings.hpp`.
function(pg_follow_glm_settings target)
  get_directory_property(definitions COMPILE_DEFINITIONS)
  get_directory_property(options COMPILE_OPTIONS)
  get_target_property(of_glm glm::glm INTERFACE_COMPILE_DEFINITIONS)
  foreach(setting IN ITEMS QUAT_DATA_WXYZ CTOR_INIT)
    if("${definitions} ${options} ${of_glm} ${CMAKE_CXX_FLAGS}" MATCHES GLM_FORCE_${setting})
      target_compile_definitions(${target} PUBLIC PG_BUILT_WITH_${setting})
    endif()
  endforeach()
endfunction()
