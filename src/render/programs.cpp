#include "render/programs.hpp"

#include "core/failure.hpp"

#include <array>

namespace crumple::render {
namespace {

struct ShaderFile {
    std::string_view name;
    std::string_view text;
};

constexpr ShaderFile shader_files[] = {
#include "shader_table.inc"
};

constexpr std::array<const char*, static_cast<int>(Unit::count)> sampler_names = {
    "environment_map", "shadow_map",   "base_map",  "metal_rough_map", "normal_map",
    "occlusion_map",   "emissive_map", "cover_map", "paint_map",       "capture_map"};

std::string_view shader_text(std::string_view name) {
    for (const ShaderFile& file : shader_files) {
        if (file.name == name) return file.text;
    }
    throw Failure("there is no shader " + std::string(name));
}

// GLSL has no #include of its own.
std::string with_includes(std::string text) {
    constexpr std::string_view directive = "#include \"";
    for (std::size_t at = text.find(directive); at != std::string::npos; at = text.find(directive, at)) {
        const std::size_t name_start = at + directive.size();
        const std::size_t name_end = text.find('"', name_start);
        text.replace(at, name_end + 1 - at, shader_text(text.substr(name_start, name_end - name_start)));
    }
    return text;
}

void attach_stage(GLuint program, GLenum stage, const std::string& body) {
    const std::string source = std::string("#version 300 es\nprecision highp float;\nprecision highp int;\n") +
                               (stage == GL_VERTEX_SHADER ? "#define VERTEX\n#define VARYING out\n"
                                                          : "#define FRAGMENT\n#define VARYING in\n") +
                               body;
    const char* text = source.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    std::array<char, 1024> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glDeleteShader(shader);
    if (!compiled) throw Failure(std::string("a shader did not compile: ") + log.data());
}

} // namespace

Program::Program(std::string_view file, const std::string& preamble) {
    const std::string body = with_includes("#include \"scene.glsl\"\n" + preamble + std::string(shader_text(file)));
    attach_stage(program_, GL_VERTEX_SHADER, body);
    attach_stage(program_, GL_FRAGMENT_SHADER, body);
    glLinkProgram(program_);
    GLint linked = 0;
    glGetProgramiv(program_, GL_LINK_STATUS, &linked);
    if (!linked) {
        std::array<char, 1024> log{};
        glGetProgramInfoLog(program_, log.size(), nullptr, log.data());
        throw Failure(std::string(file) + " did not link: " + log.data());
    }
    use();
    for (int unit = 0; unit < std::ssize(sampler_names); ++unit)
        glUniform1i(glGetUniformLocation(program_, sampler_names[unit]), unit);
    if (const GLuint block = glGetUniformBlockIndex(program_, "Scene"); block != GL_INVALID_INDEX)
        glUniformBlockBinding(program_, block, scene_block_binding);
}

GLint Program::location(const char* uniform) {
    if (const auto known = locations_.find(std::string_view(uniform)); known != locations_.end()) return known->second;
    return locations_[uniform] = glGetUniformLocation(program_, uniform);
}

void Program::set(const char* uniform, float value) {
    glUniform1f(location(uniform), value);
}
void Program::set(const char* uniform, Vec2 value) {
    glUniform2fv(location(uniform), 1, &value.x);
}
void Program::set(const char* uniform, Vec3 value) {
    glUniform3fv(location(uniform), 1, &value.x);
}
void Program::set(const char* uniform, Vec4 value) {
    glUniform4fv(location(uniform), 1, &value.x);
}
void Program::set(const char* uniform, const Mat4& value) {
    glUniformMatrix4fv(location(uniform), 1, GL_FALSE, &value[0].x);
}

Program& Programs::use(std::string_view file, const std::string& preamble) {
    Program& program = programs_.try_emplace(std::string(file) + preamble, file, preamble).first->second;
    program.use();
    return program;
}

} // namespace crumple::render
