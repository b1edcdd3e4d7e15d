#include "scene/animation/car_story.hpp"

#include "core/geometry.hpp"
#include "formats/repair.hpp"

#include <crumple/car_meshes.hpp>
#include <crumple/dent.hpp>

#include <algorithm>

namespace crumple::scene {
namespace {

namespace gltf = formats::gltf;
using Moment = CarStory::Shape;

constexpr float unseen_shift_m = 0.0005F;
constexpr float unseen_turn = 0.02F;
constexpr float unseen_error_m = 0.002F;

Moment moment_of(float time_s, const CarView& car) {
    Moment moment{car, crushed_nodes_m(car), time_s, time_s};
    moment.view.paint = nullptr;
    if (moment.nodes_m.empty()) {
        for (const LatticeNode& node : car.model->lattice.nodes) moment.nodes_m.push_back(node.position_m);
    }
    const std::vector<Vec3> body_m = moment.nodes_m;
    for (std::size_t part = 1; part < car.model->parts.size(); ++part) {
        const bool has_own = part < car.parts.size() && car.parts[part].nodes_m.size() == body_m.size();
        const std::vector<Vec3>& nodes_m = has_own ? car.parts[part].nodes_m : body_m;
        moment.nodes_m.insert(moment.nodes_m.end(), nodes_m.begin(), nodes_m.end());
    }
    return moment;
}

// How far any node would stray, were the shape to blend from one neighbour straight into the other.
float error_without_m(const Moment& before, const Moment& moment, const Moment& after) {
    float greatest_m2 = 0;
    for (const float time_s : {moment.from_s, moment.until_s}) {
        const float share = (time_s - before.until_s) / (after.from_s - before.until_s);
        for (std::size_t node = 0; node < moment.nodes_m.size(); ++node) {
            const Vec3 blended_m = glm::mix(before.nodes_m[node], after.nodes_m[node], share);
            greatest_m2 = std::max(greatest_m2, length_squared(blended_m - moment.nodes_m[node]));
        }
    }
    return std::sqrt(greatest_m2);
}

struct Cheapest {
    std::ptrdiff_t index = 0;
    float error_m = infinity;
};

// Never the first or the last, so the error is infinite where there are no others.
Cheapest cheapest_to_drop(const std::vector<Moment>& moments) {
    Cheapest cheapest;
    for (std::ptrdiff_t index = 1; index + 1 < std::ssize(moments); ++index) {
        // Errors that were made before may add to this one, or cancel it.
        const float error_m = glm::length(Vec2(error_without_m(moments[index - 1], moments[index], moments[index + 1]),
                                               std::max(moments[index].error_m, moments[index + 1].error_m)));
        if (cheapest.index == 0 || error_m < cheapest.error_m) cheapest = {index, error_m};
    }
    return cheapest;
}

void drop(std::vector<Moment>& moments, const Cheapest& cheapest) {
    moments.erase(moments.begin() + cheapest.index)->error_m = cheapest.error_m;
}

gltf::MorphTarget target_between(const SkinnedMesh& from, const SkinnedMesh& to) {
    gltf::MorphTarget target;
    for (std::uint32_t vertex = 0; vertex < from.positions.size(); ++vertex) {
        const Vec3 shift_m = to.positions[vertex] - from.positions[vertex];
        const Vec3 turn = to.normals[vertex] - from.normals[vertex];
        if (glm::length(shift_m) < unseen_shift_m && glm::length(turn) < unseen_turn) continue;
        target.vertices.push_back(vertex);
        target.position_shifts.push_back(shift_m);
        target.normal_shifts.push_back(turn);
    }
    return target;
}

struct Morphs {
    std::vector<Moment> moments;
    std::vector<std::vector<gltf::MorphTarget>> targets; // for each moment but the first, by mesh

    std::size_t bytes() const {
        // What describes a target in the JSON counts too.
        constexpr std::size_t description_bytes = 700;
        std::size_t total = 0;
        for (const auto& meshes : targets) {
            for (const gltf::MorphTarget& target : meshes) total += target.bytes() + description_bytes;
        }
        return total;
    }

    bool move(const MeshGroup& group) const {
        return std::ranges::any_of(targets, [&](const auto& meshes) {
            return std::ranges::any_of(group.meshes, [&](int mesh) { return !meshes[mesh].vertices.empty(); });
        });
    }

