#include "scene/yard.hpp"
#include "support/program.hpp"

#include <crumple/own_renderer.hpp>
#include <crumple/terrain.hpp>
#include <crumple/tools/crash.hpp>

#include <nlohmann/json.hpp>

#include <cstring>

namespace crumple::test {
namespace {

using Json = nlohmann::json;

class Glb {
public:
    explicit Glb(Bytes bytes) : bytes_(std::move(bytes)) {
        std::uint32_t json_bytes = 0;
        std::memcpy(&json_bytes, &bytes_.at(12), 4);
        json = Json::parse(bytes_.begin() + 20, bytes_.begin() + 20 + json_bytes);
        binary_ = 28 + std::size_t{json_bytes};
    }

    template <class Value>
    std::vector<Value> values(const Json& index) const {
        const Json& accessor = json["accessors"][index.get<std::size_t>()];
        if (!accessor.contains("sparse")) {
            if (accessor.contains("bufferView")) return view<Value>(accessor);
            return std::vector(accessor["count"].get<std::size_t>(), Value(0));
        }
        std::vector all(accessor["count"].get<std::size_t>(), Value(0));
        const auto places = view<std::uint32_t>(accessor["sparse"]["indices"]);
        const auto some = view<Value>(accessor["sparse"]["values"]);
        for (std::size_t at = 0; at < places.size(); ++at) all[places[at]] = some[at];
        return all;
    }

    // Null if there is none.
    Json sampler(std::size_t node, const std::string& path) const {
        const Json& animation = json["animations"][0];
        for (const Json& channel : animation["channels"]) {
            if (channel["target"]["node"] == node && channel["target"]["path"] == path)
                return animation["samplers"][channel["sampler"].get<std::size_t>()];
        }
        return {};
    }

    std::size_t node_named(const std::string& name) const {
        const Json& nodes = json["nodes"];
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            if (nodes[node]["name"] == name) return node;
        }
        throw Failure("there is no node " + name);
    }

    const Json& primitives(std::size_t node) const {
        return json["meshes"][json["nodes"][node]["mesh"].get<std::size_t>()]["primitives"];
    }

    Json json;

private:
    template <class Value>
    std::vector<Value> view(const Json& owner) const {
        const Json& found = json["bufferViews"][owner["bufferView"].get<std::size_t>()];
        std::vector<Value> read(found["byteLength"].get<std::size_t>() / sizeof(Value));
        std::memcpy(read.data(), &bytes_[binary_ + found["byteOffset"].get<std::size_t>()],
                    read.size() * sizeof(Value));
        return read;
    }

