# Where glm also comes as a compiled library, nothing needs that.
crumple_library(core PUBLIC $<IF:$<TARGET_EXISTS:glm::glm-header-only>,glm::glm-header-only,glm::glm> Threads::Threads)
target_compile_features(crumple_core PUBLIC cxx_std_20)
if(crumple_lacks_highway_library)
    target_sources(crumple_core PRIVATE ${PROJECT_SOURCE_DIR}/cmake/highway_dispatch.cpp)
endif()
