crumple_tests(cost crumple::scene)
add_dependencies(cost_tests stock_cars)
crumple_compile_alone(allocations.cpp)
