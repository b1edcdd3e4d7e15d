find_package(assimp REQUIRED GLOBAL)
find_package(draco REQUIRED GLOBAL)
find_package(fmt REQUIRED GLOBAL)
find_package(libjpeg-turbo REQUIRED GLOBAL)
find_package(meshoptimizer REQUIRED GLOBAL)
find_package(nlohmann_json REQUIRED GLOBAL)
find_package(PNG REQUIRED GLOBAL)
find_package(tomlplusplus REQUIRED GLOBAL)
find_package(WebP REQUIRED GLOBAL)
crumple_library(formats
    PUBLIC crumple::core
    PRIVATE crumple::drive crumple::parts assimp::assimp draco::draco fmt::fmt libjpeg-turbo::turbojpeg meshoptimizer::meshoptimizer
            nlohmann_json::nlohmann_json PNG::PNG tomlplusplus::tomlplusplus WebP::webp)
