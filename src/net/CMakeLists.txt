crumple_library(net PUBLIC crumple::world)
