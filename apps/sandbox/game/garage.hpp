// The cars that the player can pick, and the thread that fetches them.
#pragma once

#include <crumple/bake.hpp>

#include <future>
#include <mutex>

namespace crumple::sandbox {

struct GarageCar {
    std::string name;
    std::filesystem::path file;
    SharedCarModel model; // none until it is first picked
    std::vector<std::string> warnings;
};

struct LoadingProgress {
    std::string name;
    std::string stage;
    float done = 0;
};

// Whether the name ends as a model's or a baked car's does.
bool looks_like_car(const std::filesystem::path& file);

// Takes a baked car, or bakes a model with the settings in NAME.bake.toml beside it, if there are any.
Result<GarageCar> fetch_car(const std::filesystem::path& file, const BakeProgress& progress = {});

class Garage {
public:
    explicit Garage(const std::filesystem::path& stock_folder);

    const std::vector<GarageCar>& cars() const { return cars_; }
    // Takes the place of any car from the same file. Returns its index.
    int park(GarageCar car);

    // Fetches a car on another thread. Of the files asked for meanwhile, only the last follows.
    void order(const std::filesystem::path& file);
    // Unset while nothing is on order.
    std::optional<LoadingProgress> progress() const;
    // Gives the outcome of each order once, without waiting.
    std::optional<Result<GarageCar>> collect();

private:
    struct SharedProgress {
        std::mutex mutex;
        LoadingProgress latest;
    };

    std::vector<GarageCar> cars_;
    std::shared_ptr<SharedProgress> progress_;
    std::future<Result<GarageCar>> order_;
    std::optional<std::filesystem::path> next_order_;
};

} // namespace crumple::sandbox
