crumple_tests(model crumple::model)
