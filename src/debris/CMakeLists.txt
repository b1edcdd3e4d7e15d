crumple_library(debris PUBLIC crumple::core)
