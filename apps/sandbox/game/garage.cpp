#include "game/garage.hpp"

#include <algorithm>

namespace crumple::sandbox {
namespace {

namespace fs = std::filesystem;

bool has_extension(const fs::path& file, std::initializer_list<std::string_view> extensions) {
    std::string extension = file.extension().string();
    std::ranges::transform(extension, extension.begin(), [](unsigned char letter) { return std::tolower(letter); });
    return std::ranges::find(extensions, extension) != extensions.end();
}

bool is_model(const fs::path& file) {
    return has_extension(file, {".glb", ".gltf", ".obj", ".fbx"});
}

} // namespace

bool looks_like_car(const fs::path& file) {
    return is_model(file) || has_extension(file, {".crumple"});
}

Result<GarageCar> fetch_car(const fs::path& file, const BakeProgress& progress) {
    GarageCar car{file.stem().string(), file};
    if (!is_model(file)) {
        const Result<SharedCarModel> model = load_car(file.string(), file.parent_path());
        if (!model) return model.error();
        car.model = *model;
        return car;
    }
    const fs::path settings_file = fs::path(file).replace_extension(".bake.toml");
    std::error_code ignored;
    const Result<BakeSettings> settings =
        fs::exists(settings_file, ignored) ? read_bake_settings(settings_file) : BakeSettings{};
    if (!settings) return settings.error();
    Result<BakedCar> baked = bake_car(file, *settings, progress);
    if (!baked) return baked.error();
    car.model = std::make_shared<const CarModel>(std::move(baked->car));
    car.warnings = std::move(baked->report.warnings);
    return car;
}

Garage::Garage(const fs::path& stock_folder) {
    std::map<std::string, fs::path> files;
    std::error_code problem;
    for (fs::directory_iterator entry(stock_folder, problem); !problem && entry != fs::directory_iterator();
         entry.increment(problem)) {
        if (!looks_like_car(entry->path())) continue;
        fs::path& file = files[entry->path().stem().string()];
        if (file.empty() || is_model(file)) file = entry->path(); // a baked car is quicker to load
    }
    for (const auto& [name, file] : files) cars_.push_back({name, file});
}

int Garage::park(GarageCar car) {
    auto place = std::ranges::find(cars_, car.file, &GarageCar::file);
    if (place == cars_.end()) place = cars_.emplace(cars_.end());
    *place = std::move(car);
    return static_cast<int>(place - cars_.begin());
}

void Garage::order(const fs::path& file) {
    if (order_.valid()) {
        next_order_ = file;
        return;
    }
    progress_ = std::make_shared<SharedProgress>();
    progress_->latest = {file.filename().string(), "loading"};
    order_ = std::async(std::launch::async, [file, shared = progress_] {
        return fetch_car(file, [&](std::string_view stage, float done) {
            const std::scoped_lock lock(shared->mutex);
            shared->latest.stage = stage;
            shared->latest.done = done;
        });
    });
}

std::optional<LoadingProgress> Garage::progress() const {
    if (!order_.valid()) return std::nullopt;
    const std::scoped_lock lock(progress_->mutex);
    return progress_->latest;
}

std::optional<Result<GarageCar>> Garage::collect() {
    if (!order_.valid() || order_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
    Result<GarageCar> outcome = order_.get();
    if (const auto next = std::exchange(next_order_, std::nullopt)) order(*next);
    return outcome;
}

} // namespace crumple::sandbox
