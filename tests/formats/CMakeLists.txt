crumple_tests(formats crumple::formats)
