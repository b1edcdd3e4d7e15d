crumple_library(dent PUBLIC crumple::core PRIVATE hwy::hwy)
crumple_compile_alone(kernel.cpp)
