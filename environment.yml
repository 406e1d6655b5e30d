# The compiler and libraries from conda-forge, for systems that the scripts do not know. See docs/installing.md.
name: proving-ground
channels:
  - conda-forge
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake >=3.25
  - ninja
  # The engine
  - glm
  - libhwy
  # Its file readers
  - assimp
  - cpp-expected
  - draco
  - fast_float
  - libpng
  - pugixml
  - tinyobjloader
  - utfcpp
  - zlib
  # The program
  - cli11
  - fmt
  - glad
  - glfw
  - imgui
  - libvulkan-headers # Unused, but imgui's CMake package is not found without them.
  - libwebp-base
  - nlohmann_json
  # The tests
  - gtest
  - qhull
