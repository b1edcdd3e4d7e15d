find_package(WebP REQUIRED)
add_executable(make_film make_film.cpp)
target_link_libraries(make_film PRIVATE crumple::scene crumple::render crumple::baker WebP::webp WebP::libwebpmux)
add_dependencies(make_film stock_cars)
