crumple_library(model PUBLIC crumple::core)
