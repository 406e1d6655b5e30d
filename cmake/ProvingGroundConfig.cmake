# find_package(ProvingGround) gives ProvingGround::engine. With COMPONENTS io it gives ProvingGround::io as well.
include(CMakeFindDependencyMacro)

find_dependency(glm CONFIG)
find_dependency(hwy CONFIG)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/engine.cmake")

foreach(_pg_component IN LISTS ProvingGround_FIND_COMPONENTS)
  if(_pg_component STREQUAL "io")
    find_dependency(tl-expected CONFIG)
    find_dependency(tinyobjloader CONFIG)
    find_dependency(PNG)
    include("${CMAKE_CURRENT_LIST_DIR}/io.cmake")
  elseif(NOT _pg_component STREQUAL "engine")
    set(ProvingGround_FOUND FALSE)
    set(ProvingGround_NOT_FOUND_MESSAGE "There is no component '${_pg_component}'; the components are engine and io.")
  endif()
endforeach()
