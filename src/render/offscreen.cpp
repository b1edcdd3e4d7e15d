#include "core/failure.hpp"
#include "render/gl.hpp"

#include <crumple/render.hpp>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <mutex>

namespace crumple {
namespace {

[[noreturn]] void fail_without_gl(const std::string& cause) {
    throw Failure(cause +
                  "; install Mesa, which needs no GPU (Debian and Ubuntu: apt install libegl-mesa0 libgl1-mesa-dri)");
}

// Mesa warns on standard error about each GPU that it cannot open, and about a shader cache that it cannot write.
void quieten_mesa() {
    setenv("EGL_LOG_LEVEL", "fatal", 0);
    for (const char* variable : {"MESA_SHADER_CACHE_DIR", "XDG_CACHE_HOME", "HOME"}) {
        const char* folder = std::getenv(variable);
        if (!folder) continue;
        if (access(folder, W_OK) == 0) return;
        break;
    }
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 0);
}

// A display is shared by the whole process, so it is never terminated.
EGLDisplay open_display() {
    static std::once_flag once;
    std::call_once(once, quieten_mesa);
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
    if (display != EGL_NO_DISPLAY && eglInitialize(display, nullptr, nullptr)) return display;
    display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    if (display != EGL_NO_DISPLAY && eglInitialize(display, nullptr, nullptr)) return display;
    fail_without_gl("this machine has no OpenGL driver");
}

class Context {
public:
    Context() : display_(open_display()) {
        constexpr std::array<EGLint, 5> wanted = {EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT, EGL_SURFACE_TYPE, 0,
                                                  EGL_NONE};
        constexpr std::array<EGLint, 3> version = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
        EGLConfig config = nullptr;
        EGLint found = 0;
        if (eglBindAPI(EGL_OPENGL_ES_API) && eglChooseConfig(display_, wanted.data(), &config, 1, &found) && found > 0)
            context_ = eglCreateContext(display_, config, EGL_NO_CONTEXT, version.data());
        if (context_ == EGL_NO_CONTEXT) fail_without_gl("this machine's driver has no OpenGL ES 3.0");
    }
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context() { eglDestroyContext(display_, context_); }

    // Makes the context current for a while, then restores the one that a window may be using.
    class Current {
    public:
        explicit Current(const Context& context) : own_display_(context.display_) {
            made_ = eglMakeCurrent(own_display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context.context_);
        }
        Current(const Current&) = delete;
        Current& operator=(const Current&) = delete;
        ~Current() { eglMakeCurrent(context_ == EGL_NO_CONTEXT ? own_display_ : display_, draw_, read_, context_); }

        void require() const {
            if (!made_) throw Failure("OpenGL ES could not be used on this thread");
        }

    private:
        EGLDisplay own_display_;
        EGLDisplay display_ = eglGetCurrentDisplay();
        EGLSurface draw_ = eglGetCurrentSurface(EGL_DRAW);
        EGLSurface read_ = eglGetCurrentSurface(EGL_READ);
        EGLContext context_ = eglGetCurrentContext();
        bool made_ = false;
    };

private:
    EGLDisplay display_;
    EGLContext context_ = EGL_NO_CONTEXT;
};

Image read_pixels(int width_px, int height_px) {
    const std::ptrdiff_t row_bytes = std::ptrdiff_t{4} * width_px;
    Image image{width_px, height_px, Bytes(row_bytes * height_px)};
    glReadPixels(0, 0, width_px, height_px, GL_RGBA, GL_UNSIGNED_BYTE, image.rgba.data());
    for (int row = 0; row < height_px / 2; ++row) {
        const auto top = image.rgba.begin() + row * row_bytes;
        std::swap_ranges(top, top + row_bytes, image.rgba.end() - (row + 1) * row_bytes);
    }
    return image;
}

} // namespace

struct OffscreenRenderer::State {
    Context context;
    std::optional<Renderer> renderer;

    ~State() {
        const Context::Current current(context);
        renderer.reset();
    }
};

Result<OffscreenRenderer> OffscreenRenderer::create() {
    return catch_failure("", [] {
        auto state = std::make_unique<State>();
        const Context::Current current(state->context);
        current.require();
        state->renderer = or_fail(Renderer::create());
        return OffscreenRenderer(std::move(state));
    });
}

OffscreenRenderer::OffscreenRenderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
OffscreenRenderer::OffscreenRenderer(OffscreenRenderer&&) noexcept = default;
OffscreenRenderer& OffscreenRenderer::operator=(OffscreenRenderer&&) noexcept = default;
OffscreenRenderer::~OffscreenRenderer() = default;

Result<Image> OffscreenRenderer::render(const Frame& frame, const Camera& camera, int width_px, int height_px,
                                        const RenderOptions& options) {
    return catch_failure("", [&] {
        const Context::Current current(state_->context);
        current.require();
        render::require_picture_size(width_px, height_px);
        const render::Target target(width_px, height_px, 0);
        target.bind();
        RenderOptions still = options;
        if (!still.reflections_per_frame && still.quality != RenderQuality::low)
            still.reflections_per_frame = static_cast<int>(frame.cars.size());
        or_fail(state_->renderer->draw(frame, camera, width_px, height_px, still));
        return read_pixels(width_px, height_px);
    });
}

RenderStats OffscreenRenderer::stats() const {
    return state_->renderer->stats();
}

} // namespace crumple
