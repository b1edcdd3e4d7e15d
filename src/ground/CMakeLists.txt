crumple_library(ground PUBLIC crumple::core)
