crumple_tests(core crumple::core)
