crumple_tests(parts crumple::scene)
add_dependencies(parts_tests stock_cars)
