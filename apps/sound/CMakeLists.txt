find_package(OpenAL CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(crumple_sound STATIC ${sources})
target_include_directories(crumple_sound PUBLIC ..)
target_link_libraries(crumple_sound PUBLIC crumple::world PRIVATE OpenAL::OpenAL)
