// A door that can be dented and scratched by pointing at it.
#pragma once

#include "debris/field.hpp"
#include "door.hpp"

namespace crumple::lab {

// For the door alone, which makes its texels several times finer than on a whole car.
inline constexpr int map_size = 1024;
// From the floor up to the door.
inline constexpr float stand_height_m = 0.14F;

class Lab {
public:
    Lab(Door door, Painter painter);

    // Says whether the ray met the door.
    bool dent(const Ray& ray, float energy_j);
    // Moves the scratching tool. Returns its speed over the door if that left a mark, and otherwise 0.
    float drag(const Ray& ray, double time_s);
    void lift();
    void reset();
    void set_colour(Vec3 colour) { colour_ = colour; }
    // Returns how many flakes and sparks are still in the air.
    int step(float dt_s);

    const Door& door() const { return door_; }
    float floor_m() const { return door_.bounds_m().low.y - stand_height_m; }
    const SharedPaintMap& map() const { return map_; }
    DebrisView flakes() const { return flakes_.view(); }

private:
    struct Tool {
        Ray ray;
        Vec3 point_m{0};
        double time_s = 0;
    };

    bool draw(const PaintMark& mark);
    void scrape(const Touch& touch, Vec3 slide_mps, float duration_s);

    Door door_;
    Painter painter_;
    debris::CastRay floor_;
    debris::Field flakes_;
    SharedPaintMap map_;
    std::optional<Tool> tool_; // where it last left a mark, or came down
    Vec3 colour_{1};
    std::uint32_t dents_ = 0;
    std::uint32_t scrapes_ = 0;
};

} // namespace crumple::lab
