# Gives Recast::Detour, a peer in the tests and benchmarks. Debian's package has no CMake files of its own.
find_path(Detour_INCLUDE_DIR DetourNavMesh.h PATH_SUFFIXES recastnavigation)
find_library(Detour_LIBRARY Detour)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Detour REQUIRED_VARS Detour_LIBRARY Detour_INCLUDE_DIR)

if(Detour_FOUND AND NOT TARGET Recast::Detour)
  add_library(Recast::Detour UNKNOWN IMPORTED GLOBAL)
  set_target_properties(Recast::Detour PROPERTIES IMPORTED_LOCATION ${Detour_LIBRARY}
                                                  INTERFACE_INCLUDE_DIRECTORIES ${Detour_INCLUDE_DIR})
endif()