    gltf::Track weights() const {
        gltf::Track track{gltf::TrackPath::weights};
        for (std::size_t index = 0; index < moments.size(); ++index) {
            for (const float time_s : {moments[index].from_s, moments[index].until_s}) {
                if (!track.times_s.empty() && time_s == track.times_s.back()) continue;
                track.times_s.push_back(time_s);
                for (std::size_t target = 1; target < moments.size(); ++target)
                    track.values.push_back(target == index ? 1.0F : 0.0F);
            }
        }
        return track;
    }
};

Morphs choose_morphs(const std::vector<Moment>& moments, const std::vector<SkinnedMesh>& first,
                     std::size_t most_bytes) {
    Morphs morphs{moments};
    for (Cheapest cheapest; (cheapest = cheapest_to_drop(morphs.moments)).error_m < unseen_error_m;)
        drop(morphs.moments, cheapest);
    for (std::size_t index = 1; index < morphs.moments.size(); ++index) {
        const std::vector<SkinnedMesh> bent = skin_car(morphs.moments[index].view);
        std::ranges::transform(first, bent, std::back_inserter(morphs.targets.emplace_back()), target_between);
    }
    while (morphs.targets.size() > 1 && morphs.bytes() > most_bytes) {
        const Cheapest cheapest = cheapest_to_drop(morphs.moments);
        drop(morphs.moments, cheapest);
        morphs.targets.erase(morphs.targets.begin() + cheapest.index - 1);
    }
    return morphs;
}

} // namespace

CarStory::CarStory(const CarView& car, int most_shapes)
    : most_shapes_(most_shapes),
      groups_(group_meshes(*car.model)),
      group_motions_(groups_.size()),
      shapes_{moment_of(0, car)} {
    for (const CarMesh& mesh : car.model->meshes) {
        if (is_shown(car, mesh)) mesh_bytes_ += file_bytes(mesh.surface);
    }
}

void CarStory::add(float time_s, const CarView& car) {
    motion_.add(time_s, car.pose);
    for (std::size_t group = 0; group < groups_.size(); ++group) {
        const CarMesh& mesh = car.model->meshes[groups_[group].meshes[0]];
        group_motions_[group].add(time_s, mesh_pose(car, mesh), is_shown(car, mesh));
    }
    if (has_same_shape(car, shapes_.back().view)) {
        shapes_.back().until_s = time_s;
        return;
    }
    shapes_.push_back(moment_of(time_s, car));
    if (shapes_.size() > most_shapes_ + 1) drop(shapes_, cheapest_to_drop(shapes_));
}

std::size_t CarStory::bytes() const {
    std::size_t total = mesh_bytes_ + motion_.bytes();
    for (const MotionTrack& motion : group_motions_) total += motion.bytes();
    return total;
}

std::size_t CarStory::write(AnimatedModel& file, const std::string& name, int first_texture,
                            std::size_t most_target_bytes) const {
    const CarView& first = shapes_[0].view;
    const int first_material = static_cast<int>(file.model.materials.size());
    for (Material& material : painted_materials(first)) {
        for (TextureUse* use : formats::texture_uses(material)) use->texture += use->texture < 0 ? 0 : first_texture;
        file.model.materials.push_back(std::move(material));
    }
    const std::vector<SkinnedMesh> bent = skin_car(first);
    const Morphs morphs = choose_morphs(shapes_, bent, most_target_bytes);
    const int root = motion_.add_node(file, name, -1, true);
    for (std::size_t group = 0; group < groups_.size(); ++group) {
        if (!group_motions_[group].is_ever_shown()) continue;
        const int node = group_motions_[group].add_node(file, groups_[group].name, root);
        const bool morphs_it = morphs.move(groups_[group]);
        if (morphs_it) file.additions.nodes[node].tracks.push_back(morphs.weights());
        for (const int index : groups_[group].meshes) {
            Mesh& mesh = file.model.nodes[node].meshes.emplace_back(first.model->meshes[index].surface);
            mesh.material += first_material;
            mesh.positions = bent[index].positions;
            mesh.normals = bent[index].normals;
            if (!morphs_it) continue;
            gltf::MeshAdditions& more = file.additions.nodes[node].meshes.emplace_back();
            for (const auto& meshes : morphs.targets) more.targets.push_back(meshes[index]);
        }
    }
    return morphs.bytes();
}

} // namespace crumple::scene
