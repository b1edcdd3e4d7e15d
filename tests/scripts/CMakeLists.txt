file(GLOB scripts CONFIGURE_DEPENDS *_test.sh)
foreach(script IN LISTS scripts)
    crumple_shell_tests(Scripts ${script})
endforeach()

set(stock_cars sedan hatchback pickup van)
list(TRANSFORM stock_cars REPLACE ".+" "${PROJECT_BINARY_DIR}/share/crumple/cars/\\0.glb")
add_test(NAME StockCars.PassTheValidator COMMAND ${PROJECT_SOURCE_DIR}/scripts/validate-gltf ${stock_cars})
set_tests_properties(StockCars.PassTheValidator PROPERTIES LABELS scripts SKIP_RETURN_CODE 77)