    Bytes bytes_;
    std::size_t binary_ = 0;
};

void expect_valid(const ScratchFolder& folder, const std::string& file) {
    constexpr int validator_absent = 77;
    const Ran ran = run_program({(source_folder() / "scripts/validate-gltf").string(), file}, folder.path());
    if (ran.status == validator_absent) GTEST_SKIP() << "gltf-validator is not installed";
    EXPECT_EQ(ran.status, 0) << ran.out << ran.errors;
}

void expect_mesh_of(const CarModel& car, const Glb& glb, const Json& primitive) {
    const Json& ours = primitive["extras"]["crumple"];
    const Json& attributes = primitive["attributes"];
    const CarMesh& mesh = car.meshes.at(ours["mesh"].get<std::size_t>());
    EXPECT_TRUE(glb.values<Vec3>(attributes["POSITION"]) == mesh.surface.positions);
    EXPECT_EQ(attributes.contains("_EMBEDDING"), mesh.wheel < 0);
    EXPECT_TRUE(mesh.wheel >= 0 || glb.values<Vec3>(attributes["_EMBEDDING"]) == mesh.embedding);
    ASSERT_EQ(ours.contains("atlas_uv"), !mesh.atlas_uvs.empty());
    if (mesh.atlas_uvs.empty()) return;
    EXPECT_TRUE(glb.values<Vec2>(attributes[ours["atlas_uv"].get<std::string>()]) == mesh.atlas_uvs);
    EXPECT_TRUE(glb.values<Vec4>(attributes[ours["atlas_tangent"].get<std::string>()]) == mesh_tangents(car, mesh));
}

TEST(EngineGlb, HoldsEveryMeshWithItsAtlasTangentsAndEmbedding) {
    // One painted mesh has a normal map of its own, which must keep TANGENT.
    CarModel edited = *stock_car();
    const auto painted = std::ranges::find(edited.meshes, MeshRole::paint, &CarMesh::role);
    ASSERT_FALSE(edited.textures.empty());
    edited.materials.push_back({.normal_map = {0}});
    painted->surface.material = static_cast<int>(edited.materials.size()) - 1;
    const auto car = std::make_shared<const CarModel>(std::move(edited));

    const Bytes bytes = or_fail(encode_engine_glb(car));
    const Glb glb(bytes);
    const Json& ours = glb.json["nodes"][0]["extras"]["crumple"];
    ASSERT_EQ(ours["nodes_m"].size(), 3 * car->lattice.nodes.size());
    EXPECT_EQ(ours["nodes_m"].back().get<float>(), car->lattice.nodes.back().position_m.z);
    EXPECT_EQ(ours["lattice_size"][2], car->lattice.size.z);
    std::size_t meshes = 0;
    int with_two_tangents = 0;
    for (const Json& mesh : glb.json["meshes"]) {
        for (const Json& primitive : mesh["primitives"]) {
            expect_mesh_of(*car, glb, primitive);
            ++meshes;
            with_two_tangents += primitive["attributes"].contains("_ATLAS_TANGENT") ? 1 : 0;
        }
    }
    EXPECT_EQ(meshes, car->meshes.size());
    EXPECT_EQ(with_two_tangents, 1);
    EXPECT_FALSE(encode_engine_glb(nullptr));
    const ScratchFolder folder;
    or_fail(write_file(folder / "car.glb", bytes));
    expect_valid(folder, "car.glb");
}

TEST(EngineGlb, BakeWritesItButNeverOverTheModel) {
    const ScratchFolder folder;
    std::filesystem::copy_file(stock_folder() / "hatchback.glb", folder / "car.glb");
    for (const char* name : {"car.glb", "car.gltf"})
        EXPECT_NE(run_crumple({"bake", "car.glb", "--engine-glb", name}, folder.path()).status, 0);
    EXPECT_NE(run_crumple({"bake", "car.glb", "-o", "a.glb", "--engine-glb", "a.glb"}, folder.path()).status, 0);
    EXPECT_NE(run_crumple({"bake", ".", "--engine-glb", "a.glb"}, folder.path()).status, 0);
    const Ran ran = run_crumple({"bake", "car.glb", "--engine-glb", "engine.glb"}, folder.path());
    ASSERT_EQ(ran.status, 0) << ran.errors;
    const SharedCarModel car = or_fail(load_car((folder / "car.crumple").string(), stock_folder()));
    const Bytes expected = or_fail(encode_engine_glb(car));
    EXPECT_TRUE(file_content(folder / "engine.glb") == std::string(expected.begin(), expected.end()));
}

// The front of the shell, as the file shows it at a time.
float front_at_m(const Glb& glb, float time_s) {
    const std::size_t node = glb.node_named("body");
    const Json sampler = glb.sampler(node, "weights");
    const auto times_s = glb.values<float>(sampler["input"]);
    const auto weights = glb.values<float>(sampler["output"]);
    const std::size_t targets = weights.size() / times_s.size();
    const std::size_t key = std::ranges::lower_bound(times_s.begin() + 1, times_s.end() - 1, time_s) - times_s.begin();
    const float share = (time_s - times_s[key - 1]) / (times_s[key] - times_s[key - 1]);
    float front_m = -infinity;
    for (const Json& primitive : glb.primitives(node)) {
        std::vector<Vec3> positions = glb.values<Vec3>(primitive["attributes"]["POSITION"]);
        for (std::size_t target = 0; target < targets; ++target) {
            const float weight =
                glm::mix(weights[(key - 1) * targets + target], weights[key * targets + target], share);
            if (weight == 0) continue;
            const auto shifts = glb.values<Vec3>(primitive["targets"][target]["POSITION"]);
            for (std::size_t at = 0; at < shifts.size(); ++at) positions[at] += weight * shifts[at];
        }
        for (const Vec3 position : positions) front_m = std::max(front_m, position.z);
    }
    return front_m;
}

float front_of_m(const CarView& car) {
    const std::vector<SkinnedMesh> skinned = skin_car(car);
    float front_m = -infinity;
    for (std::size_t index = 0; index < skinned.size(); ++index) {
        const CarMesh& mesh = car.model->meshes[index];
        if (mesh.part != 0 || mesh.wheel >= 0 || mesh.pane >= 0) continue;
        for (const Vec3 position : skinned[index].positions) front_m = std::max(front_m, position.z);
    }
    return front_m;
}

const std::vector<Frame>& hard_crash() {
    static const std::vector<Frame> frames = [] {
        Trial trial(yard({car_at(Vec3(0), {0, 0, mps(110)})}, {wall_at(4)}));
        std::vector<Frame> made{trial.simulation().frame()};
        trial.play(0.6F, [&] { made.push_back(trial.simulation().frame()); });
        return made;
    }();
    return frames;
}

Result<Bytes> animate(const std::vector<Frame>& frames, const AnimationDef& def = {}) {
    AnimationRecorder recorder(def);
    for (const Frame& frame : frames) {
        if (const Status added = recorder.add(frame); !added) return added.error();
    }
    return recorder.encode("crash");
}

TEST(Animation, FollowsTheCrashTickByTick) {
    const std::vector<Frame>& frames = hard_crash();
    const Glb glb(or_fail(animate(frames)));
    for (std::size_t tick = 0; tick < frames.size(); tick += 3)
        EXPECT_NEAR(front_at_m(glb, static_cast<float>(frames[tick].time_s)), front_of_m(frames[tick].cars[0]), 0.01F)
            << tick;
    const CarView& wreck = frames.back().cars[0];
    EXPECT_LT(front_of_m(wreck), front_of_m(frames[0].cars[0]) - 0.5F);
    EXPECT_EQ(glb.values<Vec3>(glb.sampler(glb.node_named("car_0"), "translation")["output"]).back(),
              wreck.pose.position_m);
    int gone = 0;
    for (std::size_t pane = 0; pane < wreck.panes.size(); ++pane) {
        const Json scale = glb.sampler(glb.node_named(wreck.model->panes[pane].name), "scale");
        ASSERT_EQ(!scale.is_null(), wreck.panes[pane].state == PaneState::shattered);
        gone += !scale.is_null() && glb.values<Vec3>(scale["output"]).back() == Vec3(0) ? 1 : 0;
    }
    EXPECT_GT(gone, 0);
}

TEST(Animation, KeepsToItsLimitsAndAlwaysEndsOnTheWreck) {
    const std::vector<Frame>& frames = hard_crash();
    const Bytes least = or_fail(animate(frames, {.most_shapes = 1}));
    const Bytes tight = or_fail(animate(frames, {.most_bytes = 2 * least.size()}));
    EXPECT_LE(tight.size(), 2 * least.size());
    EXPECT_GT(tight.size(), least.size());
    for (const Glb& glb : {Glb(least), Glb(tight)})
        EXPECT_NEAR(front_at_m(glb, static_cast<float>(frames.back().time_s)), front_of_m(frames.back().cars[0]),
                    0.001F);
    EXPECT_FALSE(animate(frames, {.most_bytes = least.size() - 1, .most_shapes = 1}));

    const Status first = AnimationRecorder({.most_bytes = 100'000}).add(frames[0]);
    ASSERT_FALSE(first);
    EXPECT_NE(first.error().message.find("limit of 0.1 MB"), std::string::npos);
    EXPECT_FALSE(animate(frames, {.most_shapes = 0}));
    EXPECT_FALSE(animate({}));
    EXPECT_FALSE(animate({frames[1], frames[0]}));
    EXPECT_FALSE(animate({Frame{.cars = {CarView{}}}}));
}

TEST(Animation, ShowsPropsCratersAndRubbleAndIsValid) {
    SceneCar dented = car_at({0, 0, -3}, {0, 0, mps(50)});
    dented.def.damage.model = DamageModel::dent;
    SceneProp rail = wall_at(1);
    rail.dent_toughness = 1;
    Scene scene{.duration_s = 0.7F, .cars = {dented}, .props = {rail}};
    scene.terrain = std::make_shared<const TerrainDef>(
        TerrainDef{.corner_m = {-16, 0, -16}, .tiles = {2, 2}, .surface = SurfaceId::tarmac});
    Trial trial(scene);
    std::vector<Frame> frames{trial.simulation().frame()};
    trial.play(0.3F, [&] { frames.push_back(trial.simulation().frame()); });
    or_fail(dig_crater(trial.world(), {.centre_m = {-8, -8}}));
    trial.play(0.3F, [&] { frames.push_back(trial.simulation().frame()); });
    const Bytes bytes = or_fail(animate(frames));
    const Glb glb(bytes);
    for (const char* replaced : {"ground_0", "prop_0"})
        EXPECT_EQ(glb.values<Vec3>(glb.sampler(glb.node_named(replaced), "scale")["output"]).back(), Vec3(0))
            << replaced;
    EXPECT_TRUE(glb.sampler(glb.node_named("ground_3"), "scale").is_null());
    EXPECT_FALSE(glb.sampler(glb.node_named("rubble"), "translation").is_null());
    EXPECT_LT(front_at_m(glb, 0.59F), front_at_m(glb, 0) - 0.01F);
    const ScratchFolder folder;
    or_fail(write_file(folder / "event.glb", bytes));
    expect_valid(folder, "event.glb");
}

} // namespace
} // namespace crumple::test
