crumple_tests(sound crumple_sound crumple::scene)
add_dependencies(sound_tests stock_cars)
