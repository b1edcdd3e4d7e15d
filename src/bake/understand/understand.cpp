// Every guess is first written into the report's settings and then used from there, so that those bake the same car.
#include "bake/understand/understand.hpp"

#include "bake/settings/limits.hpp"
#include "bake/settings/words.hpp"
#include "bake/understand/assemble.hpp"
#include "bake/understand/facing.hpp"
#include "bake/understand/roles.hpp"
#include "bake/understand/stance.hpp"
#include "bake/understand/strays.hpp"
#include "bake/understand/wheel_faces.hpp"
#include "core/failure.hpp"

#include <fmt/format.h>

#include <charconv>

namespace crumple::bake {
namespace {

using Warnings = std::vector<std::string>;

// The custom properties `mass_kg` and `vehicle_class`, on any node, stand in for settings.
void read_extras(const Model& model, BakeSettings& settings, Warnings& warnings) {
    for (const ModelNode& node : model.nodes) {
        if (const auto extra = node.extras.find("mass_kg"); extra != node.extras.end() && !settings.mass_kg) {
            const std::string& text = extra->second;
            float mass_kg = 0;
            const bool whole =
                std::from_chars(text.data(), text.data() + text.size(), mass_kg).ptr == text.data() + text.size();
            if (whole && mass_range_kg.holds(mass_kg)) {
                settings.mass_kg = mass_kg;
            } else {
                warnings.push_back(
                    fmt::format("ignored mass_kg \"{}\" on node \"{}\": it must be a number from {} to {}", text,
                                node.name, mass_range_kg.low, mass_range_kg.high));
            }
        }
        if (const auto extra = node.extras.find("vehicle_class");
            extra != node.extras.end() && !settings.vehicle_class) {
            const auto* word = std::ranges::find(class_words, extra->second);
            if (word != class_words.end()) {
                settings.vehicle_class = static_cast<VehicleClass>(word - class_words.begin());
            } else {
                warnings.push_back(
                    fmt::format("ignored vehicle_class \"{}\" on node \"{}\": it is not one of the classes",
                                extra->second, node.name));
            }
        }
    }
}

std::vector<WheelSetting> guess_wheels(Scene& scene, const std::vector<Disc>& discs, Warnings& warnings) {
    std::vector<Disc> wheels = choose_road_wheels(scene, discs);
    if (wheels.empty()) {
        wheels = find_wheels_by_footprint(scene);
        if (wheels.empty()) throw Failure(explain_missing_wheels(scene));
        warnings.emplace_back(
            "the wheels are joined to the body, so they were cut out of it; check them in the preview");
    }
    std::vector<WheelSetting> guesses;
    guesses.reserve(wheels.size());
    for (const Disc& wheel : wheels)
        guesses.push_back({wheel.centre, wheel.radius, wheel.width, wheel.axis, wheel.dual});
    return guesses;
}

std::vector<Disc> as_discs(const std::vector<WheelSetting>& wheels) {
    std::vector<Disc> discs;
    discs.reserve(wheels.size());
    for (const WheelSetting& wheel : wheels) {
        discs.push_back(
            {wheel.centre, wheel.axis ? glm::normalize(*wheel.axis) : Vec3(0), wheel.radius, wheel.width, wheel.dual});
    }
    return discs;
}

// With every axis pointing to the car's left.
std::vector<Disc> placed(std::vector<Disc> discs, const Placement& placement) {
    for (Disc& disc : discs) {
        disc.centre = placement.apply(disc.centre);
        disc.axis = disc.axis == Vec3(0) ? Vec3(1, 0, 0) : placement.rotation * disc.axis;
        if (disc.axis.x < 0) disc.axis = -disc.axis;
        disc.radius *= placement.scale;
        disc.width *= placement.scale;
    }
    return discs;
}

// A scene on its wheels, as it is turned and scaled into the car's frame.
struct StandingCar {
    Scene scene;
    std::vector<Disc> file_wheels;
    Placement placement;
    std::vector<Disc> wheels;

