# The peers are linked here and nowhere else.
pg_need(fmt fmt::fmt)
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
pg_need(Detour Recast::Detour MODULE)
find_package(Boost REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(peers REQUIRED IMPORTED_TARGET bullet fcl)
find_library(EMBREE_LIBRARY embree3 REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)
find_library(DETOUR_CROWD_LIBRARY DetourCrowd REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/jolt.cmake)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(NOT Jolt_FOUND)
  list(FILTER sources EXCLUDE REGEX "/(sweeps|convex|scene_frames)\\.cpp$")
endif()
add_executable(bench ${sources} peers/recast_mesh.cpp)
target_link_libraries(bench PRIVATE pg_engine pg_io pg_bake fmt::fmt Boost::boost PkgConfig::peers ${EMBREE_LIBRARY}
                                    ${RECAST_LIBRARY} ${DETOUR_CROWD_LIBRARY} Recast::Detour
                                    tinyobjloader::tinyobjloader)
target_compile_definitions(bench PRIVATE BOOST_ALLOW_DEPRECATED_HEADERS PG_HAS_JOLT=$<BOOL:${Jolt_FOUND}>)
pg_compile_options(bench)
# Raised inside Bullet's inline code.
set_source_files_properties(culling.cpp watertight.cpp
                            PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

if(Jolt_FOUND)
  # Shared, and binding to itself, so that its AVX2 copies of inline functions never stand in for the engine's.
  add_library(pg_jolt SHARED peers/jolt_pairs.cpp peers/jolt_world.cpp)
  target_include_directories(pg_jolt PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(pg_jolt PRIVATE Jolt::Jolt glm::glm)
  target_compile_definitions(pg_jolt PRIVATE PG_HAS_JOLT=1)
  target_link_options(pg_jolt PRIVATE -Wl,-Bsymbolic-functions)
  pg_compile_options(pg_jolt)
  target_link_libraries(bench PRIVATE pg_jolt)
endif()
