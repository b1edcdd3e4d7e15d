name: crumple-web
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
  - nodejs>=24 # runs TypeScript as it is
