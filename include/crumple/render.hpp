// The reference renderer: OpenGL ES 3.0, in a window or with no display at all.
#pragma once

#include <crumple/image.hpp>
#include <crumple/view.hpp>

#include <span>

namespace crumple {

struct Camera {
    Vec3 position_m{4, 2, 6};
    Vec3 target_m{0, 0.6F, 0}; // shadows are sharpest around it
    Vec3 up{0, 1, 0};
    float vertical_fov_rad = 0.8F;
    float near_m = 0.1F;
    float far_m = 3000;
};

// From the world to clip space. `aspect` is width over height.
Mat4 view_projection(const Camera& camera, float aspect);

// A camera that looks along `direction`, from just far enough away to hold all of `points_m`.
Camera camera_framing(std::span<const Vec3> points_m, Vec3 direction, float aspect, Vec3 up = {0, 1, 0});

struct DebugLine {
    Vec3 from_m{0};
    Vec3 to_m{0};
    Vec3 colour{1}; // as displayed, from 0 to 1; lines are not lit
    float width_px = 1.5F;
};

Vec3 link_colour(LinkState state);

// A car's lattice in the world, in the colours of `states`, which are indexed as LatticeModel::links.
// With no states, every link is drawn as relaxed.
std::vector<DebugLine> lattice_lines(const CarView& car, std::span<const LinkState> states = {});

enum class RenderQuality : std::uint8_t {
    low,    // for software rendering: hard shadows, coarser meshes, no anti-aliasing, no reflection captures
    medium, // soft shadows, edges smoothed by a filter, and one reflection capture a frame
    high,   // finer shadows, four samples a pixel, and two larger captures a frame
};

// How the marks in a car's paint map look.
struct PaintLook {
    float tilt_strength = 1;               // the normal's slope at full tilt, from 0 to 4
    float haze = 0.45F;                    // how far a full scuff takes the colour towards white, from 0 to 1
    Vec3 primer_colour{0.5F, 0.5F, 0.48F}; // linear: what a scratch shows
    float worn_roughness = 0.65F;          // under a full scuff or scratch, from 0 to 1
};

struct RenderOptions {
    RenderQuality quality = RenderQuality::high;
    float resolution_scale = 1;              // from 0.25 to 2: the scene is drawn at this scale, then fitted
    Vec3 sun_direction{0.55F, 0.72F, 0.42F}; // towards the sun
    bool tyre_trails = true;                 // marks, dust and spray, which build up from one frame to the next
    std::vector<DebugLine> lines;
    bool lines_on_top = true; // or else hidden by what is in front of them
    float exposure = 1;       // multiplies the light before it is tone-mapped
    PaintLook paint;
    // How many cars' reflection captures a frame may draw. With 0, cars mirror only the sky and the land.
    // Unset, the quality decides; but an OffscreenRenderer then draws every capture that its picture shows.
    std::optional<int> reflections_per_frame;
};

// The work that one frame took.
struct RenderStats {
    int reflections_drawn = 0;
    int cars_skinned = 0;
    std::size_t paint_bytes_uploaded = 0;
    std::size_t paint_bytes_held = 0; // by all the paint maps that are on the GPU
};

// Keeps the meshes of each model and shape on the GPU for as long as that model or shape lives.
// Create, use and destroy it with the same OpenGL ES 3.0 context current.
class Renderer {
public:
    static Result<Renderer> create();
    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    ~Renderer();

    // Fills the bound framebuffer, which needs no depth buffer and must not be multisampled.
    Status draw(const Frame& frame, const Camera& camera, int width_px, int height_px,
                const RenderOptions& options = {});

    // Forgets tyre marks and dust, as also happens when a frame's time runs backwards.
    void clear_trails();

    // True where OpenGL runs on the CPU, which calls for low quality.
    bool software() const;

    // Of the last frame drawn.
    RenderStats stats() const;

private:
    struct State;
    explicit Renderer(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

// A Renderer with a context of its own, which needs no display and no GPU.
class OffscreenRenderer {
public:
    // With no OpenGL ES on the machine, the error says what to install.
    static Result<OffscreenRenderer> create();
    OffscreenRenderer(OffscreenRenderer&&) noexcept;
    OffscreenRenderer& operator=(OffscreenRenderer&&) noexcept;
    ~OffscreenRenderer();

    Result<Image> render(const Frame& frame, const Camera& camera, int width_px, int height_px,
                         const RenderOptions& options = {});

    // Of the last picture drawn.
    RenderStats stats() const;

private:
    struct State;
    explicit OffscreenRenderer(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

} // namespace crumple
