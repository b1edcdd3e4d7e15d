crumple_tests(garage crumple::scene)
add_dependencies(garage_tests stock_cars)
