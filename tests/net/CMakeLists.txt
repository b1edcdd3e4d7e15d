crumple_tests(net crumple::net crumple_online)
add_dependencies(net_tests stock_cars)
