// Draws marks into paint maps, with no world. The same marks give the same bytes on every platform.
#pragma once

#include <crumple/car_model.hpp>
#include <crumple/image.hpp>
#include <crumple/paint_map.hpp>

namespace crumple {

enum class MarkKind : std::uint32_t { impact, scrape };

inline constexpr int scratch_count = 8;
inline constexpr float largest_mark_radius_m = 4;
inline constexpr std::uint64_t every_part = ~std::uint64_t{0};

// Parts from 63 on share a bit.
constexpr std::uint64_t part_bit(int part) {
    return std::uint64_t{1} << static_cast<unsigned>(part < 63 ? part : 63);
}

// A volume in the undamaged car's space. Plain data, with no padding.
struct PaintMark {
    std::uint64_t parts = every_part; // the `part_bit` of each part that it may mark
    MarkKind kind = MarkKind::impact;
    std::uint32_t variant = 0; // an impact's number, which turns and shifts its pattern; a scrape's scratch, 0 to 7
    Vec3 centre_m{0};
    Vec3 outward{0, 0, 1}; // from the car towards what it met
    Vec3 slide{1, 0, 0};   // the way that a scrape's obstacle moves over the paint
    float radius_m = 0.2F; // half the length of a scrape
    float strength = 1;    // from 0 to 1
    float scuff = 0.5F;    // from 0 to 1: how much it hazes the paint
};

// A row of the table of impacts, which is in order of energy. Rows are blended, and the ends hold beyond the table.
struct ImpactSeverity {
    float energy_j = 0;
    float radius_m = 0;
    float strength = 0;
    float scuff = 0;
};

std::span<const ImpactSeverity> stock_impact_severities();
Status validate_impact_severities(std::span<const ImpactSeverity> table);
Status validate_mark(const PaintMark& mark);

// `number` counts the impacts on this car.
PaintMark impact_mark(Vec3 centre_m, Vec3 outward, float energy_j, std::uint32_t number,
                      std::span<const ImpactSeverity> table = stock_impact_severities());

inline constexpr float slowest_scrape_mps = 1.5F;
inline constexpr float heaviest_scrape_mps = 10;

// From 0 at the slowest scrape to 1 at the heaviest.
float scrape_severity(float slide_speed_mps);
// `slide_mps` is the obstacle's motion over the paint. Give each mark another `seed`, so that a steady grind varies.
PaintMark scrape_mark(Vec3 centre_m, Vec3 outward, Vec3 slide_mps, std::uint64_t seed);

// R and G are the tilt towards the right and the bottom, with 128 for none. B is where the paint crazes.
Image generate_crumple_pattern(std::uint64_t seed);
// Eight cells of 1024 x 256, the lightest on top, each drawn from left to right. R is groove, G haze and A coverage.
Image generate_scratch_atlas(std::uint64_t seed);

// Art that is ready to draw with. Immutable, so any number of worlds and threads may share it.
class PaintPatterns;
using SharedPaintPatterns = std::shared_ptr<const PaintPatterns>;

// Empty art stands for the stock art.
Result<SharedPaintPatterns> make_paint_patterns(const Image& crumple, const Image& scratches);

// Counter-clockwise both from outside and in (u, v). `atlas_uvs` are from 0 to 1, and charts do not overlap.
struct PaintMesh {
    std::span<const Vec3> positions;
    std::span<const Vec3> normals;
    std::span<const Vec2> atlas_uvs;
    std::span<const std::uint32_t> indices;
    int part = 0;
};

struct DrawnMark {
    SharedPaintMap map; // the same one if no texel changed
    int texels = 0;     // that the mark reached
    int new_tiles = 0;
    int refused_tiles = 0; // left clean for want of spare tiles
};

// Knows where each texel is on the undamaged body, and serves any number of maps. Use it from one thread at a time.
class Painter {
public:
    // Copies what it needs. `map_size` is a multiple of `paint_tile_size`, up to 8192.
    static Result<Painter> create(std::span<const PaintMesh> meshes, int map_size);
    // At half the resolution of the car's atlas.
    static Result<Painter> create(const CarModel& car);

    // `map` is null while the paint is clean. Null `patterns` are the stock ones.
    Result<DrawnMark> draw(const SharedPaintMap& map, const PaintMark& mark, const PaintPatterns* patterns = nullptr,
                           int spare_tiles = std::numeric_limits<int>::max()) const;

    // The tiles that a mark may change, in order. It takes a few microseconds, and draws nothing.
    Status find_tiles(const PaintMark& mark, std::vector<int>& tiles) const;

    // The map with those parts clean, or null if nothing else is marked.
    Result<SharedPaintMap> respray(const SharedPaintMap& map, std::uint64_t parts) const;

    // Does now the work that the first marks on each area would otherwise do, stock art included.
    void prepare() const;
    int map_size() const;
    std::size_t memory_bytes() const;

private:
    struct State;
    explicit Painter(std::shared_ptr<State> state) : state_(std::move(state)) {}

    std::shared_ptr<State> state_;
};

} // namespace crumple
