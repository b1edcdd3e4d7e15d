crumple_tests(paint crumple::paint crumple::scene hwy::hwy)
add_dependencies(paint_tests stock_cars)
