crumple_tests(sweep crumple::scene)
add_dependencies(sweep_tests crumple stock_cars)
