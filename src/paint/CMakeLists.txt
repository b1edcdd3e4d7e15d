crumple_library(paint PUBLIC crumple::model PRIVATE hwy::hwy)
crumple_compile_alone(press.cpp)
