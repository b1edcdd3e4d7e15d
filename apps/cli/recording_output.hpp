#pragma once

#include <crumple/tools/crash.hpp>

namespace crumple::cli {

struct OutputOptions {
    std::string folder;
    bool no_images = false;
    bool json = false;
};

// Writes the recording's files and its picture, and prints a summary. Having no OpenGL ES is not an error.
Status deliver(const Recording& recording, const OutputOptions& options, const AnimationRecorder* animation);

} // namespace crumple::cli
