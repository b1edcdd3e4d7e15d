find_library(EGL_LIBRARY EGL REQUIRED)
find_library(GLES_LIBRARY GLESv2 REQUIRED)
crumple_tests(dent crumple::scene crumple::render ${EGL_LIBRARY} ${GLES_LIBRARY})
add_dependencies(dent_tests stock_cars)
