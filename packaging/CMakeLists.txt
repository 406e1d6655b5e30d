# The manual, the desktop entry, and the packages that `cpack` makes of all that is installed.
set(doc_dir share/doc/proving-ground)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${doc_dir})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${doc_dir} RENAME copyright)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/recorders DESTINATION ${doc_dir})
install(DIRECTORY ${PROJECT_BINARY_DIR}/licences DESTINATION ${doc_dir} OPTIONAL)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/build/api DESTINATION ${doc_dir} OPTIONAL) # Made by scripts/api.
if(PG_BUILD_APP)
  install(FILES proving-ground.desktop DESTINATION share/applications)
  install(FILES proving-ground.svg DESTINATION share/icons/hicolor/scalable/apps)
endif()

set(CPACK_PACKAGE_NAME proving-ground)
set(CPACK_PACKAGE_CONTACT "The Proving Ground project")
set(CPACK_PACKAGE_DESCRIPTION "Live demos of picking, sweeps, culling, path search and perception, on a built-in
range or your own level, with the engine behind them as libraries for C++ and C.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_GENERATOR TGZ)
set(CPACK_SOURCE_GENERATOR "")
if(EXISTS /etc/debian_version)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# So that the package of a game that links the C library comes to depend on this one.
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# These are loaded at run time, so the linker's list does not have them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libgl1)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-droid-fallback | fonts-noto-cjk")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libglm-dev, libhwy-dev, libexpected-dev, libpng-dev, libtinyobjloader-dev, \
libtinygltf-dev, libdraco-dev, libmeshoptimizer-dev, libassimp-dev, libpugixml-dev")
include(CPack)
