file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(crumple_online STATIC ${sources})
target_include_directories(crumple_online PUBLIC ..)
target_link_libraries(crumple_online PUBLIC crumple::net crumple::scene)
