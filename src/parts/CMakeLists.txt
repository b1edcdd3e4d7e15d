crumple_library(parts PUBLIC crumple::lattice)
