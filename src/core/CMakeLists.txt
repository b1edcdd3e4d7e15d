find_package(glm REQUIRED GLOBAL)
find_package(Threads REQUIRED GLOBAL)
crumple_library(core PUBLIC glm::glm Threads::Threads)
