#include "core/failure.hpp"
#include "scene/animation/car_story.hpp"
#include "scene/animation/scenery_story.hpp"

#include <crumple/gltf_export.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace crumple {
namespace {

constexpr int greatest_shapes = 64;

Error too_large(const AnimationDef& def) {
    return {
        fmt::format("the animation would be larger than the limit of {:.4g} MB; record fewer cars or a shorter time",
                    static_cast<double>(def.most_bytes) / 1e6)};
}

Status check_frame(const Frame& frame) {
    for (const CarView& car : frame.cars) {
        if (!car.model) return Error{"a car in the frame has no model"};
        const auto fits = [&](const std::vector<Vec3>& nodes_m) {
            return nodes_m.empty() || nodes_m.size() == car.model->lattice.nodes.size();
        };
        if (!fits(car.nodes_m) || !std::ranges::all_of(car.parts, fits, &PartView::nodes_m))
            return Error{"a car in the frame has another number of nodes than its model"};
    }
    if (std::ranges::any_of(frame.props, [](const PropView& prop) { return !prop.shape; }))
        return Error{"a prop in the frame has no shape"};
    return {};
}

} // namespace

struct AnimationRecorder::State {
    AnimationDef def;
    std::optional<double> start_s;
    float last_s = 0;
    std::vector<scene::CarStory> cars;
    scene::SceneryStory scenery;
    std::vector<SharedCarModel> models;
    std::size_t texture_bytes = 0;

    std::size_t least_bytes() const {
        std::size_t total = texture_bytes + scenery.bytes();
        for (const scene::CarStory& car : cars) total += car.bytes();
        return total;
    }

    scene::CarStory& story_of(const CarView& car) {
        const auto found = std::ranges::find_if(cars, [&](const scene::CarStory& story) { return story.is_of(car); });
        if (found != cars.end()) return *found;
        if (std::ranges::find(models, car.model) == models.end()) {
            models.push_back(car.model);
            for (const Texture& texture : car.model->textures) texture_bytes += texture.encoded.size();
        }
        return cars.emplace_back(car, def.most_shapes);
    }

    // Cars share `target_bytes` evenly, and what one leaves goes to the rest.
    Result<Bytes> encode(const std::string& name, std::size_t target_bytes) const {
        scene::AnimatedModel file{.additions = {.animation_name = name}};
        std::map<const CarModel*, int> first_textures;
        for (const SharedCarModel& model : models) {
            first_textures[model.get()] = static_cast<int>(file.model.textures.size());
            file.model.textures.insert(file.model.textures.end(), model->textures.begin(), model->textures.end());
        }
        auto crumpling = static_cast<std::size_t>(std::ranges::count_if(cars, &scene::CarStory::crumples));
        for (std::size_t index = 0; index < cars.size(); ++index) {
            const scene::CarStory& car = cars[index];
            const std::size_t share = car.crumples() ? target_bytes / crumpling-- : 0;
            const std::size_t taken =
                car.write(file, fmt::format("car_{}", index), first_textures[car.model().get()], share);
            target_bytes -= std::min(taken, target_bytes);
        }
        scenery.write(file);
        return formats::gltf::encode_glb(file.model, file.additions);
    }
};

AnimationRecorder::AnimationRecorder(const AnimationDef& def) : state_(std::make_unique<State>(State{def})) {}
AnimationRecorder::~AnimationRecorder() = default;

Status AnimationRecorder::add(const Frame& frame) {
    State& state = *state_;
    if (state.def.most_shapes < 1 || state.def.most_shapes > greatest_shapes)
        return Error{
            fmt::format("most_shapes is {}, but must be from 1 to {}", state.def.most_shapes, greatest_shapes)};
    const auto time_s = static_cast<float>(frame.time_s - state.start_s.value_or(frame.time_s));
    if (!std::isfinite(time_s) || (state.start_s && time_s <= state.last_s))
        return Error{"each frame of an animation must have a finite time, later than the last"};
    if (Status checked = check_frame(frame); !checked) return checked;
    state.start_s = state.start_s.value_or(frame.time_s);
    state.last_s = time_s;
    const Result<std::size_t> bytes = catch_failure("cannot animate the frame", [&] {
        for (const CarView& car : frame.cars) state.story_of(car).add(time_s, car);
        for (scene::CarStory& car : state.cars) car.hide_if_absent(time_s);
        state.scenery.add(time_s, frame, state.def.most_bytes);
        return state.least_bytes();
    });
    if (!bytes) return bytes.error();
    return *bytes > state.def.most_bytes ? Status(too_large(state.def)) : Status();
}

Result<Bytes> AnimationRecorder::encode(const std::string& name) const {
    if (!state_->start_s) return Error{"the animation has no frames"};
    const std::size_t most_bytes = state_->def.most_bytes;
    std::size_t target_bytes = most_bytes - std::min(state_->least_bytes(), most_bytes);
    // The rest of the file is only known once it is written. Each try takes off more than the last went over by.
    for (std::size_t attempt = 1;; attempt *= 4) {
        Result<Bytes> glb = state_->encode(name, target_bytes);
        if (!glb || glb->size() <= most_bytes) return glb;
        if (target_bytes == 0) return too_large(state_->def);
        target_bytes -= std::min(attempt * (glb->size() - most_bytes + most_bytes / 50), target_bytes);
    }
}

} // namespace crumple
