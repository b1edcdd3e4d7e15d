name: crumple
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx_linux-64=14
  - cmake>=3.25
  - ninja
  - ccache
  - clang-tools=22
  - clang-22 # the built-in headers that clang-tidy needs
  - jolt-physics=5.5.0
  - libhwy=1.4
  - glm=1.0.3
  - meshoptimizer=1.0.1
  - draco=1.5.7
  - assimp=6.0.5
  - nlohmann_json=3.12
  - tomlplusplus=3.3
  - cli11=2.7
  - fmt=12
  - libpng
  - libjpeg-turbo=3
  - libwebp-base
  - sdl3=3.4
  - imgui=1.92.8
  - libgles-devel
  - libegl-devel
  - gtest=1.17
  - bullet-cpp=3.25 # for the example of another engine
