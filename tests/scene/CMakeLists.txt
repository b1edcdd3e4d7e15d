crumple_tests(scene crumple::scene)
add_dependencies(scene_tests stock_cars)
