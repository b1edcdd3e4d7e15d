crumple_tests(swap crumple::scene)
add_dependencies(swap_tests stock_cars)
