#include "formats/gltf/primitive.hpp"

#include "formats/gltf/constants.hpp"
#include "formats/gltf/draco.hpp"
#include "formats/repair.hpp"

#include <algorithm>
#include <numeric>

namespace crumple::formats::gltf {
namespace {

using Indices = std::vector<std::uint32_t>;

Indices as_triangle_list(Indices indices, std::size_t mode) {
    if (mode == mode_triangles) {
        indices.resize(indices.size() / 3 * 3);
        return indices;
    }
    Indices list;
    for (std::size_t at = 0; at + 2 < indices.size(); ++at) {
        const std::size_t odd = at % 2;
        const auto [a, b, c] = mode == mode_strip
                                   ? std::array{indices[at], indices[at + 1 + odd], indices[at + 2 - odd]}
                                   : std::array{indices[at + 1], indices[at + 2], indices[0]};
        // Strips are joined by triangles that repeat a vertex.
        if (a != b && b != c && c != a) list.insert(list.end(), {a, b, c});
    }
    return list;
}

// Reads only the vertices that the triangles use, since many primitives may share one long accessor.
class PrimitiveReader {
public:
    PrimitiveReader(Data& data, const Field& primitive) : data_(data), primitive_(primitive) {}

    Mesh read(const RestPose& pose) {
        read_indices();
        mesh_.positions = attribute("POSITION", Vec3(0));
        mesh_.normals = attribute("NORMAL", Vec3(0));
        mesh_.colours = attribute("COLOR_0", Vec4(1));
        for (int set = 0; set < limits::uv_sets; ++set) {
            std::vector<Vec2> uvs = attribute("TEXCOORD_" + std::to_string(set), Vec2(0));
            if (uvs.empty()) continue;
            mesh_.uv_sets.resize(set, std::vector<Vec2>(used_.size(), Vec2(0)));
            mesh_.uv_sets.push_back(std::move(uvs));
        }
        apply_morphs(pose.morph_weights);
        if (!pose.joints.empty()) apply_skin(pose.joints);
        const Field material = primitive_["material"];
        mesh_.material = material ? static_cast<int>(material.index_into(data_.root["materials"])) : -1;
        return std::move(mesh_);
    }

private:
    void read_indices() {
        if (primitive_.extension("KHR_draco_mesh_compression")) {
            draco_ = decode_draco(data_, primitive_, count_triangles(data_, primitive_));
            mesh_.indices = std::move(draco_.indices);
        } else {
            Indices indices;
            if (primitive_["indices"]) {
                indices = data_.indices(primitive_["indices"]);
            } else {
                indices.resize(data_.table(primitive_["attributes"]["POSITION"]).rows());
                std::iota(indices.begin(), indices.end(), 0);
            }
            mesh_.indices = as_triangle_list(std::move(indices), primitive_["mode"].count(mode_triangles));
        }
        used_ = renumber_used(mesh_.indices);
    }

    template <class Value>
    std::vector<Value> used_rows(const Table& table, const Field& reference, Value fallback) {
        if (!used_.empty() && used_.back() >= table.rows()) reference.fail("has fewer vertices than the indices name");
        if (table.width < std::min<std::size_t>(Value::length(), 3)) reference.fail("has too few components");
        data_.import.decoded_bytes.spend(used_.size(), sizeof(Value));
        std::vector<Value> values;
        values.reserve(used_.size());
        for (const std::uint32_t row : used_) values.push_back(table.row(row, fallback));
        return values;
    }

    // Empty if the primitive lacks it.
    template <class Value>
    std::vector<Value> attribute(const std::string& name, Value fallback) {
        const Field reference = primitive_["attributes"][name];
        if (!reference) return {};
        const auto compressed = draco_.attributes.find(name);
        const Table& table = compressed != draco_.attributes.end() ? compressed->second : data_.table(reference);
        return used_rows(table, reference, fallback);
    }

    void apply_morphs(const std::vector<float>& weights) {
        const Field targets = primitive_["targets"];
        for (std::size_t target = 0; target < std::min(weights.size(), targets.size()); ++target) {
            if (weights[target] == 0) continue;
            for (auto [name, values] : {std::pair{"POSITION", &mesh_.positions}, std::pair{"NORMAL", &mesh_.normals}}) {
                const Field reference = targets.at(target)[name];
                if (!reference) continue;
                const std::vector<Vec3> moves = used_rows(data_.table(reference), reference, Vec3(0));
                for (std::size_t at = 0; at < values->size(); ++at) (*values)[at] += weights[target] * moves[at];
            }
        }
    }

    void apply_skin(const std::vector<Mat4>& joints) {
        data_.import.decoded_bytes.spend(used_.size(), sizeof(Mat4));
        std::vector<Mat4> blends(used_.size(), Mat4(0));
        for (int set = 0;; ++set) {
            const std::vector<Vec4> chosen = attribute("JOINTS_" + std::to_string(set), Vec4(0));
            const std::vector<Vec4> weights = attribute("WEIGHTS_" + std::to_string(set), Vec4(0));
            if (chosen.empty() || weights.empty()) break;
            for (std::size_t vertex = 0; vertex < blends.size(); ++vertex) {
                for (int slot = 0; slot < 4; ++slot) {
                    if (weights[vertex][slot] == 0) continue;
                    const float joint = chosen[vertex][slot];
                    const bool known = joint >= 0 && joint < static_cast<float>(joints.size());
                    if (!known) primitive_.fail("names a joint that its skin lacks");
                    blends[vertex] += weights[vertex][slot] * joints[static_cast<std::size_t>(joint)];
                }
            }
        }
        for (std::size_t vertex = 0; vertex < blends.size(); ++vertex) {
            const float total_weight = blends[vertex][3][3];
            const Mat4 blend = total_weight > 0 ? blends[vertex] / total_weight : joints[0];
            mesh_.positions[vertex] = Vec3(blend * Vec4(mesh_.positions[vertex], 1));
            if (mesh_.normals.empty()) continue;
            mesh_.normals[vertex] = glm::transpose(glm::inverse(Mat3(blend))) * mesh_.normals[vertex];
        }
    }

    Data& data_;
    const Field& primitive_;
    DracoMesh draco_;
    Indices used_;
    Mesh mesh_;
};

} // namespace

std::size_t count_triangles(const Data& data, const Field& primitive) {
    const std::size_t mode = primitive["mode"].count(mode_triangles);
    if (mode > mode_fan) primitive["mode"].fail("is not one that glTF defines");
    const Field positions = primitive["attributes"]["POSITION"];
    if (mode < mode_triangles || !positions) return 0;
    const std::size_t corners = data.accessor(primitive["indices"] ? primitive["indices"] : positions)["count"].count();
    // A Draco stream has its own indices, and a closed surface has two triangles for each vertex.
    if (!primitive["indices"] && primitive.extension("KHR_draco_mesh_compression")) return 2 * corners;
    return mode == mode_triangles ? corners / 3 : std::max<std::size_t>(corners, 2) - 2;
}

Mesh read_primitive(Data& data, const Field& primitive, const RestPose& pose) {
    return PrimitiveReader(data, primitive).read(pose);
}

} // namespace crumple::formats::gltf
