crumple_library(world PUBLIC crumple::lattice crumple::ground crumple::drive)
foreach(mechanism debris dent paint parts)
    target_link_libraries(crumple_world PUBLIC $<TARGET_NAME_IF_EXISTS:crumple_${mechanism}>)
endforeach()
