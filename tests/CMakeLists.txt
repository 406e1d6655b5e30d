find_package(GTest CONFIG REQUIRED)

# One program for each folder of tests. Each is compiled in a few large units, since GoogleTest's headers cost more
# than the tests themselves.
function(pg_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE GTest::gtest_main ${ARGN})
  target_compile_definitions(${folder}_tests PRIVATE PG_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  set_target_properties(${folder}_tests PROPERTIES UNITY_BUILD ON)
  pg_compile_options(${folder}_tests)
  target_compile_options(${folder}_tests PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O1>)
  string(COMPARE EQUAL ${folder} window alone) # They share the one mouse.
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${folder} TIMEOUT 300 RUN_SERIAL ${alone})
endfunction()

include(GoogleTest)
pg_tests(engine pg_engine pg_io hwy::hwy)

if(PG_BUILD_APP)
  pg_tests(app pg_cli PkgConfig::stb)
  # For compiling what "Copy as C++" writes.
  target_compile_definitions(app_tests PRIVATE PG_COMPILER="${CMAKE_CXX_COMPILER}" PG_ENGINE_DIR="${PROJECT_BINARY_DIR}/engine")
  # Beside the program, to find the same files.
  set_target_properties(app_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

  pg_tests(window pg_kit)
  target_compile_definitions(window_tests PRIVATE PG_PROGRAM="$<TARGET_FILE:proving-ground>")
  add_dependencies(window_tests proving-ground)
endif()
