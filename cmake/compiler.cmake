set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# conda's compiler tells programs where its libraries are, but not other libraries.
if(CMAKE_CXX_COMPILER MATCHES "^(.+)/bin/[^/]+-conda-")
    list(APPEND CMAKE_BUILD_RPATH ${CMAKE_MATCH_1}/lib)
endif()

# Fused multiply-add would make results depend on the processor; GCC fuses even intrinsics unless told not to.
if(MSVC)
    add_compile_options(/fp:precise /permissive- /utf-8 $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
else()
    add_compile_options(-ffp-contract=off -fno-math-errno)
    # Definition structs are meant to be filled in part, and containers are indexed with int.
    add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
endif()
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    # GCC spills AVX registers with aligned moves, but does not align Windows' stack for them.
    add_compile_options(-Wa,-muse-unaligned-vector-move)
endif()

if(CRUMPLE_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
    # Jolt has no type information for vptr. The others put every glm vector in memory, which makes geometry code ten
    # times slower, and AddressSanitizer catches most of the same faults.
    add_compile_options(-fno-sanitize=vptr,null,alignment,pointer-overflow,object-size
                        -fno-sanitize-address-use-after-scope)
    # Instrumented code draws false reports from these; the release build keeps them.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        add_compile_options(-Wno-maybe-uninitialized -Wno-array-bounds -Wno-stringop-overflow -Wno-restrict)
    endif()
    add_link_options(-fsanitize=address,undefined)
endif()
if(CRUMPLE_FUZZ)
    # The assertions catch an index that leaves its vector or span but stays in live memory.
    add_compile_options(-fsanitize-coverage=inline-8bit-counters,pc-table -D_GLIBCXX_ASSERTIONS)
endif()
if(CRUMPLE_SANITIZE_THREADS)
    add_compile_options(-fsanitize=thread)
    add_link_options(-fsanitize=thread)
endif()

if(CMAKE_UNITY_BUILD)
    # The compiler cache then serves a copy of the project in another folder.
    set(CMAKE_UNITY_BUILD_RELOCATABLE ON)
    if(NOT MSVC)
        # These misjudge files that are compiled as one.
        add_compile_options(-Wno-shadow $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
    endif()
endif()

option(CRUMPLE_PRECOMPILED_HEADERS "Precompile the standard library, glm and GoogleTest, for a quicker first build" OFF)
# Clang refuses a precompiled header that GCC would pass over.
if(CRUMPLE_PRECOMPILED_HEADERS AND NOT CRUMPLE_FUZZ)
    include(${CMAKE_CURRENT_LIST_DIR}/precompiled_headers.cmake)
    cmake_language(DEFER CALL crumple_use_precompiled_headers)
endif()
