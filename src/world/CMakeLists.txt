crumple_library(world
    PUBLIC crumple::lattice crumple::ground $<TARGET_NAME_IF_EXISTS:crumple_drive>)
