find_package(fmt REQUIRED)
find_package(SDL3 REQUIRED)
find_package(Threads REQUIRED)
# imgui's own CMake package asks for Vulkan and SDL2.
find_library(IMGUI_LIBRARY imgui REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(crumple_sandbox STATIC ${sources})
target_include_directories(crumple_sandbox PUBLIC .)
# SDL3 goes first: imgui may bring SDL2, whose functions have the same names.
target_link_libraries(crumple_sandbox PUBLIC crumple_online crumple_sound crumple::scene crumple::render crumple::bake crumple::formats SDL3::SDL3
    PRIVATE ${IMGUI_LIBRARY} fmt::fmt Threads::Threads)

file(GLOB scenes CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/scenes/*)
set(copies)
foreach(scene IN LISTS scenes)
    set(copy ${PROJECT_BINARY_DIR}/share/crumple/${scene})
    add_custom_command(OUTPUT ${copy}
        COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/${scene} ${copy}
        DEPENDS ${PROJECT_SOURCE_DIR}/${scene}
        COMMENT "Copying ${scene}")
    list(APPEND copies ${copy})
endforeach()
add_custom_target(stock_scenes DEPENDS ${copies})
add_dependencies(crumple_sandbox stock_scenes)
