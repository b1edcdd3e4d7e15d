#include "formats/gltf/scene.hpp"

#include "formats/gltf/primitive.hpp"
#include "formats/repair.hpp"
#include "formats/turn_axis.hpp"

namespace crumple::formats::gltf {
namespace {

constexpr Vec4 no_rotation{0, 0, 0, 1};
constexpr float flat_shading_rad = 0; // what glTF prescribes for a mesh without normals

Quat rotation_of(Vec4 xyzw) {
    return glm::normalize(Quat(xyzw.w, xyzw.x, xyzw.y, xyzw.z));
}

Mat4 compose(Vec3 translation, Vec4 rotation, Vec3 scale) {
    Mat4 matrix = glm::mat4_cast(rotation_of(rotation));
    for (int axis = 0; axis < 3; ++axis) matrix[axis] *= scale[axis];
    matrix[3] = Vec4(translation, 1);
    return matrix;
}

Mat4 local_transform(const Field& node) {
    if (!node["matrix"]) {
        return compose(node["translation"].vector(Vec3(0)), node["rotation"].vector(no_rotation),
                       node["scale"].vector(Vec3(1)));
    }
    std::array<float, 16> numbers{};
    node["matrix"].read_numbers(numbers);
    Mat4 matrix(1);
    for (int column = 0; column < 4; ++column) {
        for (int row = 0; row < 3; ++row) matrix[column][row] = numbers[4 * column + row];
    }
    return matrix;
}

Field instancing_of(const Field& node) {
    return node.extension("EXT_mesh_gpu_instancing")["attributes"];
}

std::size_t size_in_bytes(const Mesh& mesh) {
    const std::size_t vertex_bytes = 2 * sizeof(Vec3) + mesh.uv_sets.size() * sizeof(Vec2);
    return mesh.name.size() + mesh.positions.size() * vertex_bytes + mesh.colours.size() * sizeof(Vec4) +
           mesh.indices.size() * sizeof(std::uint32_t);
}

class SceneReader {
public:
    explicit SceneReader(Data& data) : data_(data), sources_(data.root["nodes"]), nodes_(data.import.model.nodes) {}

    void read() {
        limits::nodes.check(sources_.size());
        link_parents();
        node_of_source_.assign(sources_.size(), -1);
        for (const std::size_t root : roots()) add_node(root, -1, true);
        // Nothing is decoded until the whole scene is known to fit.
        for (const std::size_t source : with_mesh_) count_geometry(sources_.at(source));
        for (const std::size_t source : with_mesh_) add_geometry(source);
        for (const Field& animation : data_.root["animations"].items()) read_animation(animation);
    }

private:
    // Gives every node its world transform, since a skin's joints need not be in the scene.
    void link_parents() {
        parent_.assign(sources_.size(), -1);
        for (std::size_t source = 0; source < sources_.size(); ++source) {
            for (const Field& child : sources_.at(source)["children"].items()) {
                int& parent = parent_[child.index_into(sources_)];
                if (parent >= 0) child.fail("already has a parent; a node may have only one");
                parent = static_cast<int>(source);
            }
        }
        to_world_.resize(sources_.size());
        std::size_t reached = 0;
        for (std::size_t source = 0; source < sources_.size(); ++source) {
            if (parent_[source] < 0) reached += place(source, Mat4(1), 1);
        }
        if (reached < sources_.size()) throw Failure("its nodes form a cycle: one is its own ancestor");
    }

    std::size_t place(std::size_t source, const Mat4& parent_to_world, std::size_t depth) {
        limits::node_depth.check(depth);
        const Field node = sources_.at(source);
        to_world_[source] = parent_to_world * local_transform(node);
        std::size_t placed = 1;
        for (const Field& child : node["children"].items())
            placed += place(child.count(), to_world_[source], depth + 1);
        return placed;
    }

