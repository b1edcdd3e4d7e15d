crumple_library(drive PUBLIC crumple::model)
