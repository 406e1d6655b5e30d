cmake_minimum_required(VERSION 3.25)
project(FirstProgram LANGUAGES CXX)

# Takes the engine from a checkout if -DPROVING_GROUND=path names one, and else from where it is installed.
if(PROVING_GROUND)
  include(FetchContent)
  FetchContent_Declare(ProvingGround SOURCE_DIR ${PROVING_GROUND}) # Or GIT_REPOSITORY and GIT_TAG.
  FetchContent_MakeAvailable(ProvingGround)
else()
  find_package(ProvingGround 0.1 REQUIRED)
endif()

add_executable(first-program main.cpp)
target_link_libraries(first-program PRIVATE ProvingGround::engine)
