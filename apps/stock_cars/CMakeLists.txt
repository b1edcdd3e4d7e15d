find_package(fmt REQUIRED)
find_package(meshoptimizer REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp body/*.cpp designs/*.cpp fittings/*.cpp geometry/*.cpp)
add_library(crumple_stock_cars STATIC ${sources})
target_include_directories(crumple_stock_cars PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(crumple_stock_cars PUBLIC crumple::core PRIVATE crumple::formats meshoptimizer::meshoptimizer)

add_executable(make_stock_car programs/make_stock_car.cpp)
target_link_libraries(make_stock_car PRIVATE crumple_stock_cars crumple::formats fmt::fmt)
add_executable(bake_stock_car programs/bake_stock_car.cpp)
target_link_libraries(bake_stock_car PRIVATE crumple::bake)

set(folder ${PROJECT_BINARY_DIR}/share/crumple/cars)
set(files)
foreach(name sedan hatchback pickup van)
    add_custom_command(OUTPUT ${folder}/${name}.glb
        COMMAND make_stock_car ${name} ${folder}
        DEPENDS make_stock_car
        COMMENT "Making the stock ${name}")
    add_custom_command(OUTPUT ${folder}/${name}.crumple
        COMMAND bake_stock_car ${folder}/${name}.glb ${folder}/${name}.crumple
        DEPENDS bake_stock_car ${folder}/${name}.glb
        COMMENT "Baking the stock ${name}")
    list(APPEND files ${folder}/${name}.crumple)
endforeach()
add_custom_target(stock_cars ALL DEPENDS ${files})
