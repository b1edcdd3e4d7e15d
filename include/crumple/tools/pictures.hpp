// Finished pictures with captions. None needs a display; with no OpenGL ES, each returns an error that says what to
// install. Text is UTF-8.
#pragma once

#include <crumple/image.hpp>
#include <crumple/model_file.hpp>
#include <crumple/view.hpp>

#include <functional>

namespace crumple {

struct Moment {
    Frame frame; // cars[0] is the subject
    std::string caption;
};

struct PulseSample {
    float time_s = 0;
    float deceleration_g = 0;
};

struct CrashSheet {
    std::string title;
    std::vector<Moment> moments; // four to six suit the sheet; the last is the final wreck
    Vec3 hit_direction{0, 0, 1}; // in the world at the first moment: from the subject towards what it meets
    std::vector<PulseSample> pulse;
    std::vector<std::string> figures; // short lines; one like "Peak: 32 g" is set in two columns
};

// The moments in a row, the wreck from several sides, and the pulse.
Result<Image> draw_crash_sheet(const CrashSheet& sheet);

// The two largest craters of the frame's terrain, from the street and from above.
Result<Image> draw_crater_sheet(const std::string& title, const Frame& frame);

// The car as baked; its parts coloured and exploded, with their joints; its panes, lamps and wheels; its lattice.
Result<Image> draw_bake_preview(const CarModel& car);

struct FolderEntry {
    std::string name;
    std::string caption;
    // Called once, so that only one car is in memory at a time. An error is shown in place of the car.
    std::function<Result<CarModel>()> load;
};

// A captioned thumbnail of each car.
Result<Image> draw_folder_sheet(const std::string& title, std::span<const FolderEntry> entries);

struct Viewpoint {
    float yaw_rad = 0.7F;    // 0 looks at the +Z side, and a quarter turn at the +X side
    float pitch_rad = 0.25F; // above the horizon
    float zoom = 1;          // 1 just holds the model
    std::optional<Vec3> target_m;
};

// A model as it is in its file, standing on the ground: one large view, or with no viewpoint a sheet of several.
Result<Image> draw_model(const Model& model, const std::optional<Viewpoint>& viewpoint = {});

// The same for a car, which may be bent.
Result<Image> draw_car(const CarView& car, const std::optional<Viewpoint>& viewpoint = {});

} // namespace crumple
