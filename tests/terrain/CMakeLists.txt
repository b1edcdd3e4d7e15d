crumple_tests(terrain crumple::scene crumple::render)
target_sources(terrain_tests PRIVATE ../render/stage.cpp)
add_dependencies(terrain_tests stock_cars)
