if(CRUMPLE_INSTALL AND TARGET crumple::runtime_shared)
    crumple_shell_tests(Packages ${CMAKE_CURRENT_SOURCE_DIR}/packages_test.sh
        BUILD=${PROJECT_BINARY_DIR} CC=${CMAKE_C_COMPILER} CXX=${CMAKE_CXX_COMPILER} NM=${CMAKE_NM} STRIP=${CMAKE_STRIP}
        CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER} CMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH})
    # The longest test starts first.
    set_tests_properties(Packages.fetch_content_uses_the_games_own_jolt PROPERTIES COST 1000 TIMEOUT 1800)
endif()
