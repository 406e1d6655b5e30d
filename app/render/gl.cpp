#include "app/render/gl.hpp"

#include <array>
#include <bit>
#include <fstream>
#include <sstream>
#include <vector>

namespace pg::app::gl {
namespace {

constexpr GLsizei longest_log = 4096;

/// The functions that create and delete an object of that kind.
std::pair<PFNGLGENBUFFERSPROC, PFNGLDELETEBUFFERSPROC> functions_for(Kind kind) {
    switch (kind) {
    case Kind::buffer: return {glGenBuffers, glDeleteBuffers};
    case Kind::vertex_array: return {glGenVertexArrays, glDeleteVertexArrays};
    case Kind::texture: return {glGenTextures, glDeleteTextures};
    case Kind::framebuffer: return {glGenFramebuffers, glDeleteFramebuffers};
    case Kind::renderbuffer: return {glGenRenderbuffers, glDeleteRenderbuffers};
    }
    return {};
}

void attach_shader(GLuint program, GLenum type, const Shaders& shaders, std::vector<std::string_view> names) {
    const std::filesystem::path file = shaders.folder / names.back();
    names.insert(names.begin(), "common.glsl");
    std::ostringstream source;
    source << glsl_version() << "\n#define HIGH_QUALITY " << int{shaders.high_quality} << "\n#define CUT_OUT "
           << int{shaders.shading.is_cut_out} << "\n#define TEXTURE " << int{shaders.shading.has_texture}
           << "\n#define VERTEX_COLORS " << int{shaders.shading.has_vertex_colors} << "\n#define TINTED "
           << int{shaders.is_tinted} << '\n';
    for (const std::string_view name : names) {
        const std::filesystem::path part = shaders.folder / name;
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
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == 0) {
        std::array<char, longest_log> log{};
        glGetShaderInfoLog(shader, longest_log, nullptr, log.data());
        throw std::runtime_error(file.string() + ": " + log.data());
    }
    glDeleteShader(shader);
}

} // namespace

Object::Object(Kind kind) : kind_(kind) { functions_for(kind_).first(1, &name_); }

Object::~Object() { functions_for(kind_).second(1, &name_); }

Program::Program(const Shaders& shaders, std::string_view vertex_file,
                 std::initializer_list<std::string_view> fragment_files)
    : name_(glCreateProgram()) {
    attach_shader(name_, GL_VERTEX_SHADER, shaders, {vertex_file});
    attach_shader(name_, GL_FRAGMENT_SHADER, shaders, fragment_files);
    glLinkProgram(name_);
    GLint linked = 0;
    glGetProgramiv(name_, GL_LINK_STATUS, &linked);
    if (linked == 0) {
        std::array<char, longest_log> log{};
        glGetProgramInfoLog(name_, longest_log, nullptr, log.data());
        throw std::runtime_error((shaders.folder / *std::rbegin(fragment_files)).string() + ": " + log.data());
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

void attach_only_depth(const Object& framebuffer, const Object& texture) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture, 0);
    // In OpenGL 3.3 a framebuffer is incomplete if its draw buffer or its read buffer names a missing attachment.
    const GLenum none = GL_NONE;
    glDrawBuffers(1, &none);
    glReadBuffer(GL_NONE);
}

void cut_above(const Program& program, float height) {
    enable_clip_distance(height < infinity);
    program.set("cut_above_eye", std::min(height, 1e30F)); // Some drivers clip an infinite distance.
}

} // namespace pg::app::gl
