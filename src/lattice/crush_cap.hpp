#pragma once

#include "lattice/lattice.hpp"

namespace crumple::lattice {

// Lives for one sub-step. While a node is being driven past the lattice's cap on crush, the links stop yielding, and
// the motion that would have crushed them is damped out instead.
class CrushCap {
public:
    explicit CrushCap(Lattice& lattice) : lattice_(lattice), strength_(lattice.strength) {
        if (lattice.crush_cap_m < infinity) resist();
    }
    ~CrushCap() { lattice_.strength = strength_; }
    CrushCap(const CrushCap&) = delete;
    CrushCap& operator=(const CrushCap&) = delete;

private:
    void resist();

    Lattice& lattice_;
    float strength_;
};

} // namespace crumple::lattice
