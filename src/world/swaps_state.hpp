// The running state of the `swap` damage model.
#pragma once

#include <crumple/swap.hpp>

namespace crumple {

struct CarSwaps {
    SwapSettings settings;
    std::vector<PanelStatus> panels;           // empty until the first hit
    std::optional<std::uint32_t> own_revision; // of the car's shape, if the stages alone gave it
};

} // namespace crumple
