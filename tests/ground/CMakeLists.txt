crumple_tests(ground crumple::ground)
