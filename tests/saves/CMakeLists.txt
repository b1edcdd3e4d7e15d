crumple_tests(saves crumple::scene)
add_dependencies(saves_tests stock_cars)
