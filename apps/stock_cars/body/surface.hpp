// A car's outer skin as one implicit surface: broad faces, joined by fillets, with creases pressed in.
#pragma once

#include "design.hpp"

namespace crumple::stock {

// Signed distances, roughly in metres, from a point to each broad face. Positive is outside.
struct Faces {
    float side;
    float end;  // the nearer of nose and tail
    float wall; // side and end, joined
    float deck;
    float floor;
    float hull;
    float cabin_side;
    float cabin_front; // windscreen and roof, joined
    float cabin_back;
    float cabin_top; // windscreen, roof and back, joined
    float cabin;

    // Across the roof rail and its pillars: negative towards the side windows.
    float rail() const { return cabin_top - cabin_side; }
};

enum class End : std::int8_t { front = 1, rear = -1 };

inline float sign_of(End end) {
    return end == End::front ? 1 : -1;
}

inline Vec2 side_view(Vec3 point) {
    return {point.z, point.y};
}

class Surface {
public:
    static constexpr float arch_lip_m = 0.032F;     // the flat band round a wheel arch
    static constexpr float waist_radius_m = 0.022F; // the hollow fillet between hull and cabin

    static constexpr float bevel_m = 0.028F; // round a blind window

    explicit Surface(const Design& design) : design_(design) {}

    const Design& design() const { return design_; }
    Faces faces(Vec3 point) const;
    float distance(Vec3 point) const { return distance(point, point); }
    // Blurred across creases.
    Vec3 normal(Vec3 point) const;
    // The normal on the side of every crease where `beside` lies.
    Vec3 crisp_normal(Vec3 point, Vec3 beside) const;
    Vec3 project(Vec3 point) const;
    // Where a ray from outside meets the skin; if it misses, the point of the skin that it passes closest.
    Vec3 cast(Vec3 from, Vec3 direction) const;

    Vec3 from_side(Vec2 drawn) const { return cast({1.5F, drawn.y, drawn.x}, {-1, 0, 0}); }
    Vec3 from_above(float x, float z) const { return cast({x, 3, z}, {0, -1, 0}); }
    Vec3 from_wrap(End end, Vec2 drawn) const;
    Vec2 wrap_view(End end, Vec3 point) const;

    // In side view, from the edge of the nearer wheel arch. Negative inside it.
    float arch_distance(Vec3 point) const;
    // From the line pressed along each side of the bonnet. Positive outboard.
    float bonnet_crease_distance(Vec3 point) const;

private:
    // How far each face is pressed outwards.
    struct Relief {
        float side_m = 0;
        float end_m = 0;
        float deck_m = 0;
        float cabin_m = 0;
    };

    float distance(Vec3 point, Vec3 beside) const;
    Vec3 gradient(Vec3 point, Vec3 beside, float step_m, bool crisp) const;
    float side_relief(Vec3 point, Vec3 beside) const;
    float bonnet_relief(Vec3 point, Vec3 beside) const;
    float end_relief(Vec3 point, Vec3 beside) const;
    float cabin_relief(Vec3 point, Vec3 beside) const;
    Faces faces(Vec3 point, const Relief& relief) const;
    float wrap_axis(End end) const;

    const Design& design_;
};

} // namespace crumple::stock
