// editor MODEL PNG: bakes a model and draws it.
#include <crumple/bake.hpp>
#include <crumple/tools/pictures.hpp>

#include <iostream>

int main(int argc, char** argv) try {
    using namespace crumple;
    const Result<BakedCar> baked = argc == 3 ? bake_car(argv[1]) : Error{"Usage: editor MODEL PNG"};
    const Result<Image> picture = baked ? draw_bake_preview(baked->car) : baked.error();
    const Result<Bytes> png = picture ? encode_png(*picture) : picture.error();
    const Status status = png ? write_file(argv[2], *png) : png.error();
    if (!status) std::cerr << status.error().message << '\n';
    return status ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
