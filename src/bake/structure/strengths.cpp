#include "bake/structure/strengths.hpp"

#include "model/embedding.hpp"

#include <algorithm>

namespace crumple::bake {
namespace {

constexpr float reference_length_m = 4.5F;
// A link's stiffness is this share of (its lighter node's mass) / step², and its damping a share of mass / step.
// Lengthwise links get most of what stability allows, since a soft cabin would store a crash and throw it back.
constexpr std::array<float, link_directions> stiffness_shares = {0.14F, 0.14F, 0.28F, 0.06F, 0.06F,
                                                                 0.06F, 0.06F, 0.06F, 0.06F};
constexpr std::array<float, link_directions> damping_shares = {0.05F, 0.05F, 0.07F, 0.02F, 0.02F,
                                                               0.02F, 0.02F, 0.02F, 0.02F};
// The floor row against the roof row, which puts the centre of mass at about two fifths of the height.
constexpr float floor_mass_share = 1.7F;
constexpr float roof_mass_share = 0.5F;

bool in_block(const LatticeModel& lattice, GridIndex at) {
    return glm::clamp(at, GridIndex(0), lattice.size - 1) == at;
}

class Builder {
public:
    Builder(const CarModel& car, LatticeModel& lattice, const Strengths& strengths)
        : car_(car),
          lattice_(lattice),
          strengths_(strengths),
          size_(lattice.size),
          count_(static_cast<int>(lattice.nodes.size())),
          weight_n_(car.mass_kg * standard_gravity_mps2),
          scale_(std::sqrt(car.bounds_m.size().z / reference_length_m)) {}

    void build() {
        find_zones();
        assign_regions();
        assign_masses();
        lattice_.links.assign(static_cast<std::size_t>(link_directions) * count_, {});
        for (int direction = 0; direction < link_directions; ++direction) {
            for (int node = 0; node < count_; ++node) {
                if (in_block(lattice_, lattice_.at(node) + link_step(direction))) make_link(node, direction);
            }
        }
        for (int z = 0; z + 1 < size_.z; ++z) calibrate_section(z);
        soften_bumper(false);
        soften_bumper(true);
    }

private:
    const LatticeNode& node_at(GridIndex at) const { return lattice_.nodes[lattice_.index(at)]; }
    Link& link(int node, int direction) { return lattice_.links[direction * count_ + node]; }
    float layer_z_m(int z) const { return node_at({size_.x / 2, 1, z}).position_m.z; }
    bool is_cabin_section(int z) const { return z >= cabin_rear_ && z < cabin_front_; }

    // A snub-nosed van crumples as far as any car, into its footwell; a long bonnet is rigid at its back.
    void find_zones() {
        const auto nearest_layer = [&](float z_m) {
            int nearest = 0;
            for (int z = 1; z < size_.z; ++z) {
                if (std::abs(layer_z_m(z) - z_m) < std::abs(layer_z_m(nearest) - z_m)) nearest = z;
            }
            return nearest;
        };
        const float front_m = std::min(car_.cabin_front_m, car_.bounds_m.high.z - strengths_.front_length_m * scale_);
        const float rear_m = std::max(car_.cabin_rear_m, car_.bounds_m.low.z + strengths_.rear_length_m * scale_);
        cabin_front_ = std::clamp(nearest_layer(front_m), size_.z / 2 + 1, size_.z - 3);
        cabin_rear_ = std::clamp(nearest_layer(rear_m), 2, cabin_front_ - 3);
    }

    void assign_regions() {
        // The engine fills the middle of the last section before the cabin, or the one before that in a long bonnet.
        const int engine_section = car_.rear_engine ? cabin_rear_ - 1 : std::max(cabin_front_, size_.z - 4);
        for (int node = 0; node < count_; ++node) {
            const GridIndex at = lattice_.at(node);
            const bool in_middle = std::abs(2 * at.x + 1 - size_.x) <= size_.x / 3 && at.y + 1 < size_.y;
            Region region = Region::crumple_zone;
            if (in_middle && (at.z == engine_section || at.z == engine_section + 1)) region = Region::engine;
            if (at.z >= cabin_rear_ && at.z <= cabin_front_ && region != Region::engine) region = Region::cabin;
            if (at.z == 0 || at.z + 1 == size_.z) region = Region::bumper;
            lattice_.nodes[node].region = region;
        }
    }

