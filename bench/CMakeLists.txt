# The peers are linked here and nowhere else.
find_package(fmt CONFIG REQUIRED)
find_package(Boost REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(peers REQUIRED IMPORTED_TARGET bullet fcl)
find_library(EMBREE_LIBRARY embree3 REQUIRED)

add_executable(bench main.cpp contest.cpp inputs.cpp embree.cpp bullet.cpp fcl.cpp boost.cpp being_right.cpp threads.cpp
               growth.cpp)
target_link_libraries(bench PRIVATE pg_engine pg_io fmt::fmt Boost::boost PkgConfig::peers ${EMBREE_LIBRARY})
target_compile_definitions(bench PRIVATE BOOST_ALLOW_DEPRECATED_HEADERS)
pg_compile_options(bench)
# Raised inside Bullet's inline code.
set_source_files_properties(bullet.cpp being_right.cpp
                            PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
