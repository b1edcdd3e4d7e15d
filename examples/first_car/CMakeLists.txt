add_executable(example_first_car main.cpp)
target_link_libraries(example_first_car PRIVATE crumple::runtime crumple::jolt crumple::baker)
