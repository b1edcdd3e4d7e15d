#include "saves/scenes.hpp"
#include "world/saves/sections.hpp"
#include "world/world_state.hpp"

#include <crumple/swap.hpp>

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace crumple::test {
namespace {

// Into a wall, then struck all round, with a part off, a door open, a pane broken and a tyre flat.
Trial wreck(DamageModel model) {
    Scene scene = yard({car_at({0, 0, -3}, {0, 0, mps(90)})}, {wall_at(0)});
    scene.cars[0].def.damage.model = model;
    Trial trial(scene);
    trial.play(0.6F);
    const CarModel& built = *stock_car();
    for (const Vec3 point_m : {Vec3(1, 0.7F, 0), Vec3(-1, 0.7F, -1), Vec3(0, 0.7F, -2.3F)})
        or_fail(apply_hit(trial.world(), trial.car(), {trial.view().pose.to_world(point_m), {}, 12'000}));
    or_fail(break_pane(trial.world(), trial.car(), 1));
    puncture_tyre(trial.world(), trial.car(), 3);
    trial.play(0.2F);
    int doors = 0;
    for (int part = 1; part < std::ssize(built.parts); ++part) {
        if (built.parts[part].kind == PartKind::door)
            std::ignore = (doors++ == 0 ? detach_part : open_part)(trial.world(), trial.car(), part);
    }
    set_controls(trial.world(), trial.car(), {.brake = 1});
    trial.play(2);
    return trial;
}

Trial fresh(DamageModel model = DamageModel::lattice, const SharedCarModel& car = stock_car()) {
    Scene scene = yard({car_at({40, 0, 7}, Vec3(0), yawed(70), car)});
    scene.cars[0].def.damage.model = model;
    return Trial(scene);
}

Bytes damage_of(Trial& trial) {
    return or_fail(encode_damage(trial.world(), trial.car()));
}

PartState state_of(const CarView& car, std::size_t part) {
    return car.parts.empty() ? PartState::seated : car.parts[part].state;
}

void expect_alike(const CarView& saved, const CarView& loaded, float within_m) {
    const std::vector<SkinnedMesh> before = skin_car(saved);
    const std::vector<SkinnedMesh> after = skin_car(loaded);
    float farthest_m = 0;
    for (std::size_t mesh = 0; mesh < before.size(); ++mesh) {
        const CarMesh& built = saved.model->meshes[mesh];
        if (built.wheel >= 0 || state_of(saved, built.part) >= PartState::loose) continue;
        for (std::size_t vertex = 0; vertex < before[mesh].positions.size(); ++vertex)
            farthest_m =
                std::max(farthest_m, glm::distance(before[mesh].positions[vertex], after[mesh].positions[vertex]));
    }
    EXPECT_LE(farthest_m, within_m);
    for (std::size_t part = 0; part < saved.parts.size(); ++part) {
        const PartState state = state_of(saved, part);
        EXPECT_EQ(state_of(loaded, part), state == PartState::loose ? PartState::gone : state) << part;
        EXPECT_EQ(loaded.parts.at(part).stage, saved.parts[part].stage) << part;
    }
    ASSERT_EQ(saved.panes.size(), loaded.panes.size());
    for (std::size_t pane = 0; pane < saved.panes.size(); ++pane) {
        EXPECT_EQ(saved.panes[pane].state, loaded.panes[pane].state);
        EXPECT_EQ(saved.panes[pane].crazing, loaded.panes[pane].crazing);
    }
    EXPECT_EQ(saved.lamps_broken, loaded.lamps_broken);
    for (std::size_t wheel = 0; wheel < saved.wheels.size(); ++wheel) {
        const auto failures = [](const WheelView& seen) { return std::array{seen.punctured, seen.jammed, seen.lost}; };
        EXPECT_EQ(failures(saved.wheels[wheel]), failures(loaded.wheels[wheel]));
    }
    ASSERT_TRUE(saved.paint && loaded.paint);
    EXPECT_EQ(saved.paint->tile_count(), loaded.paint->tile_count());
    EXPECT_TRUE(within_m > 0 || read_texels(*saved.paint) == read_texels(*loaded.paint));
}

class SavedDamage : public testing::TestWithParam<DamageModel> {};

TEST_P(SavedDamage, GoesOnAFreshCarInAnotherWorldAndStays) {
    Trial crashed = wreck(GetParam());
    ASSERT_LT(crashed.status().health.overall, 0.95F);
    const ScratchFolder folder;
    or_fail(save_damage(folder / "car.damage", crashed.world(), crashed.car()));
    Trial loaded = fresh(GetParam());
    or_fail(load_damage(folder / "car.damage", loaded.world(), loaded.car()));

    expect_alike(crashed.view(), loaded.view(), 0);
    EXPECT_NEAR(loaded.status().mass.mass_kg, crashed.status().mass.mass_kg, 0.01F);
    EXPECT_EQ(loaded.status().health.overall, crashed.status().health.overall);
    EXPECT_EQ(dashboard(loaded.world(), loaded.car()).coolant, dashboard(crashed.world(), crashed.car()).coolant);
    EXPECT_LT(glm::distance(loaded.view().pose.position_m, Vec3(40, 0, 7)), 0.3F);

    loaded.play(1);
    for (const Event& event : loaded.events) EXPECT_EQ(name_of(event.type), "impact") << "loading did new damage";
    EXPECT_LT(glm::length(loaded.status().state.velocity_mps), 0.5F);
    std::printf("damage file: %ju bytes\n", std::filesystem::file_size(folder / "car.damage"));
}

TEST_P(SavedDamage, CompactSectionsAreSmallAndKeepTheShapeWithinTwoMillimetres) {
    Trial crashed = wreck(GetParam());
    Trial peer = fresh(GetParam());
    std::array<std::size_t, section_count> sizes{};
    for (int index = 0; index < section_count; ++index) {
        const auto section = static_cast<Section>(index);
        const Bytes bytes = write_section(*WorldState::of(crashed.world()).cars[0], section, Precision::compact);
        sizes[index] = bytes.size();
        or_fail(read_section(WorldState::of(peer.world()), *WorldState::of(peer.world()).cars[0], section, bytes))();
        std::printf("section %d: %zu bytes\n", index, bytes.size());
    }
    expect_alike(crashed.view(), peer.view(), 0.002F);
    EXPECT_LT(sizes[static_cast<int>(Section::shape)] + sizes[static_cast<int>(Section::parts)], 16'000U);
}

TEST_P(SavedDamage, ANewCarsSaveMendsAWreck) {
    Trial crashed = wreck(GetParam());
    Trial whole = fresh(GetParam());
    or_fail(restore_damage(crashed.world(), crashed.car(), damage_of(whole)));
    EXPECT_EQ(damage_of(crashed), damage_of(whole));
    EXPECT_NEAR(crashed.status().mass.mass_kg, whole.status().mass.mass_kg, 0.01F);
}

INSTANTIATE_TEST_SUITE_P(, SavedDamage, testing::Values(DamageModel::lattice, DamageModel::dent, DamageModel::swap),
                         [](const auto& each) { return std::string(damage_model_names[each.index]); });

TEST(DamageFile, ACarWithEveryPartOffStillFitsInSixteenKilobytes) {
    Trial crashed = wreck(DamageModel::lattice);
    for (int part = 1; part < std::ssize(stock_car()->parts); ++part)
        std::ignore = detach_part(crashed.world(), crashed.car(), part);
    const Car& car = *WorldState::of(crashed.world()).cars[0];
    const std::size_t size = write_section(car, Section::shape, Precision::compact).size() +
                             write_section(car, Section::parts, Precision::compact).size();
    std::printf("shape and parts: %zu bytes\n", size);
    EXPECT_LT(size, 16'000U);
}

TEST(DamageFile, PaintFitsItsBudgetHoweverItIsMarked) {
    constexpr int size = 1024;
    Random random(3);
    Bytes noise(std::size_t{4} * size * size);
    for (std::uint8_t& byte : noise) byte = static_cast<std::uint8_t>(random.next());
    const SharedPaintMap map = or_fail(make_paint_map(size, noise));
    const Bytes bytes = encode_paint_map(map.get(), compact_paint_bytes);
    EXPECT_LE(bytes.size(), compact_paint_bytes);
    EXPECT_EQ(or_fail(decode_paint_map(bytes, size))->tile_count(), map->tile_count());

    const SharedPaintMap small = or_fail(make_paint_map(64, std::span(noise).first(std::size_t{4} * 64 * 64)));
    const SharedPaintMap exact = or_fail(decode_paint_map(encode_paint_map(small.get(), 100'000), 64));
    EXPECT_TRUE(read_texels(*exact) == read_texels(*small));
}

TEST(DamageFile, PaintOfAThousandMarksStaysCloseWhenItIsSqueezed) {
    const CarModel& car = *stock_car();
    const Painter painter = or_fail(Painter::create(car));
    Random random(5);
    SharedPaintMap map;
    for (std::uint32_t mark = 0; mark < 1000; ++mark) {
        const Vec3 outward = yawed(random.between(0, 360)) * Vec3(0, 0, 1);
        const Vec3 point_m =
            glm::clamp(3.0F * outward + Vec3(0, random.between(0.3F, 1), 0), car.bounds_m.low, car.bounds_m.high);
        map = or_fail(painter.draw(map, mark % 4 == 0 ? impact_mark(point_m, outward, 900, mark)
                                                      : scrape_mark(point_m, outward,
                                                                    6.0F * glm::cross(outward, {0, 1, 0}), mark)))
                  .map;
    }
    const Bytes bytes = encode_paint_map(map.get(), compact_paint_bytes);
    const Bytes before = read_texels(*map);
    const Bytes after = read_texels(*or_fail(decode_paint_map(bytes, map->size)));
    double error = 0;
    for (std::size_t at = 0; at < before.size(); ++at) error += std::abs(before[at] - after[at]);
    error /= static_cast<double>(map->tile_count() * sizeof(PaintTile));
    std::printf("%d tiles: %zu bytes at grade %d, mean error %.2f\n", map->tile_count(), bytes.size(), bytes[0], error);
    EXPECT_LE(bytes.size(), compact_paint_bytes);
    EXPECT_LT(error, 8);
}

TEST(DamageFile, RefusesAnotherCarsADamagedOneAndANewerOne) {
    Trial crashed = wreck(DamageModel::lattice);
    const Bytes file = damage_of(crashed);
    Trial van = fresh(DamageModel::lattice, stock_car("van"));
    const Bytes van_before = snapshot_of(van.simulation());
    EXPECT_TRUE(is_refused(restore_damage(van.world(), van.car(), file), "another car"));
    EXPECT_TRUE(snapshot_of(van.simulation()) == van_before);

    const Bytes before = snapshot_of(crashed.simulation());
    const auto load = [&](const Bytes& bytes) { return restore_damage(crashed.world(), crashed.car(), bytes); };
    EXPECT_TRUE(is_refused(load(with_byte(file, 8, damage_file_version + 1)), "newer"));
    EXPECT_TRUE(is_refused(load(with_byte(file, 999, ~file[999])), "checksum"));
    EXPECT_TRUE(is_refused(load({file.begin(), file.end() - 1}), "cut short"));
    EXPECT_TRUE(is_refused(load({}), "not a save"));
    EXPECT_TRUE(is_refused(load(before), "not a save"));
    EXPECT_TRUE(is_refused(restore_damage(crashed.world(), CarId{9}, file), "no such car"));
    EXPECT_TRUE(is_refused(load_damage("absent.damage", crashed.world(), crashed.car()), "absent.damage"));
    EXPECT_TRUE(snapshot_of(crashed.simulation()) == before);
}

TEST(DamageFile, ANewLiveryIsTheSameCar) {
    CarModel other = toy_car();
    other.name = "Taxi";
    other.materials[0].metallic = 0.5F;
    EXPECT_EQ(car_fingerprint(other), car_fingerprint(toy_car()));
    other.meshes[0].surface.positions[0].x += 0.01F;
    EXPECT_NE(car_fingerprint(other), car_fingerprint(toy_car()));
}

TEST(DamageFile, AProcessKilledWhileSavingLeavesAWholeSave) {
    Trial crashed = wreck(DamageModel::dent);
    Trial whole = fresh();
    const std::array<Bytes, 2> saves = {damage_of(crashed), damage_of(whole)};
    const ScratchFolder folder;
    const std::filesystem::path path = folder / "car.damage";
    or_fail(save_damage(path, whole.world(), whole.car()));
    const auto is_writing = [&] { return std::distance(std::filesystem::directory_iterator(folder.path()), {}) > 1; };
    int killed_writing = 0;
    for (int round = 0; round < 200 && killed_writing < 3; ++round) {
        const pid_t child = fork();
        ASSERT_GE(child, 0);
        if (child == 0) {
            for (int save = 0; save < 100; ++save) std::ignore = save_damage(path, crashed.world(), crashed.car());
            _exit(0);
        }
        pid_t ended = 0;
        while (!is_writing() && ended == 0) ended = waitpid(child, nullptr, WNOHANG);
        if (ended != 0) continue;
        kill(child, SIGKILL);
        waitpid(child, nullptr, 0);
        killed_writing += is_writing() ? 1 : 0;
        const Bytes left = or_fail(read_file(path, save_limit_bytes));
        ASSERT_TRUE(left == saves[0] || left == saves[1]);
        for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
            if (entry.path() != path) std::filesystem::remove(entry.path());
        }
    }
    EXPECT_GT(killed_writing, 0);
}

} // namespace
} // namespace crumple::test
