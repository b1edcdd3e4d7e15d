crumple_tests(lattice crumple::lattice crumple::bake)
add_dependencies(lattice_tests stock_cars)