    std::vector<std::size_t> roots() const {
        const Field scenes = data_.root["scenes"];
        const Field chosen = data_.root["scene"];
        std::vector<std::size_t> roots;
        for (const Field& root : scenes.at(chosen ? chosen.index_into(scenes) : 0)["nodes"].items()) {
            roots.push_back(root.index_into(sources_));
        }
        if (!roots.empty()) return roots;
        for (std::size_t source = 0; source < parent_.size(); ++source) {
            if (parent_[source] < 0) roots.push_back(source);
        }
        return roots;
    }

    Field mesh_of(const Field& node) const {
        const Field meshes = data_.root["meshes"];
        return meshes.at(node["mesh"].index_into(meshes));
    }

    void add_node(std::size_t source, int parent, bool visible) {
        if (node_of_source_[source] >= 0) return;
        const Field field = sources_.at(source);
        ModelNode node{.name = field["name"].as_text(), .parent = parent, .to_world = to_world_[source]};
        if (node.name.empty() && field["mesh"]) node.name = mesh_of(field)["name"].as_text();
        data_.import.decoded_bytes.spend(node.name.size());
        const Field extras = field["extras"];
        for (const std::string& key : extras.keys()) node.extras[key] = extras[key].as_text();
        visible = visible && field.extension("KHR_node_visibility")["visible"].flag(true);
        if (visible && field["mesh"]) with_mesh_.push_back(source);

        const int index = static_cast<int>(nodes_.size());
        node_of_source_[source] = index;
        nodes_.push_back(std::move(node));
        node_budget_.spend(1);
        for (const Field& child : field["children"].items()) add_node(child.count(), index, visible);
    }

    // 0 for a node that is not instanced.
    std::size_t count_instances(const Field& node) const {
        const Field attributes = instancing_of(node);
        const std::vector<std::string> names = attributes.keys();
        return names.empty() ? 0 : data_.accessor(attributes[names.front()])["count"].count();
    }

    void count_geometry(const Field& node) {
        const std::size_t instances = count_instances(node);
        node_budget_.spend(instances);
        const std::size_t copies = std::max<std::size_t>(instances, 1);
        const Field primitives = mesh_of(node)["primitives"];
        mesh_budget_.spend(primitives.size(), copies);
        for (const Field& primitive : primitives.items())
            triangle_budget_.spend(count_triangles(data_, primitive), copies);
    }

    RestPose rest_pose(const Field& node) {
        RestPose pose;
        const Field weights = node["weights"] ? node["weights"] : mesh_of(node)["weights"];
        data_.import.decoded_bytes.spend(weights.size(), sizeof(Field));
        for (const Field& weight : weights.items()) pose.morph_weights.push_back(weight.number(0));
        if (!node["skin"]) return pose;

        const Field skins = data_.root["skins"];
        const Field skin = skins.at(node["skin"].index_into(skins));
        data_.import.decoded_bytes.spend(skin["joints"].size(), sizeof(Mat4));
        for (const Field& joint : skin["joints"].items()) pose.joints.push_back(to_world_[joint.index_into(sources_)]);
        const Field reference = skin["inverseBindMatrices"];
        if (!reference) return pose;
        const Table& inverse_binds = data_.table(reference);
        if (inverse_binds.width != 16 || inverse_binds.rows() < pose.joints.size()) {
            reference.fail("must have a matrix for each joint");
        }
        for (std::size_t joint = 0; joint < pose.joints.size(); ++joint) {
            Mat4 inverse_bind;
            for (int at = 0; at < 16; ++at) inverse_bind[at / 4][at % 4] = inverse_binds.values[16 * joint + at];
            pose.joints[joint] *= inverse_bind;
        }
        return pose;
    }

