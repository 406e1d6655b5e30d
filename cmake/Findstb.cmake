# Gives stb::image, which is only a header. stb has no CMake files.
find_path(stb_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(stb REQUIRED_VARS stb_INCLUDE_DIR)

if(stb_FOUND AND NOT TARGET stb::image)
  add_library(stb::image INTERFACE IMPORTED GLOBAL)
  set_target_properties(stb::image PROPERTIES INTERFACE_INCLUDE_DIRECTORIES ${stb_INCLUDE_DIR})
endif()
