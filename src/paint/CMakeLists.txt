crumple_library(paint PUBLIC crumple::model)