    void place(const Placement& where) {
        placement = where;
        scene.place(placement);
        wheels = placed(file_wheels, placement);
    }
    void face(Vec3 up, Vec3 forward) {
        place(Placement::facing(up, forward, ground_centre(file_wheels, glm::normalize(up))));
    }
    Patch body() const { return scene.measure(scene.body_faces()); }
};

// Sets `up`, and `forward` to one end or the other.
void guess_stance(const StandingCar& standing, BakeSettings& settings) {
    const Stance stance = stance_on(standing.scene, standing.file_wheels);
    constexpr float same_line = 0.7F;
    settings.up = settings.up.value_or(stance.up);
    settings.forward = settings.forward.value_or(stance.lengthwise);
    const Vec3 up = glm::normalize(*settings.up);
    if (std::abs(glm::dot(up, stance.up)) < same_line ||
        std::abs(glm::dot(glm::normalize(*settings.forward), stance.lengthwise)) < same_line ||
        std::abs(glm::dot(up, glm::normalize(*settings.forward))) > same_line) {
        throw Failure(fmt::format(
            "`up` and `forward` in the settings do not fit the wheels, which stand with up along "
            "[{:.2f}, {:.2f}, {:.2f}] and roll along [{:.2f}, {:.2f}, {:.2f}]; correct or remove them",
            stance.up.x, stance.up.y, stance.up.z, stance.lengthwise.x, stance.lengthwise.y, stance.lengthwise.z));
    }
}

void require_a_body(const Scene& scene, const Patch& body, const std::vector<Disc>& wheels) {
    constexpr float least_cover = 0.25F;    // of the ground between the wheels, which even a single-seater covers
    constexpr float least_clearance = 0.1F; // of the hubs' height: a kart's floor hangs far below them
    Bounds hubs;
    for (const Disc& wheel : wheels) hubs.add(wheel.centre);
    float covered_area = 0;
    if (!body.faces.empty()) {
        const DepthView top(scene, body.faces, body.bounds, Side::top);
        for (const auto& [point, face] : top.hits()) {
            const bool over = point.y > least_clearance * hubs.low.y && hubs.contains({point.x, hubs.low.y, point.z});
            if (over) covered_area += top.cell_size() * top.cell_size();
        }
    }
    if (covered_area <= least_cover * hubs.size().x * hubs.size().z) {
        throw Failure(
            "it has wheels, but no body stands on them; export the body with them, or add a floor that "
            "covers more than a quarter of the ground between the wheels");
    }
}

// Front to rear, and left before right, in the settings and in the marks on the faces too.
void sort_wheels(StandingCar& standing, std::vector<WheelSetting>& settings) {
    std::vector<int> order(settings.size());
    for (int at = 0; at < std::ssize(order); ++at) order[at] = at;
    std::ranges::stable_sort(order, std::greater{}, [&](int at) {
        const Disc& wheel = standing.wheels[at];
        return wheel.centre.z + (wheel.centre.x > 0 ? 0.5F * wheel.radius : 0);
    });
    std::vector<int> new_numbers(order.size());
    const std::vector<WheelSetting> unsorted = settings;
    for (int at = 0; at < std::ssize(order); ++at) {
        settings[at] = unsorted[order[at]];
        new_numbers[order[at]] = at;
    }
    for (Face& face : standing.scene.faces) {
        if (face.role == MeshRole::wheel) face.item = new_numbers[face.item];
    }
    standing.file_wheels = as_discs(settings);
    standing.wheels = placed(standing.file_wheels, standing.placement);
}

std::vector<Wheel> name_wheels(const std::vector<Disc>& discs) {
    std::vector<Wheel> wheels;
    const int axles = static_cast<int>(discs.size()) / 2;
    for (int at = 0; at < std::ssize(discs); ++at) {
        const Disc& disc = discs[at];
        const bool left = at % 2 == 0;
        if ((disc.centre.x > 0) != left || std::abs(disc.centre.z - discs[at - at % 2].centre.z) > disc.radius) {
            throw Failure("the wheels do not form axles: each needs one on the left and one opposite it on the right");
        }
        const int axle = at / 2;
        std::string place = axles > 3 ? fmt::format("middle{}", axle) : "middle";
        if (axle == 0) place = "front";
        if (axle == axles - 1) place = "rear";
        wheels.push_back({fmt::format("wheel_{}_{}", place, left ? "left" : "right"), disc.centre, disc.radius,
                          disc.width, axle, disc.dual});
    }
    return wheels;
}

// Guesses the class and the scale, and moves the car to its final place.
void size_and_centre(StandingCar& standing, BakeSettings& settings, Warnings& warnings) {
    const Silhouette shape(standing.scene, standing.body(), standing.wheels);
    if (!settings.vehicle_class) settings.vehicle_class = guess_class(shape, standing.wheels);
    const float length = shape.size().z;
    if (settings.length_m) settings.scale = *settings.length_m / length;
    settings.length_m.reset();
    if (!settings.scale) {
        const ScaleGuess guess = guess_scale(shape.size(), *settings.vehicle_class);
        settings.scale = guess.scale;
        if (guess.unit.empty()) {
            warnings.push_back(
                fmt::format("the model is {:.4g} units long, which no common unit makes a real size, so it was "
                            "scaled to {:.2f} m; set `length_m` to choose",
                            length, length * guess.scale));
        } else if (guess.unusual) {
            warnings.push_back(fmt::format(
                "at {:.2f} m long, it is an unusual size for its shape; set `length_m` if it is not to scale", length));
        } else if (guess.scale != 1) {
            warnings.push_back(
                fmt::format("the model's units were taken for {}, which makes it {:.2f} m long; set `length_m` "
                            "if that is wrong",
                            guess.unit, length * guess.scale));
        }
    }
    if (!length_range_m.holds(length * *settings.scale * 1.0001F) &&
        !length_range_m.holds(length * *settings.scale * 0.9999F)) {
        throw Failure(fmt::format(
            "a scale of {:g} makes the car {:.3g} m long, and it must be from {} to {} m; set `length_m` instead",
            *settings.scale, length * *settings.scale, length_range_m.low, length_range_m.high));
    }
    const Vec3 size_m = shape.size() * *settings.scale;
    if (size_m.x > 1.1F * size_m.z || size_m.y > 1.3F * size_m.z ||
        size_m.z > 9 * std::min(size_m.x, 1.5F * size_m.y)) {
        throw Failure(
            fmt::format("this does not look like a car: it would be {:.2f} m long, {:.2f} m wide and {:.2f} m high",
                        size_m.z, size_m.x, size_m.y));
    }
    standing.place({standing.placement.rotation, standing.placement.undo({0, 0, shape.z_at(0.5F)}), *settings.scale});
}

void lay_out_cabin(const Silhouette& shape, const std::vector<Disc>& wheels, const BakeSettings& settings,
                   CarModel& car) {
    const CabinExtent cabin = guess_cabin(shape, car.vehicle_class, wheels);
    car.cabin_front_m = settings.cabin_front_m.value_or(cabin.front_m);
    car.cabin_rear_m = settings.cabin_rear_m.value_or(cabin.rear_m);
    if (car.cabin_front_m > car.bounds_m.high.z || car.cabin_rear_m < car.bounds_m.low.z ||
        car.cabin_front_m <= car.cabin_rear_m) {
        throw Failure(
            fmt::format("`cabin_rear_m` ({:.2f}) must be less than `cabin_front_m` ({:.2f}), and both must lie "
                        "within the car, from {:.2f} to {:.2f}",
                        car.cabin_rear_m, car.cabin_front_m, car.bounds_m.low.z, car.bounds_m.high.z));
    }
}

bool has_rear_engine(const Scene& scene, const Silhouette& shape, VehicleClass vehicle_class) {
    FaceIds engine = scene.body_faces();
    std::erase_if(engine, [&](std::uint32_t face) { return scene.faces[face].role != MeshRole::engine; });
    if (!engine.empty()) return scene.measure(std::move(engine)).centroid.z < 0;
    // A sports car with its cabin pushed forward has its engine behind it.
    const bool cab_forward = shape.roof_front() + shape.roof_rear() > 1;
    return vehicle_class == VehicleClass::bus || (vehicle_class == VehicleClass::sports && cab_forward);
}

void describe_car(StandingCar& standing, const Palette& palette, BakeSettings& settings, Draft& draft) {
    CarModel& car = draft.car;
    const Silhouette shape(standing.scene, standing.body(), standing.wheels);
    car.vehicle_class = *settings.vehicle_class;
    car.bounds_m = shape.bounds();
    car.wheels = name_wheels(standing.wheels);
    car.atlas_size = settings.atlas_size;
    lay_out_cabin(shape, standing.wheels, settings, car);

    const Survey survey(standing.scene, palette, car);
    car.panes = mark_panes(standing.scene, survey);
    car.lamps = mark_lamps(standing.scene, survey);
    mark_paint_and_insides(standing.scene, survey);
    if (car.panes.empty())
        draft.warnings.emplace_back(
            "no windows were found; if there are any, name their material under `glass` in [roles]");

    const auto decide = [](auto& setting, auto guess) { return *(setting = setting.value_or(guess)); };
    car.paint_colour = decide(settings.paint_colour, survey.paint.colour);
    car.rear_engine = decide(settings.rear_engine, has_rear_engine(standing.scene, shape, car.vehicle_class));
    car.mass_kg = decide(settings.mass_kg, std::clamp(guess_mass_kg(shape.size(), car.vehicle_class), mass_range_kg.low,
                                                      mass_range_kg.high));
    car.front_weight_share =
        decide(settings.front_weight_share, guess_front_weight_share(car.vehicle_class, car.rear_engine));
    car.parts = {{.name = "body", .mass_kg = car.mass_kg}};
}

} // namespace

Draft understand_car(const Model& model, const BakeSettings& settings, BakeReport& report) {
    Draft draft;
    BakeSettings& guesses = report.guesses = settings;
    read_extras(model, guesses, draft.warnings);
    StandingCar standing{gather_scene(model, settings, draft.warnings)};
    Scene& scene = standing.scene;

    const std::vector<Disc> discs = find_discs(scene);
    if (guesses.wheels.empty()) guesses.wheels = guess_wheels(scene, discs, draft.warnings);
    // A fixed order, so that sums over the wheels round alike however they were listed.
    std::ranges::sort(guesses.wheels, {}, [](const WheelSetting& wheel) {
        return std::tuple(wheel.centre.x, wheel.centre.y, wheel.centre.z);
    });
    standing.file_wheels = as_discs(guesses.wheels);
    guess_stance(standing, guesses);
    standing.face(*guesses.up, *guesses.forward);
    drop_strays(scene, standing.wheels, draft.warnings);
    mark_wheel_faces(scene, standing.wheels);

    const Patch body = standing.body();
    require_a_body(scene, body, standing.wheels);
    const Palette palette(scene);
    if (!settings.forward) {
        const float evidence =
            evidence_for_facing(scene, body, palette, standing.wheels, placed(discs, standing.placement));
        // With nothing else to go on, most files face +Z, or -Y where Z is up.
        const float habit = 0.2F * glm::dot(*guesses.forward, Vec3(0.1F, -1, 1));
        if (evidence + habit < 0) guesses.forward = Vec3(0) - *guesses.forward;
        if (std::abs(evidence) < convincing_evidence) {
            draft.warnings.emplace_back(
                "the front is hard to tell from the back; if the car faces backwards in the preview, reverse "
                "`forward`");
        }
        standing.face(*guesses.up, *guesses.forward);
    }
    sort_wheels(standing, guesses.wheels);
    size_and_centre(standing, guesses, draft.warnings);
    describe_car(standing, palette, guesses, draft);
    assemble_meshes(scene, standing.placement, standing.wheels, draft);

    const Mat3 axes = glm::transpose(standing.placement.rotation);
    report.source_up = axes[1] + 0.0F;
    report.source_forward = axes[2] + 0.0F;
    report.scale = standing.placement.scale;
    report.dropped = std::move(scene.dropped);
    return draft;
}

} // namespace crumple::bake
