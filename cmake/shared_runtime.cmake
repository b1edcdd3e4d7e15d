# The runtime as one shared library, crumple::runtime_shared. A linker script hides all but the public headers' names.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR CRUMPLE_SANITIZE)
    return()
endif()

block()
    file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/crumple/*.hpp)
    set(script ${PROJECT_BINARY_DIR}/runtime_exports.map)
    add_custom_command(OUTPUT ${script}
        COMMAND ${CMAKE_COMMAND} "-Dheaders=${headers}" -Dscript=${script} -P ${CMAKE_CURRENT_LIST_DIR}/list_exports.cmake
        DEPENDS ${headers} ${CMAKE_CURRENT_LIST_DIR}/list_exports.cmake
        COMMENT "Listing the public symbols" VERBATIM)

    list(TRANSFORM crumple_runtime_targets REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
    add_library(crumple_runtime_shared SHARED ${objects} ${script})
    add_library(crumple::runtime_shared ALIAS crumple_runtime_shared)
    set_target_properties(crumple_runtime_shared PROPERTIES
        OUTPUT_NAME crumple_runtime EXPORT_NAME runtime_shared LINKER_LANGUAGE CXX LINK_DEPENDS ${script}
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
    if(NOT CRUMPLE_INSTALL)
        set_target_properties(crumple_runtime_shared PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
    get_target_property(libraries crumple_core INTERFACE_LINK_LIBRARIES)
    target_link_libraries(crumple_runtime_shared PUBLIC ${libraries} PRIVATE hwy::hwy
        INTERFACE $<BUILD_INTERFACE:hwy::hwy>)
    target_include_directories(crumple_runtime_shared INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    target_compile_features(crumple_runtime_shared INTERFACE cxx_std_20)
    # Symbolic binding keeps out a game's copies of inline functions, which may have been built with fused multiply-add.
    target_link_options(crumple_runtime_shared PRIVATE
        LINKER:--version-script=${script} LINKER:-Bsymbolic-functions LINKER:--gc-sections LINKER:--no-undefined)
endblock()
