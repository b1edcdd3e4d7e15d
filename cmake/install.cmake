# Install rules, the CMake package, pkg-config files and the archive. See docs/installing.md.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/crumple)
set(bundle_folder ${CMAKE_INSTALL_LIBDIR}/crumple)
# The tool looks for it beside its own folder.
cmake_path(SET data_folder NORMALIZE ${CMAKE_INSTALL_BINDIR}/../share/crumple)

# crumple_install(COMPONENT TARGETS targets... [REQUIRES pkg-config packages...] [LIBS flags...] [DESCRIPTION text])
function(crumple_install component)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" DESCRIPTION "TARGETS;REQUIRES;LIBS")
    list(GET arg_TARGETS 0 first)
    if(NOT TARGET ${first})
        return()
    endif()
    set(libraries "")
    foreach(target IN LISTS arg_TARGETS)
        get_target_property(type ${target} TYPE)
        set(dependencies "")
        if(type MATCHES "SHARED_LIBRARY|EXECUTABLE" AND NOT CMAKE_CROSSCOMPILING AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
            set(dependencies RUNTIME_DEPENDENCY_SET crumple_dependencies)
        endif()
        install(TARGETS ${target} EXPORT crumple_${component} ${dependencies}
            INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
        if(dependencies)
            crumple_find_bundle_at_run_time(${target} ${type})
        endif()
        if(type MATCHES "STATIC|SHARED")
            list(APPEND libraries "-l$<TARGET_FILE_BASE_NAME:${target}>")
        endif()
    endforeach()
    install(EXPORT crumple_${component} NAMESPACE crumple:: FILE ${component}.cmake DESTINATION ${package_folder}/targets)

    if(arg_DESCRIPTION)
        string(REPLACE "_" "-" name crumple-${component})
        string(JOIN " " libraries ${libraries} ${arg_LIBS})
        string(JOIN " " requires ${arg_REQUIRES})
        cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}
            OUTPUT_VARIABLE includes)
        file(READ ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/package/component.pc.in template)
        string(CONFIGURE "${template}" content @ONLY)
        file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/package/$<CONFIG>/${name}.pc CONTENT "${content}")
        install(FILES ${PROJECT_BINARY_DIR}/package/$<CONFIG>/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
    endif()
endfunction()

function(crumple_find_bundle_at_run_time target type)
    set(folder ${CMAKE_INSTALL_LIBDIR})
    if(type STREQUAL "EXECUTABLE")
        set(folder ${CMAKE_INSTALL_BINDIR})
    endif()
    cmake_path(RELATIVE_PATH bundle_folder BASE_DIRECTORY ${folder} OUTPUT_VARIABLE to_bundle)
    set_target_properties(${target} PROPERTIES INSTALL_RPATH $ORIGIN/${to_bundle})
    # conda's compiler adds its own environment to every search path.
    install(CODE "file(RPATH_SET FILE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${folder}/$<TARGET_FILE_NAME:${target}>\"
        NEW_RPATH [[$ORIGIN/${to_bundle}]])")
endfunction()

if(TARGET crumple_render)
    # Paths of this machine stay out of the package, which finds these libraries itself.
    get_target_property(libraries crumple_render INTERFACE_LINK_LIBRARIES)
    list(TRANSFORM libraries REPLACE "^(\\$<LINK_ONLY:/.+>|/.+)$" "$<BUILD_INTERFACE:\\1>")
    set_target_properties(crumple_render PROPERTIES INTERFACE_LINK_LIBRARIES "${libraries}")
endif()
if(TARGET crumple)
    set_target_properties(crumple PROPERTIES EXPORT_NAME tool)
endif()

set(highway libhwy)
if(crumple_lacks_highway_library)
    set(highway "")
endif()
crumple_install(runtime TARGETS crumple_runtime ${crumple_runtime_targets} REQUIRES ${highway} LIBS -pthread
    DESCRIPTION "Cars that crash like real ones")
crumple_install(runtime_shared TARGETS crumple_runtime_shared DESCRIPTION "Crumple's runtime as a shared library")
crumple_install(jolt TARGETS crumple_jolt crumple_jolt_library REQUIRES crumple-runtime LIBS -lJolt
    DESCRIPTION "Crumple's host for Jolt Physics")
crumple_install(formats TARGETS crumple_formats REQUIRES crumple-runtime assimp draco fmt libpng libturbojpeg libwebp
    LIBS -lmeshoptimizer DESCRIPTION "Crumple's readers and writers of files")
crumple_install(baker TARGETS crumple_baker crumple_bake REQUIRES crumple-formats DESCRIPTION "Crumple's baker")
crumple_install(renderer TARGETS crumple_renderer crumple_render REQUIRES crumple-formats egl glesv2
    DESCRIPTION "Crumple's reference renderer")
crumple_install(scene TARGETS crumple_scene REQUIRES crumple-baker crumple-jolt
    DESCRIPTION "Crumple's scene files and crash tests")
crumple_install(net TARGETS crumple_net REQUIRES crumple-runtime DESCRIPTION "Crumple's replication")
crumple_install(c TARGETS crumple_c DESCRIPTION "Crumple's flat C API")
crumple_install(tool TARGETS crumple)

install(DIRECTORY include/crumple TYPE INCLUDE)
install(DIRECTORY src/render/shaders DESTINATION ${data_folder})
if(TARGET crumple_c)
    install(DIRECTORY bindings DESTINATION ${data_folder} FILES_MATCHING PATTERN *.cs PATTERN __pycache__ EXCLUDE)
endif()
install(DIRECTORY docs TYPE DOC)
install(FILES LICENSE README.md TYPE DOC)
if(CRUMPLE_BUILD_TOOL)
    install(DIRECTORY ${PROJECT_BINARY_DIR}/share/crumple/cars scenes handling DESTINATION ${data_folder})
endif()

# Libraries that came from outside the system, such as conda's, travel with the programs that need them.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
    install(CODE "if(POLICY CMP0207)\n  cmake_policy(SET CMP0207 NEW)\nendif()")
    install(RUNTIME_DEPENDENCY_SET crumple_dependencies DESTINATION ${bundle_folder}
        POST_EXCLUDE_REGEXES "^(/usr(/local)?)?/lib")
endif()

if(CMAKE_CXX_COMPILER MATCHES "^(.+)/bin/[^/]+-conda-")
    set(compiled_in cli11 draco fmt glm imgui jolt-physics libhwy meshoptimizer nlohmann_json tomlplusplus)
    install(CODE "set(environment [[${CMAKE_MATCH_1}]])
        set(compiled_in ${compiled_in})
        cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX OUTPUT_VARIABLE prefix)
        cmake_path(APPEND prefix [[${bundle_folder}]] OUTPUT_VARIABLE bundle)
        cmake_path(APPEND prefix [[${CMAKE_INSTALL_DOCDIR}]] licences OUTPUT_VARIABLE licences)
        include([[${CMAKE_CURRENT_LIST_DIR}/package/install_licences.cmake]])")
endif()

configure_package_config_file(cmake/package/crumpleConfig.cmake.in package/crumpleConfig.cmake
    INSTALL_DESTINATION ${package_folder} PATH_VARS data_folder)
write_basic_package_version_file(package/crumpleConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/crumpleConfig.cmake ${PROJECT_BINARY_DIR}/package/crumpleConfigVersion.cmake
    cmake/package/find_jolt.cmake DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    if(WIN32)
        set(CPACK_GENERATOR ZIP)
    endif()
    string(TOLOWER crumple-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
    set(CPACK_STRIP_FILES ON)
    include(CPack)
endif()
