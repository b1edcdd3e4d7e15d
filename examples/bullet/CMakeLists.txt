find_package(Bullet QUIET MODULE)
if(NOT BULLET_FOUND)
    message(STATUS "Bullet was not found, so its example is left out")
    return()
endif()

add_library(example_bullet_host STATIC bullet_host.cpp leaves.cpp queries.cpp shapes.cpp)
target_include_directories(example_bullet_host SYSTEM PUBLIC ${BULLET_INCLUDE_DIRS})
target_link_libraries(example_bullet_host PUBLIC crumple::runtime ${BULLET_LIBRARIES})

add_executable(example_bullet main.cpp)
target_link_libraries(example_bullet PRIVATE example_bullet_host)
