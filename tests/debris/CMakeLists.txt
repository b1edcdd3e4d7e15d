crumple_tests(debris crumple::scene)
add_dependencies(debris_tests stock_cars)
