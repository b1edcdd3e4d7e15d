# The names that a game links, which are the same in its own build and in an installed package.

# crumple_component(NAME TARGET): crumple::NAME stands for that target, if it is built.
function(crumple_component name target)
    if(TARGET ${target})
        add_library(crumple_${name} INTERFACE)
        add_library(crumple::${name} ALIAS crumple_${name})
        set_target_properties(crumple_${name} PROPERTIES EXPORT_NAME ${name})
        target_link_libraries(crumple_${name} INTERFACE ${target})
    endif()
endfunction()

crumple_component(runtime crumple_world)
crumple_component(baker crumple_bake)
crumple_component(renderer crumple_render)

# From the top floor down, which is the order that a linker wants.
set(crumple_runtime_targets "")
foreach(part IN LISTS crumple_runtime_parts)
    if(TARGET crumple_${part})
        list(PREPEND crumple_runtime_targets crumple_${part})
    endif()
endforeach()