    void add_geometry(std::size_t source) {
        const Field field = sources_.at(source);
        const int index = node_of_source_[source];
        const RestPose pose = rest_pose(field);
        // Joints alone place a skinned mesh.
        if (!pose.joints.empty()) nodes_[index].to_world = Mat4(1);

        std::vector<Mesh> meshes;
        for (const Field& primitive : mesh_of(field)["primitives"].items()) {
            if (count_triangles(data_, primitive) == 0) {
                data_.import.warn("points and lines are left out");
                continue;
            }
            Mesh mesh = read_primitive(data_, primitive, pose);
            const Field extras = primitive["extras"];
            mesh.name = extras.is_object() && extras["name"] ? extras["name"].as_text() : nodes_[index].name;
            data_.import.decoded_bytes.spend(mesh.name.size());
            repair_mesh(mesh, flat_shading_rad, data_.import);
            meshes.push_back(std::move(mesh));
        }
        if (count_instances(field) == 0) {
            nodes_[index].meshes = std::move(meshes);
        } else {
            add_instances(field, index, meshes);
        }
    }

    void add_instances(const Field& field, int parent, const std::vector<Mesh>& meshes) {
        const std::size_t count = count_instances(field);
        data_.import.decoded_bytes.spend(count, nodes_[parent].name.size());
        for (const Mesh& mesh : meshes) data_.import.decoded_bytes.spend(count, size_in_bytes(mesh));
        const Field attributes = instancing_of(field);
        const auto value = [&](const char* name, std::size_t instance, auto fallback) {
            if (!attributes[name]) return fallback;
            const Table& table = data_.table(attributes[name]);
            if (table.rows() != count) attributes.fail("must all have the same count");
            return table.row(instance, fallback);
        };
        for (std::size_t instance = 0; instance < count; ++instance) {
            const Mat4 local = compose(value("TRANSLATION", instance, Vec3(0)),
                                       value("ROTATION", instance, no_rotation), value("SCALE", instance, Vec3(1)));
            nodes_.push_back({nodes_[parent].name, parent, nodes_[parent].to_world * local, meshes});
        }
    }

    // Animations are only hints, so a faulty one does not stop the import.
    void read_animation(const Field& animation) {
        try {
            for (const Field& channel : animation["channels"].items()) {
                const Field target = channel["target"];
                if (target["path"].text() != "rotation" || !target["node"]) continue;
                const std::size_t source = target["node"].index_into(sources_);
                const int index = node_of_source_[source];
                if (index < 0 || nodes_[index].animated_axis) continue;
                const Field samplers = animation["samplers"];
                const Field sampler = samplers.at(channel["sampler"].index_into(samplers));
                const Mat4 parent_to_world = parent_[source] < 0 ? Mat4(1) : to_world_[parent_[source]];
                nodes_[index].animated_axis = turn_axis(rotation_keys(sampler), parent_to_world);
            }
        } catch (const Failure& failure) {
            data_.import.warn(std::string("an animation is ignored: ") + failure.what());
        }
    }

    std::vector<Quat> rotation_keys(const Field& sampler) {
        const Table& table = data_.table(sampler["output"]);
        data_.import.decoded_bytes.spend(table.rows(), sizeof(Quat));
        // A spline's keys are triples: tangent, value, tangent.
        const bool spline = sampler["interpolation"].text() == "CUBICSPLINE";
        std::vector<Quat> keys;
        for (std::size_t row = spline ? 1 : 0; row < table.rows(); row += spline ? 3 : 1) {
            keys.push_back(rotation_of(table.row(row, no_rotation)));
        }
        return keys;
    }

    Data& data_;
    const Field sources_; // the file's nodes
    std::vector<ModelNode>& nodes_;
    std::vector<int> parent_;
    std::vector<Mat4> to_world_;
    std::vector<int> node_of_source_; // -1 outside the scene
    std::vector<std::size_t> with_mesh_;
    Budget node_budget_{limits::nodes};
    Budget mesh_budget_{limits::meshes};
    Budget triangle_budget_{limits::triangles};
};

} // namespace

void read_scene(Data& data) {
    SceneReader(data).read();
}

} // namespace crumple::formats::gltf
