#include "window/imgui_platform.hpp"

#include <SDL3/SDL.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>

namespace crumple::sandbox {
namespace {

constexpr float font_px = 17;
constexpr Vec2 usual_window_px(1280, 720);
constexpr float least_scale = 0.7F;
constexpr float greatest_scale = 1.4F;
constexpr float shortest_frame_s = 1e-4F;

// Enough to edit a number or a colour.
constexpr auto editing_keys = std::to_array<std::pair<SDL_Keycode, ImGuiKey>>({
    {SDLK_LEFT, ImGuiKey_LeftArrow},
    {SDLK_RIGHT, ImGuiKey_RightArrow},
    {SDLK_HOME, ImGuiKey_Home},
    {SDLK_END, ImGuiKey_End},
    {SDLK_DELETE, ImGuiKey_Delete},
    {SDLK_BACKSPACE, ImGuiKey_Backspace},
    {SDLK_RETURN, ImGuiKey_Enter},
    {SDLK_KP_ENTER, ImGuiKey_KeypadEnter},
    {SDLK_ESCAPE, ImGuiKey_Escape},
    {SDLK_A, ImGuiKey_A},
    {SDLK_C, ImGuiKey_C},
    {SDLK_V, ImGuiKey_V},
    {SDLK_X, ImGuiKey_X},
    {SDLK_Z, ImGuiKey_Z},
});

void take_key(ImGuiIO& io, const SDL_KeyboardEvent& event) {
    io.AddKeyEvent(ImGuiMod_Ctrl, (event.mod & SDL_KMOD_CTRL) != 0);
    io.AddKeyEvent(ImGuiMod_Shift, (event.mod & SDL_KMOD_SHIFT) != 0);
    for (const auto& [code, key] : editing_keys) {
        if (code == event.key) io.AddKeyEvent(key, event.down);
    }
}

void connect_clipboard(ImGuiPlatformIO& platform) {
    platform.Platform_SetClipboardTextFn = [](ImGuiContext*, const char* text) { SDL_SetClipboardText(text); };
    platform.Platform_GetClipboardTextFn = [](ImGuiContext*) {
        static std::unique_ptr<char, void (*)(void*)> text(nullptr, SDL_free);
        text.reset(SDL_GetClipboardText());
        return static_cast<const char*>(text.get());
    };
}

ImGuiStyle style_at(float scale) {
    ImGuiStyle style;
    ImGui::StyleColorsDark(&style);
    style.WindowRounding = 8;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
    style.WindowBorderSize = 0;
    style.WindowPadding = {12, 10};
    style.CellPadding = {8, 1};
    style.WindowMinSize = {2, 2};
    style.Colors[ImGuiCol_WindowBg] = {0.05F, 0.06F, 0.08F, 0.78F};
    style.Colors[ImGuiCol_TextDisabled] = {0.72F, 0.75F, 0.8F, 1};
    // Tabs would otherwise look like the buttons above and below them.
    style.Colors[ImGuiCol_Tab] = {0.16F, 0.17F, 0.2F, 1};
    style.Colors[ImGuiCol_TabSelected] = style.Colors[ImGuiCol_TabHovered] = {0.55F, 0.36F, 0.08F, 1};
    style.TabBarBorderSize = 2;
    style.ScaleAllSizes(scale);
    style.FontSizeBase = std::round(font_px * scale);
    return style;
}

} // namespace

ImguiPlatform::ImguiPlatform(const Window& window) : window_(window) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.LogFilename = nullptr;
    io.Fonts->AddFontDefaultVector();
    connect_clipboard(ImGui::GetPlatformIO());
}

Result<std::unique_ptr<ImguiPlatform>> ImguiPlatform::start(const Window& window) {
    std::unique_ptr<ImguiPlatform> platform(new ImguiPlatform(window));
    platform->drawing_started_ = ImGui_ImplOpenGL3_Init("#version 300 es");
    if (!platform->drawing_started_) return Error{"imgui cannot use this machine's OpenGL library"};
    return platform;
}

ImguiPlatform::~ImguiPlatform() {
    if (drawing_started_) ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

void ImguiPlatform::take(const SDL_Event& event) {
    ImGuiIO& io = ImGui::GetIO();
    const float density = SDL_GetWindowPixelDensity(window_.handle());
    switch (event.type) {
        case SDL_EVENT_MOUSE_MOTION:
            io.AddMousePosEvent(event.motion.x * density, event.motion.y * density);
            break;
        case SDL_EVENT_MOUSE_BUTTON_DOWN:
        case SDL_EVENT_MOUSE_BUTTON_UP:
            if (event.button.button == SDL_BUTTON_LEFT)
                io.AddMouseButtonEvent(ImGuiMouseButton_Left, event.button.down);
            break;
        case SDL_EVENT_MOUSE_WHEEL:
            io.AddMouseWheelEvent(-event.wheel.x, event.wheel.y);
            break;
        case SDL_EVENT_KEY_DOWN:
        case SDL_EVENT_KEY_UP:
            take_key(io, event.key);
            break;
        case SDL_EVENT_TEXT_INPUT:
            io.AddInputCharactersUTF8(event.text.text);
            break;
        case SDL_EVENT_WINDOW_FOCUS_GAINED:
        case SDL_EVENT_WINDOW_FOCUS_LOST:
            io.AddFocusEvent(event.type == SDL_EVENT_WINDOW_FOCUS_GAINED);
            break;
        default:
            break;
    }
}

bool ImguiPlatform::is_typing() const {
    return ImGui::GetIO().WantTextInput;
}

bool ImguiPlatform::is_pointing() const {
    return ImGui::GetIO().WantCaptureMouse;
}

void ImguiPlatform::begin_frame(float elapsed_s) {
    const Vec2 size_px = window_.size_px();
    const float display_scale = std::max(SDL_GetWindowDisplayScale(window_.handle()), 1.0F);
    const Vec2 fit = size_px / usual_window_px;
    const float scale = std::clamp(std::min(fit.x, fit.y), least_scale * display_scale, greatest_scale * display_scale);
    if (std::exchange(scale_, scale) != scale) ImGui::GetStyle() = style_at(scale);

    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {size_px.x, size_px.y};
    io.DeltaTime = std::max(elapsed_s, shortest_frame_s);
    if (io.WantTextInput != SDL_TextInputActive(window_.handle()))
        (io.WantTextInput ? SDL_StartTextInput : SDL_StopTextInput)(window_.handle());
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
}

void ImguiPlatform::end_frame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

} // namespace crumple::sandbox
