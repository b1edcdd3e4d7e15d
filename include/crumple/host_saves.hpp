// What a host must do, beyond <crumple/host.hpp>, for its world to take snapshots.
#pragma once

#include <crumple/files.hpp>

namespace crumple {

class HostSaves {
public:
    virtual ~HostSaves() = default;

    // Every body with its id, and whatever else the next step depends on, such as cached contacts and the next free
    // ids.
    virtual Result<Bytes> save_bodies() const = 0;
    // Replaces every body. It must check the bytes, and change nothing if it fails.
    virtual Status restore_bodies(std::span<const std::uint8_t> bytes) = 0;
};

} // namespace crumple
