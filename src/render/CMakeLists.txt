find_package(fmt REQUIRED)
find_library(EGL_LIBRARY EGL REQUIRED)
find_library(GLES_LIBRARY GLESv2 REQUIRED)

# Each shader becomes a row of a table in the library, so that nothing has to be found at run time.
set(shader_folder ${CMAKE_CURRENT_SOURCE_DIR}/shaders)
set(shader_table ${CMAKE_CURRENT_BINARY_DIR}/shader_table.inc)
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS RELATIVE ${shader_folder} *.glsl)
set(rows "")
foreach(shader IN LISTS shaders)
    file(READ ${shader_folder}/${shader} text)
    string(APPEND rows "{\"${shader}\", R\"glsl(${text})glsl\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shader_folder}/${shader})
endforeach()
file(CONFIGURE OUTPUT ${shader_table} CONTENT "@rows@" @ONLY)

crumple_library(render PUBLIC crumple::model
    PRIVATE crumple::formats crumple::paint crumple::world fmt::fmt ${EGL_LIBRARY} ${GLES_LIBRARY})
target_include_directories(crumple_render PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
