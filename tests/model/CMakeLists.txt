crumple_tests(model crumple::model)
target_compile_definitions(model_tests PRIVATE CRUMPLE_VERSION_1_CAR="${CMAKE_CURRENT_SOURCE_DIR}/version_1.crumple")
