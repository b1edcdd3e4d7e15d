# crumple_find_jolt([REQUIRED]): leaves the game's own Jolt or Jolt::Jolt target as it is, or else finds the package.
function(crumple_find_jolt)
    if(TARGET Jolt OR TARGET Jolt::Jolt)
        return()
    endif()
    find_package(Jolt ${ARGN} GLOBAL)
    if(NOT TARGET Jolt::Jolt)
        return()
    endif()
    # A package that holds only a Distribution build still switches on the debug renderer and the profiler by our own
    # build type, and linking then fails.
    get_target_property(configurations Jolt::Jolt IMPORTED_CONFIGURATIONS)
    if(configurations STREQUAL "DISTRIBUTION")
        get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
        string(GENEX_STRIP "${definitions}" definitions)
        set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions};JPH_NO_DEBUG")
    endif()
endfunction()
