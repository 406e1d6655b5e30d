include(${PROJECT_SOURCE_DIR}/third_party/engine.cmake)

pg_library(geometry FOLDERS geometry trace PUBLIC glm::glm)
pg_library(motion PUBLIC pg_geometry)
pg_library(spatial PUBLIC pg_geometry PRIVATE hwy::hwy)
# Highway includes each of these once for every instruction set, so they cannot share a unit.
set_source_files_properties(
  spatial/box_tree_pairs.cpp spatial/box_tree_search.cpp spatial/mesh_tree_rays.cpp spatial/mesh_tree_search.cpp
  spatial/sweep_and_prune_kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
pg_library(collision PUBLIC pg_spatial PRIVATE Threads::Threads)
pg_library(navigation PUBLIC pg_collision)
pg_library(perception PUBLIC pg_collision)
add_library(pg_engine INTERFACE)
target_link_libraries(pg_engine INTERFACE pg_navigation pg_perception pg_motion)
pg_publish(engine geometry motion spatial collision navigation perception engine)

if(tl-expected_FOUND AND tinyobjloader_FOUND AND PNG_FOUND)
  pg_library(io PUBLIC pg_navigation tl::expected PRIVATE tinyobjloader::tinyobjloader PNG::PNG)
  pg_publish(io io)
endif()
