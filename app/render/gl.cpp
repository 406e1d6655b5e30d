#include "app/render/gl.hpp"

#include <array>
#include <bit>
#include <fstream>
#include <sstream>

namespace pg::app::gl {
namespace {

constexpr GLsizei longest_log = 4096;

void attach_shader(GLuint program, GLenum type, const std::filesystem::path& file) {
    std::ostringstream source;
    source << "#version 330 core\n";
    for (const std::filesystem::path& part : {file.parent_path() / "common.glsl", file}) {
        if (!(source << "#line 1\n" << std::ifstream(part).rdbuf())) {
            throw std::runtime_error(part.string() + ": cannot read this shader");
        }
    }
    const std::string text = source.str();
    const char* characters = text.c_str();
    const GLuint shader = glCreateShader(type);
    glShaderSource(shader, 1, &characters, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == 0) {
        std::array<char, longest_log> log{};
        glGetShaderInfoLog(shader, longest_log, nullptr, log.data());
        throw std::runtime_error(file.string() + ": " + log.data());
    }
}

} // namespace

Object::Object(Kind kind) : kind_(kind) {
    std::array{glGenBuffers, glGenVertexArrays, glGenTextures, glGenFramebuffers,
               glGenRenderbuffers}[static_cast<std::size_t>(kind_)](1, &name_);
}

Object::~Object() {
    std::array{glDeleteBuffers, glDeleteVertexArrays, glDeleteTextures, glDeleteFramebuffers,
               glDeleteRenderbuffers}[static_cast<std::size_t>(kind_)](1, &name_);
}

Program::Program(const std::filesystem::path& folder, std::string_view vertex_file, std::string_view fragment_file)
    : name_(glCreateProgram()) {
    attach_shader(name_, GL_VERTEX_SHADER, folder / vertex_file);
    attach_shader(name_, GL_FRAGMENT_SHADER, folder / fragment_file);
    glLinkProgram(name_);
    GLint linked = 0;
    glGetProgramiv(name_, GL_LINK_STATUS, &linked);
    if (linked == 0) {
        std::array<char, longest_log> log{};
        glGetProgramInfoLog(name_, longest_log, nullptr, log.data());
        throw std::runtime_error((folder / fragment_file).string() + ": " + log.data());
    }
}

const void* buffer_offset(std::size_t bytes) { return std::bit_cast<const void*>(bytes); }

void attribute(GLuint location, GLint components, GLenum type, std::size_t stride, std::size_t offset, GLuint divisor) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, components, type, type == GL_FLOAT ? GL_FALSE : GL_TRUE,
                          static_cast<GLsizei>(stride), buffer_offset(offset));
    glVertexAttribDivisor(location, divisor);
}

void enable(GLenum capability, bool on) { on ? glEnable(capability) : glDisable(capability); }

} // namespace pg::app::gl
