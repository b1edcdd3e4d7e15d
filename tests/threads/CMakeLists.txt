# scripts/check-threads runs this under ThreadSanitizer.
add_executable(threaded_crashes threaded_crashes.cpp)
target_link_libraries(threaded_crashes PRIVATE crumple::jolt)
