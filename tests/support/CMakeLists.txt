file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(crumple_test_support STATIC ${sources})
target_include_directories(crumple_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(crumple_test_support PUBLIC crumple::model GTest::gtest)
set_source_files_properties(folders.cpp PROPERTIES
    COMPILE_DEFINITIONS "CRUMPLE_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";CRUMPLE_BUILD_DIR=\"${PROJECT_BINARY_DIR}\"")
