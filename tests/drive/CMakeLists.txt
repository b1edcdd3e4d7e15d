crumple_tests(drive crumple::drive crumple::formats crumple::ground)
