crumple_tests(formats crumple::formats assimp::assimp draco::draco libjpeg-turbo::turbojpeg
              meshoptimizer::meshoptimizer WebP::webp)
