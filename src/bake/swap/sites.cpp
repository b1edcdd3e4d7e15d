#include "bake/swap/sites.hpp"

#include "model/car_fields.hpp"
#include "model/skin_index.hpp"

#include <algorithm>

namespace crumple::bake {
namespace {

constexpr float panel_length_m = 1.1F;
constexpr int most_along_car = 6;
// A corner is struck by a wall at about 30°, and the roof's edge at 25°, as in a roof strength test.
constexpr float corner_slant = 0.58F;
constexpr float roof_slant = 0.47F;
constexpr float rear_slant = 0.3F;
// A bar that lies askew leaves a dent that looks like an accident's.
constexpr float bar_slant = 0.15F;

float sign_of(float value) {
    return value > 0 ? 1.0F : -1.0F;
}

std::string side_name(float side) {
    return side > 0 ? "left" : "right";
}

class SiteFinder {
public:
    explicit SiteFinder(const CarModel& car) : car_(car), skin_(car), sheets_m_(car.parts.size()) {
        for (const SkinSample& sample : skin_.samples()) {
            if (sample.pane < 0) sheets_m_[sample.part].add(sample.position_m);
        }
        for (const LatticeNode& node : car.lattice.nodes) body_m_.add(node.position_m);
    }

    std::vector<PanelSite> find() {
        for (const float end : {1.0F, -1.0F}) add_end(end);
        for (int part = 1; part < std::ssize(car_.parts); ++part) add_part(part);
        for (const float side : {1.0F, -1.0F}) {
            add_flank(side);
            add_roof(side);
        }
        sites_.resize(std::min(sites_.size(), model::most_swap_panels));
        return std::move(sites_);
    }

private:
    void add(std::string name, int part, Vec3 centre_m, Vec3 normal, Vec3 span_m = Vec3(0)) {
        sites_.push_back({{std::move(name), part, centre_m, glm::normalize(normal)}, span_m});
    }

    int bumper_at(float end) const {
        for (int part = 1; part < std::ssize(car_.parts); ++part) {
            if (car_.parts[part].kind == PartKind::bumper && !sheets_m_[part].empty() &&
                sheets_m_[part].centre().z * end > 0)
                return part;
        }
        return 0;
    }

    void add_end(float end) {
        const int part = bumper_at(end);
        const std::string name = end > 0 ? "front" : "rear";
        const float height_m = part > 0 ? sheets_m_[part].centre().y : body_m_.low.y + 0.2F * body_m_.size().y;
        const Vec3 tip_m(0, height_m, end > 0 ? body_m_.high.z : body_m_.low.z);
        // What meets the rear is mostly another car's nose, which is low.
        const float dip = end > 0 ? 0 : -rear_slant;
        add(name, part, tip_m, {0, dip, end});
        for (const float side : {1.0F, -1.0F}) {
            const Vec3 corner_m = tip_m + body_m_.size().x * Vec3(0.36F * side, 0, -0.06F * end);
            add(name + "_" + side_name(side), part, corner_m, {corner_slant * side, dip, end});
        }
    }

    void add_part(int part) {
        const PartKind kind = car_.parts[part].kind;
        if (kind == PartKind::other || kind == PartKind::bumper || sheets_m_[part].empty()) return;
        const std::string& name = car_.parts[part].name;
        const Vec3 centre_m = sheets_m_[part].centre();
        const Vec3 size_m = sheets_m_[part].size();
        if (kind == PartKind::bonnet || kind == PartKind::boot || size_m.x > size_m.z) {
            const Vec3 normal(0, size_m.z, sign_of(centre_m.z) * (size_m.y + 0.3F * size_m.z + 0.01F));
            add(name, part, centre_m, normal, Vec3(0.4F, 0, bar_slant) * std::max(size_m.x, 0.1F));
        } else {
            // A door's window frame is no part of what a bumper meets.
            const float height_m = std::min(centre_m.y, sheets_m_[part].low.y + 0.2F * body_m_.size().x);
            add_side_panel(name, part, {centre_m.x, height_m, centre_m.z}, size_m.z);
        }
    }

    void add_side_panel(std::string name, int part, Vec3 centre_m, float length_m) {
        add(std::move(name), part, centre_m, {sign_of(centre_m.x), 0, 0},
            Vec3(0, bar_slant, 0.4F) * std::max(length_m, 0.1F));
    }

    static int count_along(float length_m) {
        return std::clamp(static_cast<int>(std::round(length_m / panel_length_m)), 1, most_along_car);
    }

    void add_flank(float side) {
        const float length_m = 0.9F * body_m_.size().z;
        const int count = count_along(length_m);
        const float step_m = length_m / static_cast<float>(count);
        int added = 0;
        for (int index = 0; index < count; ++index) {
            const float z_m = body_m_.centre().z + 0.5F * length_m - (static_cast<float>(index) + 0.5F) * step_m;
            const bool is_covered = std::ranges::any_of(sites_, [&](const PanelSite& site) {
                const SwapPanel& known = site.panel;
                return known.normal.x * side > 0.9F && std::abs(known.centre_m.z - z_m) < 0.55F * step_m;
            });
            if (is_covered) continue;
            const Vec3 centre_m(side > 0 ? body_m_.high.x : body_m_.low.x, body_m_.low.y + 0.4F * body_m_.size().y,
                                z_m);
            add_side_panel("side_" + side_name(side) + "_" + std::to_string(++added), 0, centre_m, step_m);
        }
    }

    void add_roof(float side) {
        Bounds roof_m;
        for (const LatticeNode& node : car_.lattice.nodes) {
            if (node.position_m.y >= body_m_.high.y - 0.1F * body_m_.size().y) roof_m.add(node.position_m);
        }
        const int count = std::max(count_along(0.6F * roof_m.size().z), 2);
        for (int index = 0; index < count; ++index) {
            const float share = (static_cast<float>(index) + 0.5F) / static_cast<float>(count);
            const Vec3 centre_m(side > 0 ? roof_m.high.x : roof_m.low.x, roof_m.high.y,
                                roof_m.high.z - share * roof_m.size().z);
            const float length_m = std::max(roof_m.size().z / static_cast<float>(count), 0.1F);
            add("roof_" + side_name(side) + "_" + std::to_string(index + 1), 0, centre_m,
                {roof_slant * side, 1, 0.3F * (0.5F - share)}, Vec3(-0.6F * side, 0.28F, 0.6F) * length_m);
        }
    }

    const CarModel& car_;
    SkinIndex skin_;
    std::vector<Bounds> sheets_m_; // by part, without its glass
    Bounds body_m_;
    std::vector<PanelSite> sites_;
};

} // namespace

std::vector<PanelSite> find_panel_sites(const CarModel& car) {
    return SiteFinder(car).find();
}

} // namespace crumple::bake
