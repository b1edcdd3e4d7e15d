// Shows that the lattice can carry a light door. Its half-kilogram nodes would explode on the lattice's springs, so
// they are held by position constraints, in the lattice's own sub-steps, and its hinges push back on the cells.
#include "core/geometry.hpp"
#include "model/embedding.hpp"
#include "wall_rig.hpp"

#include <gtest/gtest.h>

namespace crumple::test {
namespace {

class Door {
public:
    static constexpr int columns = 4;
    static constexpr int rows = 3;
    static constexpr float node_kg = 0.5F;

    // Ajar on the left flank, hinged at its front.
    explicit Door(lattice::Lattice& body) : body_(body) {
        const LatticeModel& model = body.structure->model;
        for (const float y_m : {0.4F, 0.8F})
            hinges_.emplace_back(model, lattice_coordinates(model, {0.85F, y_m, 0.8F}));
        for (int row = 0; row < rows; ++row) {
            const Vec3 on_hinge_line_m = glm::mix(anchor_m(0), anchor_m(1), 0.5F * static_cast<float>(row));
            for (int column = 0; column < columns; ++column) {
                position_m_.push_back(on_hinge_line_m + Vec3(0.1F, 0, -0.3F) * static_cast<float>(column));
            }
        }
        shape_m_ = position_m_;
        velocity_mps_.assign(position_m_.size(), body.mean_velocity_mps());
    }

    void substep(float dt_s) {
        const std::vector<Vec3> start_m = position_m_;
        for (std::size_t node = 0; node < start_m.size(); ++node) position_m_[node] += velocity_mps_[node] * dt_s;
        for (int round = 0; round < 4; ++round) {
            hold_shape();
            hold_hinge(0, 0, dt_s);
            hold_hinge(1, (rows - 1) * columns, dt_s);
        }
        for (std::size_t node = 0; node < start_m.size(); ++node)
            velocity_mps_[node] = (position_m_[node] - start_m[node]) / dt_s;
    }

    float hinge_gap_m() const {
        return std::max(glm::distance(anchor_m(0), position_m_[0]),
                        glm::distance(anchor_m(1), position_m_[(rows - 1) * columns]));
    }
    Vec3 span_m() const { return position_m_[columns - 1] - position_m_[0]; }
    Vec3 momentum() const {
        Vec3 sum(0);
        for (const Vec3 velocity_mps : velocity_mps_) sum += node_kg * velocity_mps;
        return sum;
    }

private:
    Vec3 anchor_m(int hinge) const {
        return hinges_[hinge].blend([&](int node) { return body_.position_m[node]; });
    }

    void hold_shape() {
        for (std::size_t from = 0; from < position_m_.size(); ++from) {
            for (std::size_t to = 0; to < from; ++to) {
                const Vec3 apart_m = position_m_[to] - position_m_[from];
                const Vec3 error_m =
                    apart_m - direction_or(apart_m, Vec3(0)) * glm::distance(shape_m_[from], shape_m_[to]);
                position_m_[from] += 0.5F * error_m;
                position_m_[to] -= 0.5F * error_m;
            }
        }
    }

    void hold_hinge(int hinge, int node, float dt_s) {
        const CellPoint& cell = hinges_[hinge];
        const auto give = [&](int corner) {
            return cell.weight(corner) * body_.structure->inverse_mass[cell.nodes[corner]];
        };
        float response = 1 / node_kg;
        for (int corner = 0; corner < 8; ++corner) response += cell.weight(corner) * give(corner);
        const Vec3 pull_kgm = (anchor_m(hinge) - position_m_[node]) / response;
        position_m_[node] += pull_kgm / node_kg;
        for (int corner = 0; corner < 8; ++corner) {
            body_.position_m.add(cell.nodes[corner], -pull_kgm * give(corner));
            body_.velocity_mps.add(cell.nodes[corner], -pull_kgm * give(corner) / dt_s);
        }
    }

    lattice::Lattice& body_;
    std::vector<CellPoint> hinges_;
    std::vector<Vec3> shape_m_;
    std::vector<Vec3> position_m_;
    std::vector<Vec3> velocity_mps_;
};

TEST(HingedPanel, SwingsOpenInACrashAndStaysWhole) {
    WallRig rig(*stock_car(), {0, 0, 56 / kmh_per_mps});
    Door door(rig.body);
    const Vec3 ajar_m = door.span_m();
    const auto carry_door = [&](int /*substep*/) {
        door.substep(lattice_step_s);
        ASSERT_LT(door.hinge_gap_m(), 0.002F);
        ASSERT_NEAR(glm::length(door.span_m()), glm::length(ajar_m), 0.01);
    };
    rig.play(14, true, carry_door);
    EXPECT_LT(glm::dot(glm::normalize(door.span_m()), glm::normalize(ajar_m)), 0.5F);

    // Off the wall, door and body only trade momentum.
    rig.island.obstacles.clear();
    const auto momentum = [&] { return door.momentum() + rig.structure.mass_kg * rig.body.mean_velocity_mps(); };
    const Vec3 before = momentum();
    rig.play(20, true, carry_door);
    EXPECT_LT(glm::distance(momentum(), before), 0.005F * glm::length(before));
    EXPECT_EQ(rig.body.inverted_cell_count(), 0);
}

} // namespace
} // namespace crumple::test