    // Nearly even along the car, since a link can only be as stiff as its lighter node allows. A linear tilt puts the
    // centre of mass where the axle loads say.
    void assign_masses() {
        float total = 0;
        Vec2 moment(0);
        for (int node = 0; node < count_; ++node) {
            const float height = static_cast<float>(lattice_.at(node).y) / static_cast<float>(size_.y - 1);
            LatticeNode& point = lattice_.nodes[node];
            point.mass_kg = glm::mix(floor_mass_share, roof_mass_share, height);
            total += point.mass_kg;
            moment += point.mass_kg * Vec2(point.position_m.z, point.position_m.z * point.position_m.z);
        }
        const float mean_m = moment.x / total;
        const float variance_m2 = moment.y / total - mean_m * mean_m;
        const float wanted_m = car_.wheels.empty() ? mean_m
                                                   : glm::mix(car_.wheels.back().centre_m.z,
                                                              car_.wheels.front().centre_m.z, car_.front_weight_share);
        const float steepest_per_m = 1.3F / car_.bounds_m.size().z;
        const float tilt_per_m = std::clamp((wanted_m - mean_m) / variance_m2, -steepest_per_m, steepest_per_m);
        for (LatticeNode& point : lattice_.nodes) {
            point.mass_kg *= (1 + tilt_per_m * (point.position_m.z - mean_m)) * car_.mass_kg / total;
        }
    }

    // The force that the section between layers z and z + 1 bears along the car.
    float section_yield_n(int z) const {
        if (is_cabin_section(z)) return strengths_.cabin_g * weight_n_;
        const bool front = z >= cabin_front_;
        const float from_tip_m = front ? layer_z_m(size_.z - 1) - layer_z_m(z + 1) : layer_z_m(z) - layer_z_m(0);
        const float zone_g = front ? strengths_.front_g + strengths_.front_g_per_m * from_tip_m / scale_
                                   : strengths_.rear_g + strengths_.rear_g_per_m * from_tip_m / scale_;
        const bool is_bumper = z == 0 || z + 2 == size_.z;
        return std::min(is_bumper ? strengths_.bumper_g : zone_g, strengths_.cabin_g) * weight_n_;
    }

    // Of the axial link that starts at a node. Strength follows mass, so that a section is crushed evenly.
    float axial_yield_n(GridIndex at, int axis) const {
        const float row_share =
            glm::mix(floor_mass_share, roof_mass_share, static_cast<float>(at.y) / static_cast<float>(size_.y - 1)) /
            (0.5F * (floor_mass_share + roof_mass_share));
        const float layer_m = car_.bounds_m.size().z / static_cast<float>(size_.z - 1) / (scale_ * scale_);
        if (axis == 2) {
            // A zone that is weak on top would fold upward, and climb whatever it hit.
            const float height = static_cast<float>(at.y) / static_cast<float>(size_.y - 1);
            const float share = is_cabin_section(at.z) ? row_share : glm::mix(1.0F, strengths_.upper_row_share, height);
            return section_yield_n(at.z) * share / static_cast<float>(size_.x * size_.y);
        }
        if (axis == 1) {
            const bool under_roof = at.y + 2 == size_.y;
            return (under_roof ? strengths_.roof_g_per_m : strengths_.upright_g_per_m) * weight_n_ * layer_m /
                   static_cast<float>(size_.x);
        }
        const bool is_flank = at.x == 0 || at.x + 2 == size_.x;
        return strengths_.flank_g_per_m * (is_flank ? 1 : strengths_.core_factor) * weight_n_ * layer_m * row_share /
               static_cast<float>(size_.y);
    }

    float yield_n(GridIndex from, GridIndex to) const {
        const GridIndex first = glm::min(from, to);
        float weakest_n = infinity;
        int axes = 0;
        for (int axis = 0; axis < 3; ++axis) {
            if (from[axis] == to[axis]) continue;
            weakest_n = std::min(weakest_n, axial_yield_n(first, axis));
            ++axes;
        }
        if (axes == 1) return weakest_n;
        if (from.z == to.z || is_cabin_section(first.z)) return strengths_.cabin_diagonal_share * weakest_n;
        return std::min(strengths_.zone_diagonal_share * axial_yield_n(first, 2), weakest_n);
    }

    void make_link(int node, int direction) {
        const GridIndex from = lattice_.at(node);
        const GridIndex to = from + link_step(direction);
        const float mass_kg = std::min(node_at(from).mass_kg, node_at(to).mass_kg);
        const bool in_engine = node_at(from).region == Region::engine && node_at(to).region == Region::engine;
        link(node, direction) = {stiffness_shares[direction] * mass_kg / (lattice_step_s * lattice_step_s),
                                 damping_shares[direction] * mass_kg / lattice_step_s,
                                 yield_n(from, to) * (in_engine ? strengths_.engine_factor : 1)};
    }

