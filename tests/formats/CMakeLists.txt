# The fuzzers start from these too.
add_library(crumple_model_fixtures STATIC fixtures/encoded.cpp fixtures/written.cpp)
target_include_directories(crumple_model_fixtures PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(crumple_model_fixtures PUBLIC crumple::formats crumple_test_support assimp::assimp draco::draco
                      libjpeg-turbo::turbojpeg meshoptimizer::meshoptimizer WebP::webp)

crumple_tests(formats crumple_model_fixtures)
