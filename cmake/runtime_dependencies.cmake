# glm and Highway, which are all that the runtime needs: the game's own targets, or packages, or bare headers.
set(CRUMPLE_HEADER_FOLDER "" CACHE PATH "A folder that holds glm/ and hwy/, to use instead of their packages")

function(crumple_use_bare_headers target header)
    if(NOT EXISTS ${CRUMPLE_HEADER_FOLDER}/${header})
        message(FATAL_ERROR "CRUMPLE_HEADER_FOLDER is ${CRUMPLE_HEADER_FOLDER}, which has no ${header}")
    endif()
    add_library(${target} INTERFACE IMPORTED GLOBAL)
    target_include_directories(${target} INTERFACE ${CRUMPLE_HEADER_FOLDER})
endfunction()

find_package(Threads REQUIRED GLOBAL)

if(TARGET glm::glm)
elseif(CRUMPLE_HEADER_FOLDER)
    crumple_use_bare_headers(glm::glm glm/vec3.hpp)
else()
    find_package(glm REQUIRED GLOBAL)
endif()

if(TARGET hwy::hwy)
elseif(TARGET hwy)
    add_library(hwy::hwy ALIAS hwy)
elseif(CRUMPLE_HEADER_FOLDER)
    crumple_use_bare_headers(hwy::hwy hwy/highway.h)
    # Choosing a SIMD width at run time takes Highway's library. Without it, the compiler's flags choose.
    target_compile_definitions(hwy::hwy INTERFACE HWY_HEADER_ONLY CRUMPLE_STATIC_SIMD)
else()
    find_package(hwy REQUIRED GLOBAL)
endif()
