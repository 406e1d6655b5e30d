find_package(GTest CONFIG REQUIRED)

# One program for each folder of tests. Each is compiled in a few large units, since GoogleTest's headers cost more
# than the tests themselves.
function(pg_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE GTest::gtest_main ${ARGN})
  target_compile_definitions(${folder}_tests PRIVATE PG_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  set_target_properties(${folder}_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 6)
  pg_compile_options(${folder}_tests)
  target_compile_options(${folder}_tests PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O1>)
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${folder} TIMEOUT 300)
endfunction()

include(GoogleTest)
pg_tests(engine pg_engine pg_io hwy::hwy)
