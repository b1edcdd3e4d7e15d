find_package(fmt REQUIRED)
find_package(meshoptimizer REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(crumple_stock_cars STATIC ${sources})
target_include_directories(crumple_stock_cars PUBLIC .)
target_link_libraries(crumple_stock_cars PUBLIC crumple::core PRIVATE meshoptimizer::meshoptimizer)

add_executable(make_stock_car main.cpp)
target_link_libraries(make_stock_car PRIVATE crumple_stock_cars crumple::formats fmt::fmt)

set(folder ${PROJECT_BINARY_DIR}/share/crumple/cars)
set(files)
foreach(name sedan hatchback pickup van)
    add_custom_command(OUTPUT ${folder}/${name}.glb
        COMMAND make_stock_car ${name} ${folder}
        DEPENDS make_stock_car
        COMMENT "Making the stock ${name}")
    list(APPEND files ${folder}/${name}.glb)
endforeach()
add_custom_target(stock_cars ALL DEPENDS ${files})
