#include "core/hash.hpp"
#include "core/random.hpp"
#include "support/folders.hpp"

#include <crumple/car_file.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <cstring>

namespace crumple {
namespace {

constexpr std::size_t version_at = 8;
constexpr std::size_t body_size_at = 12;
constexpr std::size_t checksum_at = 16;
constexpr std::size_t body_at = 24;

LatticeModel small_lattice() {
    LatticeModel lattice{.size = {2, 2, 3}};
    for (int node = 0; node < 12; ++node) lattice.nodes.push_back({Vec3(lattice.at(node)), 50, Region::cabin});
    for (const auto& step : link_steps) {
        for (int node = 0; node < 12; ++node) {
            const GridIndex end = lattice.at(node) + GridIndex(step[0], step[1], step[2]);
            const bool inside = end == glm::clamp(end, GridIndex(0), lattice.size - 1);
            lattice.links.push_back(inside ? Link{1e6F, 500, 9000} : Link{});
        }
    }
    return lattice;
}

// Has at least one of everything that a file of version 1 holds.
CarModel first_car() {
    CarModel car;
    car.name = "Škoda \"100\"";
    car.vehicle_class = VehicleClass::van;
    car.bounds_m = {{-1, 0, -2}, {1, 1.5F, 2}};
    car.mass_kg = 700;
    car.rear_engine = true;
    car.cabin_front_m = 1;
    car.cabin_rear_m = -1.25F;
    car.textures = {{"livery", {1, 2, 3}}};
    car.materials = {{.name = "paint", .unlit = true, .emissive_map = {.texture = 0, .wrap_v = TextureWrap::mirror}}};
    car.parts = {{"body"}, {"door", PartKind::door, PartOrigin::cut, 20, {{JointKind::hinge, {1, 0.5F, 1}}}}};
    car.panes = {{"window", PaneKind::rear, 1, {0, 1, -1}, {0, 0, -1}, 0.5F}};
    car.lamps = {{"lamp", 1, {0, 1, 2}}};
    car.wheels = {{"left", {1, 0.25F, 1}, 0.25F, 0.125F, 0, true}};
    car.sockets = {{"plate", 1, {{0, 0.5F, 2}, {0, 0, 1, 0}}}};
    car.lattice = small_lattice();

    CarMesh mesh{.role = MeshRole::glass, .part = 1, .pane = 0, .lamp = 0, .generated = true};
    mesh.surface = {.name = "glass", .positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .indices = {0, 1, 2}};
    mesh.surface.normals.assign(3, {0, 0, 1});
    mesh.surface.colours.assign(3, Vec4(0.5F));
    mesh.atlas_uvs = {{0, 0}, {1, 0}, {0, 1}};
    mesh.surface.uv_sets = {mesh.atlas_uvs, mesh.atlas_uvs};
    mesh.embedding = mesh.surface.positions;
    mesh.coarser_indices = {{2, 0, 1}, {}};
    car.meshes = {mesh};
    return car;
}

CarModel small_car() {
    CarModel car = first_car();
    car.meshes[0].stages = 0b110;
    car.swap_panels = {{"door", 1, {1, 0.5F, 0}, {1, 0, 0}, {12, Vec3(0.125F)}, {12, Vec3(0.25F)}}};
    return car;
}

Bytes small_file() {
    return *encode_car(small_car());
}

template <class T>
void overwrite(Bytes& file, std::size_t at, T value) {
    std::memcpy(&file[at], &value, sizeof value);
}

void repair_header(Bytes& file) {
    Hasher hasher;
    hasher.add_all(std::span(file).subspan(body_at));
    overwrite(file, body_size_at, static_cast<std::uint32_t>(file.size() - body_at));
    overwrite(file, checksum_at, hasher.digest());
}

std::uint64_t stored_checksum(const Bytes& file) {
    std::uint64_t checksum = 0;
    std::memcpy(&checksum, &file[checksum_at], sizeof checksum);
    return checksum;
}

template <class Outcome>
testing::AssertionResult fails_with(const Outcome& outcome, const std::string& words) {
    if (outcome) return testing::AssertionFailure() << "it was accepted, instead of: " << words;
    if (outcome.error().message.find(words) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << '"' << outcome.error().message << "\" lacks \"" << words << '"';
}

TEST(CarFile, LoadsWhatWasSaved) {
    const test::ScratchFolder folder;
    const CarModel saved = small_car();
    ASSERT_TRUE(save_car(folder / "new/car.crumple", saved));
    const Result<CarModel> car = load_car(folder / "new/car.crumple");
    ASSERT_TRUE(car) << car.error().message;

    EXPECT_EQ(*encode_car(*car), small_file());
    EXPECT_EQ(car->name, saved.name);
    EXPECT_TRUE(car->rear_engine);
    EXPECT_EQ(car->textures[0].encoded, saved.textures[0].encoded);
    EXPECT_EQ(car->materials[0].emissive_map.wrap_v, TextureWrap::mirror);
    EXPECT_EQ(car->meshes[0].surface.uv_sets, saved.meshes[0].surface.uv_sets);
    EXPECT_EQ(car->meshes[0].coarser_indices, saved.meshes[0].coarser_indices);
    EXPECT_EQ(car->parts[1].joints[0].position_m, saved.parts[1].joints[0].position_m);
    EXPECT_EQ(car->sockets[0].pose.rotation, saved.sockets[0].pose.rotation);
    EXPECT_EQ(car->lattice.link_count(), saved.lattice.link_count());
    EXPECT_EQ(car->meshes[0].stages, saved.meshes[0].stages);
    EXPECT_EQ(car->swap_panels.at(0).wrecked_shifts_m, saved.swap_panels[0].wrecked_shifts_m);
}

// Files that games have shipped must keep loading, so a change to these bytes needs a new version.
TEST(CarFile, VersionTwoKeepsItsBytes) {
    const Bytes file = small_file();
    EXPECT_EQ(std::string(file.begin(), file.begin() + body_size_at), std::string("CRUMPLE\x1A\2\0\0\0", body_size_at));
    EXPECT_EQ(stored_checksum(file), 5622924532275785022U);
}

TEST(CarFile, VersionOneStillOpens) {
    const Bytes file = *read_file(CRUMPLE_VERSION_1_CAR, car_file_limit_bytes);
    ASSERT_EQ(file[version_at], 1);
    ASSERT_EQ(stored_checksum(file), 17224875854432094619U);
    const Result<CarModel> car = decode_car(file);
    ASSERT_TRUE(car) << car.error().message;
    EXPECT_EQ(*encode_car(*car), *encode_car(first_car()));
}

TEST(CarFile, SaysWhyAFileIsRefused) {
    Bytes file = small_file();
    overwrite(file, version_at, car_file_version + 1);
    EXPECT_TRUE(fails_with(decode_car(file), "update Crumple"));
    overwrite(file, version_at, 0U);
    EXPECT_TRUE(fails_with(decode_car(file), "older"));

    file = small_file();
    file.back() ^= 1U;
    EXPECT_TRUE(fails_with(decode_car(file), "checksum"));

    file = small_file();
    overwrite(file, body_at, 0xFFFFFFFFU);
    repair_header(file);
    EXPECT_TRUE(fails_with(decode_car(file), "claims 4294967295 entries"));

    const test::ScratchFolder folder;
    ASSERT_TRUE(write_file(folder / "model.crumple", std::string_view("glTF, or some other kind of file")));
    EXPECT_TRUE(fails_with(load_car(folder / "model.crumple"), "model.crumple: this is not a .crumple file"));
    EXPECT_TRUE(fails_with(load_car(folder / "absent.crumple"), "absent.crumple"));
}

TEST(CarFile, RefusesEveryTruncation) {
    const Bytes whole = small_file();
    for (std::size_t size = 0; size < whole.size(); ++size) {
        Bytes file(whole.begin(), whole.begin() + static_cast<std::ptrdiff_t>(size));
        ASSERT_TRUE(fails_with(decode_car(file), size < version_at ? "not a .crumple file" : "cut short"));
        if (size < body_at) continue;
        repair_header(file);
        ASSERT_TRUE(fails_with(decode_car(file), "damaged"));
    }
}

TEST(CarFile, RefusesAnyFlippedBit) {
    Random random(1);
    Bytes file = small_file();
    for (std::uint8_t& byte : file) {
        const auto bit = static_cast<std::uint8_t>(1 << random.below(8));
        byte ^= bit;
        ASSERT_FALSE(decode_car(file));
        byte ^= bit;
    }
}

// Follows every index, as the runtime would. `at` throws on a bad one.
float follow_every_index(const CarModel& car) {
    float sum = 0;
    for (const CarMesh& mesh : car.meshes) {
        sum += car.materials.at(mesh.surface.material).roughness + car.parts.at(mesh.part).mass_kg;
        if (mesh.pane != -1) sum += car.parts.at(car.panes.at(mesh.pane).part).mass_kg;
        if (mesh.lamp != -1) sum += car.parts.at(car.lamps.at(mesh.lamp).part).mass_kg;
        if (mesh.wheel != -1) sum += 1 / car.wheels.at(mesh.wheel).radius_m;
        for (const std::uint32_t vertex : mesh.surface.indices) sum += glm::length(mesh.surface.normals.at(vertex));
        for (const auto& level : mesh.coarser_indices) {
            for (const std::uint32_t vertex : level) sum += glm::length(mesh.surface.positions.at(vertex));
        }
    }
    const LatticeModel& lattice = car.lattice;
    const auto node_count = static_cast<int>(lattice.nodes.size());
    for (const SwapPanel& panel : car.swap_panels)
        sum += car.parts.at(panel.part).mass_kg + glm::length(panel.damaged_shifts_m.at(node_count - 1));
    for (int link = 0; link < link_directions * node_count; ++link) {
        if (lattice.links.at(link).stiffness_n_per_m == 0) continue;
        sum += 1 / lattice.nodes.at(link % node_count + lattice.link_offset(link / node_count)).mass_kg;
    }
    return sum;
}

TEST(CarFile, MutationsBehindAGoodChecksumGiveAnErrorOrASoundCar) {
    constexpr std::array<std::uint32_t, 8> awkward = {0,          1,          3,          0xFFFFFFFF,
                                                      0x7FFFFFFF, 0x80000000, 0x7F800000, 0xBF800000};
    constexpr int trials = 20000;
    const Bytes whole = small_file();
    Random random(2);
    int accepted = 0;
    for (int trial = 0; trial < trials; ++trial) {
        Bytes file = whole;
        for (int edits = 1 + random.below(2); edits > 0; --edits) {
            const auto at = static_cast<int>(body_at) + random.below(static_cast<int>(file.size() - body_at - 4));
            const int kind = random.below(8);
            if (kind == 0) file.erase(file.begin() + at);
            if (kind == 1) file.insert(file.begin() + at, 1);
            if (kind >= 2 && kind < 5) file[at] = static_cast<std::uint8_t>(random.next());
            if (kind >= 5) overwrite(file, at, awkward[random.below(awkward.size())]);
        }
        repair_header(file);
        const Result<CarModel> car = decode_car(file);
        if (!car) continue;
        ++accepted;
        ASSERT_TRUE(std::isfinite(follow_every_index(*car))) << "trial " << trial;
        ASSERT_EQ(*encode_car(*car), file) << "trial " << trial;
    }
    EXPECT_GT(accepted, trials / 20);
    EXPECT_LT(accepted, trials / 2);
}

TEST(CarFile, AnInvalidCarLeavesTheEarlierFile) {
    const test::ScratchFolder folder;
    CarModel car = small_car();
    ASSERT_TRUE(save_car(folder / "car.crumple", car));
    car.parts.clear();
    EXPECT_TRUE(fails_with(save_car(folder / "car.crumple", car), "car.crumple: the car has no body"));
    EXPECT_EQ(*read_file(folder / "car.crumple", car_file_limit_bytes), small_file());
}

TEST(ValidateCar, NamesTheFault) {
    const std::vector<std::pair<std::string, void (*)(CarModel&)>> faults = {
        {"mesh 0: an index is past", [](CarModel& car) { car.meshes[0].coarser_indices[0][1] = 3; }},
        {"mesh 0: a number is not finite", [](CarModel& car) { car.meshes[0].surface.uv_sets[1][2].y = NAN; }},
        {"mesh 0: its embedding", [](CarModel& car) { car.meshes[0].embedding.clear(); }},
        {"mesh 0: its role", [](CarModel& car) { car.meshes[0].role = MeshRole{7}; }},
        {"outside the paint atlas", [](CarModel& car) { car.meshes[0].atlas_uvs[0].x = -0.1F; }},
        {"mesh 1: it has a different number", [](CarModel& car) { car.meshes.emplace_back(); }},
        {"material 0: its texture", [](CarModel& car) { car.textures.clear(); }},
        {"part 1: joint 0: its axis", [](CarModel& car) { car.parts[1].joints[0].axis = Vec3(0); }},
        {"socket 0: its part", [](CarModel& car) { car.sockets[0].part = 2; }},
        {"mesh 0: it is shown at no stage", [](CarModel& car) { car.meshes[0].stages = 0; }},
        {"swap panel 0: its part", [](CarModel& car) { car.swap_panels[0].part = 2; }},
        {"swap panel 0: its normal", [](CarModel& car) { car.swap_panels[0].normal = Vec3(0); }},
        {"swap panel 0: its shifts", [](CarModel& car) { car.swap_panels[0].damaged_shifts_m.pop_back(); }},
        {"swap panel 0: a shift is longer", [](CarModel& car) { car.swap_panels[0].wrecked_shifts_m[3].x = 9; }},
        {"256 swap panels", [](CarModel& car) { car.swap_panels.resize(257); }},
        {"wheel 0: its axle", [](CarModel& car) { car.wheels[0].axle = 1; }},
        {"bounds", [](CarModel& car) { car.bounds_m = {}; }},
        {"2 to 64 nodes", [](CarModel& car) { car.lattice.size = {1, 4, 3}; }},
        {"4,096 nodes", [](CarModel& car) { car.lattice.size = {17, 16, 16}; }},
        {"9 links", [](CarModel& car) { car.lattice.links.pop_back(); }},
        {"node 3: its mass", [](CarModel& car) { car.lattice.nodes[3].mass_kg = 0; }},
        {"link 1: it leaves", [](CarModel& car) { car.lattice.links[1].stiffness_n_per_m = 1; }},
        {"link 0: it is too stiff", [](CarModel& car) { car.lattice.links[0].stiffness_n_per_m = 1e9F; }},
        {"link 0: its stiffness is next", [](CarModel& car) { car.lattice.links[0].stiffness_n_per_m = 1e-42F; }},
        {"link 0: its ends coincide", [](CarModel& car) { car.lattice.nodes[1].position_m = Vec3(0); }},
    };
    for (const auto& [words, spoil] : faults) {
        CarModel car = small_car();
        spoil(car);
        EXPECT_TRUE(fails_with(validate_car(car), words));
    }
}

} // namespace
} // namespace crumple
