crumple_tests(stock_cars crumple_stock_cars crumple::bake)
add_dependencies(stock_cars_tests stock_cars)
