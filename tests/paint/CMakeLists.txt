crumple_tests(paint crumple::paint crumple::scene)
add_dependencies(paint_tests stock_cars)
