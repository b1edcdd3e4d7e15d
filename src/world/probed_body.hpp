// A car's bent body, as its mechanics see it.
#pragma once

#include "drive/mechanics.hpp"

namespace crumple {

// The same few dozen points are probed in every tick of a crash, and finding one in the lattice is the dear part.
struct KnownProbe {
    Vec3 undamaged_m{0};
    Vec3 coordinates{0};
};

class ProbedBody final : public drive::BodyShape {
public:
    // Empty `nodes_m` stands for undamaged. New points are added to `known`.
    ProbedBody(const CarModel& model, std::span<const Vec3> nodes_m, std::vector<KnownProbe>& known)
        : model_(model), nodes_m_(nodes_m), known_(known) {}

    Vec3 position_m(Vec3 undamaged_m) const override;
    Quat rotation(Vec3 undamaged_m) const override;

private:
    const CarModel& model_;
    std::span<const Vec3> nodes_m_;
    std::vector<KnownProbe>& known_;
};

} // namespace crumple
