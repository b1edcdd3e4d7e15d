find_library(GLES_LIBRARY GLESv2 REQUIRED)

crumple_tests(sandbox crumple_sandbox ${GLES_LIBRARY})
add_dependencies(sandbox_tests crumple stock_cars)
