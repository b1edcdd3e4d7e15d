crumple_library(lattice PUBLIC crumple::model PRIVATE hwy::hwy)
# Unrolls the short fixed loops over corners, axes and link directions. The sanitizers' build keeps its own level.
if(NOT CRUMPLE_SANITIZE)
    target_compile_options(crumple_lattice PRIVATE $<$<CONFIG:Release>:-O3>)
endif()
crumple_compile_alone(kernels.cpp link_kernel.cpp skin_kernel.cpp)
