include(${PROJECT_SOURCE_DIR}/third_party/app.cmake)

# Without a window.
pg_library(draw PUBLIC pg_io pg_motion)
pg_library(kit PUBLIC pg_draw fmt::fmt nlohmann_json::nlohmann_json)
pg_library(system FOLDERS platform/system PUBLIC pg_kit)
pg_library(world PUBLIC pg_kit pg_perception)
pg_library(query PUBLIC pg_kit)
pg_library(demos PUBLIC pg_world pg_query)
pg_library(workbench PUBLIC pg_demos pg_system Threads::Threads)
pg_library(cli PUBLIC pg_workbench PRIVATE CLI11::CLI11)
target_compile_definitions(pg_cli PRIVATE PG_VERSION="${PROJECT_VERSION}")

# With one. Only the shell knows both halves.
pg_library(window FOLDERS platform/window PUBLIC pg_kit PRIVATE glfw)
target_compile_definitions(pg_window PRIVATE GLFW_INCLUDE_NONE)
pg_library(render PUBLIC pg_draw PRIVATE gl_loader)
pg_library(ui PUBLIC pg_window pg_system imgui_backends)
pg_library(shell PUBLIC pg_cli pg_ui pg_render)

# These libraries' headers cost more than their code, so each is compiled in a few large units. The hot loops are
# all in the engine, so -O2 loses nothing here.
foreach(target IN ITEMS pg_draw pg_kit pg_world pg_query pg_demos pg_workbench pg_cli pg_render pg_ui pg_shell)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
  target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O2>)
endforeach()

add_executable(proving-ground main.cpp)
target_link_libraries(proving-ground PRIVATE pg_shell)
pg_compile_options(proving-ground)
set_target_properties(proving-ground PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The program finds its files beside itself, as it does when installed.
file(GLOB_RECURSE data_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/assets/*
     ${PROJECT_SOURCE_DIR}/shaders/*)
foreach(file IN LISTS data_files)
  configure_file(${PROJECT_SOURCE_DIR}/${file} ${PROJECT_BINARY_DIR}/share/proving-ground/${file} COPYONLY)
endforeach()
if(PG_INSTALL)
  # Libraries outside the system's folders, such as conda's, are looked for where they were at build time.
  set_target_properties(proving-ground PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS proving-ground DESTINATION bin)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/assets ${PROJECT_SOURCE_DIR}/shaders DESTINATION share/proving-ground)
endif()
