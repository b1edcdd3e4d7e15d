crumple_tests(derby crumple::scene)
add_dependencies(derby_tests crumple stock_cars)