    // Visits the links between layers z and z + 1, with the cosine of each one's angle to the car's length.
    template <class Visit>
    void for_each_crossing(int z, const Visit& visit) {
        const int layer = size_.x * size_.y;
        for (int direction = 0; direction < link_directions; ++direction) {
            if (link_step(direction).z == 0) continue;
            for (int node = z * layer; node < (z + 1) * layer; ++node) {
                if (link(node, direction).stiffness_n_per_m <= 0) continue;
                const Vec3 from_m = lattice_.nodes[node].position_m;
                const Vec3 to_m = lattice_.nodes[node + lattice_.link_offset(direction)].position_m;
                visit(link(node, direction), glm::normalize(to_m - from_m).z, from_m, to_m);
            }
        }
    }

    // Scales a crumple zone's section so that, diagonals and slopes counted, it bears exactly what it should.
    void calibrate_section(int z) {
        if (is_cabin_section(z)) return;
        float borne_n = 0;
        for_each_crossing(
            z, [&](const Link& crossing, float cosine, Vec3, Vec3) { borne_n += crossing.yield_n * cosine; });
        const float correction = section_yield_n(z) / borne_n;
        for_each_crossing(z, [&](Link& crossing, float, Vec3, Vec3) { crossing.yield_n *= correction; });
    }

    // The link will reach its yield force only after this much travel.
    void soften(Link& soft, float travel_m) const {
        const float stiffness = std::min(soft.yield_n / travel_m, soft.stiffness_n_per_m);
        // The stiffness that is given up leaves room for more damping.
        const float most_damping = soft.damping_ns_per_m + 0.5F * (soft.stiffness_n_per_m - stiffness) * lattice_step_s;
        soft.stiffness_n_per_m = stiffness;
        soft.damping_ns_per_m = std::min(stiffness * strengths_.bumper_damping_s, most_damping);
    }

    void soften_bumper(bool front) {
        const int tip = front ? size_.z - 1 : 0;
        const int layer = size_.x * size_.y;
        float mean_reach_m = 0;
        for (int node = tip * layer; node < (tip + 1) * layer; ++node) {
            mean_reach_m += std::abs(lattice_.nodes[node].position_m.z) / static_cast<float>(layer);
        }
        // Whatever stands proudest meets a wall first, and must give furthest.
        for_each_crossing(front ? tip - 1 : tip, [&](Link& crossing, float cosine, Vec3 from_m, Vec3 to_m) {
            const float proud_m = std::max(std::abs((front ? to_m : from_m).z) - mean_reach_m, 0.0F);
            soften(crossing, (strengths_.bumper_travel_m + strengths_.proud_travel_share * proud_m) * cosine);
        });
        // Its lower lip springs too, when it scrapes the road.
        for (int direction = 0; direction < link_directions; ++direction) {
            if (link_step(direction).y == 0 || link_step(direction).z != 0) continue;
            for (int node = tip * layer; node < tip * layer + size_.x; ++node) {
                if (link(node, direction).stiffness_n_per_m > 0) soften(link(node, direction), strengths_.lip_travel_m);
            }
        }
    }

    const CarModel& car_;
    LatticeModel& lattice_;
    const Strengths& strengths_;
    GridIndex size_;
    int count_;
    float weight_n_;
    float scale_; // of crumple zones: a bus has longer ones than a car, but not in proportion
    int cabin_front_ = 0;
    int cabin_rear_ = 0;
};

} // namespace

void assign_strengths(const CarModel& car, LatticeModel& lattice, const Strengths& strengths) {
    Builder(car, lattice, strengths).build();
}

// Semi-implicit Euler is stable while every eigenvalue of (K·step² + 2·C·step) / M is below 4. Twice the largest of
// any node's own 3 x 3 block bounds them, and that block's largest row sum bounds it in turn.
float stability_load(const LatticeModel& lattice) {
    const int count = static_cast<int>(lattice.nodes.size());
    std::vector<Mat3> blocks(count, Mat3(0));
    for (int index = 0; index < link_directions * count; ++index) {
        const Link& link = lattice.links[index];
        if (link.stiffness_n_per_m <= 0) continue;
        const int node = index % count;
        const int other = node + lattice.link_offset(index / count);
        const Vec3 along = glm::normalize(lattice.nodes[other].position_m - lattice.nodes[node].position_m);
        const float load_kg = (link.stiffness_n_per_m * lattice_step_s + 2 * link.damping_ns_per_m) * lattice_step_s;
        for (const int end : {node, other})
            blocks[end] += glm::outerProduct(along, along) * (load_kg / lattice.nodes[end].mass_kg);
    }
    float largest = 0;
    for (const Mat3& block : blocks) {
        for (int axis = 0; axis < 3; ++axis) largest = std::max(largest, glm::dot(glm::abs(block[axis]), Vec3(1)));
    }
    return 2 * largest / 4;
}

} // namespace crumple::bake
