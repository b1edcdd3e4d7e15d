// Shader programs, compiled from the embedded GLSL when first used.
#pragma once

#include "render/gl.hpp"

#include <map>
#include <string>
#include <string_view>

namespace crumple::render {

inline constexpr GLuint scene_block_binding = 0;

class Program {
public:
    // `file` holds both stages, under VERTEX and FRAGMENT. `preamble` is GLSL to put before it.
    Program(std::string_view file, const std::string& preamble);

    void use() const { glUseProgram(program_); }
    void set(const char* uniform, float value);
    void set(const char* uniform, Vec2 value);
    void set(const char* uniform, Vec3 value);
    void set(const char* uniform, Vec4 value);
    void set(const char* uniform, const Mat4& value);

private:
    GLint location(const char* uniform);

    Object<ObjectKind::program> program_;
    std::map<std::string, GLint, std::less<>> locations_;
};

// Features are chosen by the preprocessor, since a software rasteriser pays for both sides of a branch.
class Programs {
public:
    Program& use(std::string_view file, const std::string& preamble = {});

private:
    std::map<std::string, Program> programs_;
};

} // namespace crumple::render
