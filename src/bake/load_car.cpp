#include "bake/swap/crash_panels.hpp"
#include "formats/toml_table.hpp"

#include <crumple/bake.hpp>
#include <crumple/car_file.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>

namespace crumple {
namespace {

namespace fs = std::filesystem;

bool is_baked(const fs::path& path) {
    std::string extension = path.extension().string();
    std::ranges::transform(extension, extension.begin(), [](unsigned char letter) { return std::tolower(letter); });
    if (extension == ".crumple") return true;
    // `bake -o` takes any name.
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored)) return false;
    constexpr std::string_view signature = "CRUMPLE";
    std::string start(signature.size(), ' ');
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    return start == signature;
}

Result<SharedCarModel> load_file(const fs::path& path, std::vector<std::string>* warnings) {
    if (is_baked(path)) {
        Result<CarModel> car = load_car(path);
        if (!car) return car.error();
        // A file of version 1 has none.
        if (car->swap_panels.empty()) car->swap_panels = bake::crash_panels(*car);
        return std::make_shared<const CarModel>(*std::move(car));
    }
    Result<BakedCar> baked = bake_car(path);
    if (!baked) return baked.error();
    for (const std::string& warning : baked->report.warnings) {
        if (warnings != nullptr) warnings->push_back(path.filename().string() + ": " + warning);
    }
    return std::make_shared<const CarModel>(std::move(baked->car));
}

std::vector<std::string> stock_names(const fs::path& stock_folder) {
    std::vector<std::string> names;
    std::error_code problem;
    for (fs::directory_iterator entry(stock_folder, problem); !problem && entry != fs::directory_iterator();
         entry.increment(problem)) {
        if (is_baked(entry->path()) || entry->path().extension() == ".glb")
            names.push_back(entry->path().stem().string());
    }
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

} // namespace

Result<SharedCarModel> load_car(const std::string& name_or_path, const fs::path& stock_folder,
                                std::vector<std::string>* warnings) {
    const fs::path path(name_or_path);
    if (path.has_parent_path() || path.has_extension()) return load_file(path, warnings);

    std::error_code ignored;
    for (const fs::path& file :
         {stock_folder / (name_or_path + ".crumple"), stock_folder / (name_or_path + ".glb"), path}) {
        if (fs::is_regular_file(file, ignored)) return load_file(file, warnings);
    }
    const std::vector<std::string> names = stock_names(stock_folder);
    if (names.empty()) {
        return Error{fmt::format("there is no file \"{}\", and there are no stock cars in {}", name_or_path,
                                 stock_folder.string())};
    }
    const auto nearest = formats::nearest_name(name_or_path, names);
    return Error{fmt::format("there is no file or stock car \"{}\"; {}the stock cars are {}", name_or_path,
                             nearest ? fmt::format("did you mean \"{}\"? Otherwise ", *nearest) : "",
                             fmt::join(names, ", "))};
}

fs::path default_stock_folder() {
    std::error_code ignored;
    return fs::read_symlink("/proc/self/exe", ignored).parent_path().parent_path() / "share" / "crumple" / "cars";
}

} // namespace crumple
