#include "formats/gltf/write_file.hpp"

#include "core/failure.hpp"
#include "formats/gltf/constants.hpp"

#include <algorithm>
#include <cmath>

namespace crumple::formats::gltf {

std::size_t GlbFile::add_view(const void* data, std::size_t size, int target) {
    Json view;
    view["buffer"] = 0;
    view["byteOffset"] = binary_.size();
    view["byteLength"] = size;
    if (target != 0) view["target"] = target;
    const auto* bytes = static_cast<const std::uint8_t*>(data);
    binary_.insert(binary_.end(), bytes, bytes + size);
    binary_.resize((binary_.size() + 3) / 4 * 4);
    return append(root_["bufferViews"], std::move(view));
}

std::size_t GlbFile::add_accessor(std::size_t view, int component_type, const std::string& type, std::size_t count) {
    Json accessor;
    accessor["bufferView"] = view;
    accessor["componentType"] = component_type;
    accessor["type"] = type;
    accessor["count"] = count;
    return append(root_["accessors"], std::move(accessor));
}

Json GlbFile::add_target(const MorphTarget& target, std::size_t vertex_count) {
    const std::size_t count = target.vertices.size();
    const std::size_t indices = count == 0 ? 0 : add_view(target.vertices.data(), count * sizeof(std::uint32_t));
    const auto add_shifts = [&](const std::vector<Vec3>& shifts) {
        Json accessor{{"componentType", type_float}, {"type", "VEC3"}, {"count", vertex_count}};
        Bounds bounds;
        if (count < vertex_count) bounds.add(Vec3(0));
        for (const Vec3 shift : shifts) {
            if (!std::isfinite(shift.x + shift.y + shift.z)) throw Failure("a morph target is not finite");
            bounds.add(shift);
        }
        accessor["min"] = as_json(bounds.low);
        accessor["max"] = as_json(bounds.high);
        if (count > 0) {
            Json& sparse = accessor["sparse"];
            sparse["count"] = count;
            sparse["indices"] = {{"bufferView", indices}, {"componentType", type_uint32}};
            sparse["values"]["bufferView"] = add_view(shifts.data(), count * sizeof(Vec3));
        }
        return append(root_["accessors"], std::move(accessor));
    };
    Json entry;
    entry["POSITION"] = add_shifts(target.position_shifts);
    entry["NORMAL"] = add_shifts(target.normal_shifts);
    return entry;
}

void GlbFile::add_track(int node, const Track& track) {
    struct Layout {
        const char* path;
        const char* type;
        std::size_t width;
    };
    constexpr std::array<Layout, 4> layouts = {
        {{"translation", "VEC3", 3}, {"rotation", "VEC4", 4}, {"scale", "VEC3", 3}, {"weights", "SCALAR", 1}}};
    const Layout& layout = layouts[static_cast<std::size_t>(track.path)];
    if (!std::ranges::all_of(track.values, [](float value) { return std::isfinite(value); }))
        throw Failure("an animation holds a number that is not finite");
    const auto add_floats = [&](const std::vector<float>& values, const char* type, std::size_t width) {
        return add_accessor(add_view(values.data(), values.size() * sizeof(float)), type_float, type,
                            values.size() / width);
    };
    Json sampler;
    sampler["input"] = add_floats(track.times_s, "SCALAR", 1);
    root_["accessors"].back()["min"] = Json::array({track.times_s.front()});
    root_["accessors"].back()["max"] = Json::array({track.times_s.back()});
    sampler["output"] = add_floats(track.values, layout.type, layout.width);
    sampler["interpolation"] = track.stepped ? "STEP" : "LINEAR";
    Json& animation = root_["animations"][0];
    Json channel;
    channel["sampler"] = append(animation["samplers"], std::move(sampler));
    channel["target"] = {{"node", node}, {"path", layout.path}};
    append(animation["channels"], std::move(channel));
}

Bytes GlbFile::pack() const {
    std::string json = root_.dump(-1, ' ', false, Json::error_handler_t::replace);
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const std::size_t binary_bytes = binary_.empty() ? 0 : chunk_header_bytes + binary_.size();
    const std::size_t total = glb_header_bytes + chunk_header_bytes + json.size() + binary_bytes;
    if (total > UINT32_MAX) throw Failure("it would be larger than 4 GB");
    Bytes glb;
    glb.reserve(total);
    const auto put = [&](std::initializer_list<std::size_t> words) {
        for (const std::size_t word : words) {
            for (int shift = 0; shift < 32; shift += 8) glb.push_back(static_cast<std::uint8_t>(word >> shift));
        }
    };
    put({glb_magic, glb_version, total, json.size(), json_chunk_type});
    glb.insert(glb.end(), json.begin(), json.end());
    if (!binary_.empty()) put({binary_.size(), binary_chunk_type});
    glb.insert(glb.end(), binary_.begin(), binary_.end());
    return glb;
}

} // namespace crumple::formats::gltf
