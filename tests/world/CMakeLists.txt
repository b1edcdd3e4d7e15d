crumple_tests(world crumple::scene)
add_dependencies(world_tests stock_cars)
