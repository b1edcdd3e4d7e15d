crumple_tests(render crumple::render crumple::formats crumple::ground crumple::paint)
