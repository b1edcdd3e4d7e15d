#include "bake/swap/stage_names.hpp"

#include "bake/panels/names.hpp"

#include <algorithm>

namespace crumple::bake {
namespace {

const std::map<std::string_view, SwapStage> stage_words = {
    {"ok", SwapStage::intact},       {"intact", SwapStage::intact},    {"undamaged", SwapStage::intact},
    {"dam", SwapStage::damaged},     {"dmg", SwapStage::damaged},      {"damage", SwapStage::damaged},
    {"damaged", SwapStage::damaged}, {"dented", SwapStage::damaged},   {"wreck", SwapStage::wrecked},
    {"wrecked", SwapStage::wrecked}, {"destroyed", SwapStage::wrecked}};

struct StagedName {
    std::string stem; // without the word for its stage
    SwapStage stage = SwapStage::intact;
};

StagedName read_name(std::string_view name) {
    const std::string plain = panels::plain_name(name);
    StagedName read;
    for (std::string_view rest = plain; !rest.empty();) {
        const std::string_view word = rest.substr(0, rest.find('_'));
        rest.remove_prefix(std::min(word.size() + 1, rest.size()));
        if (const auto known = stage_words.find(word); known != stage_words.end()) {
            read.stage = known->second;
        } else {
            read.stem.append(word).push_back('_');
        }
    }
    return read;
}

bool is_under(const Model& model, int node, int ancestor) {
    while (node > ancestor && model.nodes[node].parent < node) node = model.nodes[node].parent;
    return node == ancestor;
}

bool is_named_by(const BakeSettings& settings, const std::string& name) {
    return std::ranges::count(settings.keep, name) + std::ranges::count(settings.drop, name) > 0;
}

} // namespace

std::vector<ArtistStages> find_artist_stages(const Model& model, const BakeSettings& settings) {
    const int count = static_cast<int>(model.nodes.size());
    std::vector<StagedName> names;
    names.reserve(model.nodes.size());
    std::map<std::string, int> intact_nodes; // by stem
    for (int node = 0; node < count; ++node) {
        const StagedName& name = names.emplace_back(read_name(model.nodes[node].name));
        if (name.stage == SwapStage::intact && !name.stem.empty()) intact_nodes.try_emplace(name.stem, node);
    }

    struct Membership {
        int set = -1;
        SwapStage stage = SwapStage::intact;
    };
    std::vector<Membership> members(model.nodes.size());
    std::vector<ArtistStages> found;
    for (int node = 0; node < count; ++node) {
        if (names[node].stage == SwapStage::intact || is_named_by(settings, model.nodes[node].name)) continue;
        const auto twin = intact_nodes.find(names[node].stem);
        if (twin == intact_nodes.end() || is_under(model, twin->second, node)) continue;
        Membership& intact = members[twin->second];
        if (intact.set < 0) {
            intact.set = static_cast<int>(found.size());
            found.push_back({model.nodes[twin->second].name});
        }
        members[node] = {intact.set, names[node].stage};
    }
    for (int node = 0; node < count; ++node) {
        const int parent = model.nodes[node].parent;
        if (members[node].set < 0 && parent >= 0 && parent < node) members[node] = members[parent];
        const auto [set, stage] = members[node];
        if (set < 0 || (stage == SwapStage::intact && model.nodes[node].meshes.empty())) continue;
        ArtistStages& stages = found[set];
        (stage == SwapStage::intact    ? stages.intact
         : stage == SwapStage::damaged ? stages.damaged
                                       : stages.wrecked)
            .push_back(node);
    }
    std::erase_if(found, [](const ArtistStages& stages) { return stages.intact.empty(); });
    return found;
}

Model without_damage(Model model, std::span<const ArtistStages> found) {
    for (const ArtistStages& stages : found) {
        for (const std::vector<int>* nodes : {&stages.damaged, &stages.wrecked}) {
            for (const int node : *nodes)
                model.nodes[node] = {"", model.nodes[node].parent, model.nodes[node].to_world};
        }
    }
    return model;
}

} // namespace crumple::bake
