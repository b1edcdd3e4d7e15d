#pragma once

#include "render/pass.hpp"

namespace crumple::render {

// The share of its distance by which a surface is moved towards the eye in the depth buffer. Being a share, it
// separates flush surfaces equally well near and far.
inline constexpr float largest_prop_pull = 0.0006F;
inline constexpr float patch_pull = 0.0012F;
inline constexpr float mark_pull = 0.0018F;

// The ground program for a surface, or with none for a plain colour. `defines` are those of shaders/ground.glsl.
Program& use_look(const Pass& pass, std::optional<SurfaceId> surface, std::string_view defines = {});
// The same for any file of shaders/looks.
Program& use_named_look(const Pass& pass, const std::string& name, std::string_view defines);

// Sets the pull, with a like offset in steps of the depth buffer for where those steps are the larger.
void set_pull(Program& program, float pull);

} // namespace crumple::render
