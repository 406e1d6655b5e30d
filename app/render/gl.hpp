#pragma once

#include "app/draw/texturing.hpp"
#include "app/render/api.hpp"
#include "engine/geometry/math.hpp"

#include <filesystem>
#include <span>

namespace pg::app::gl {

enum class Kind : std::uint8_t { buffer, vertex_array, texture, framebuffer, renderbuffer };

/// Owns one OpenGL object. The context must outlive it.
class Object {
public:
    explicit Object(Kind kind);
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    ~Object();

    operator GLuint() const { return name_; }

private:
    Kind kind_;
    GLuint name_ = 0;
};

/// The shaders' folder, and which of their variants is wanted.
struct Shaders {
    std::filesystem::path folder;
    bool high_quality = false;
    Shading shading{};
    bool is_tinted = false; ///< Whether a texture or vertex colours can be greyed, or tinted as a back face.
};

class Program {
public:
    /// Throws `std::runtime_error`, with the compiler's log, if a shader is missing or does not compile. The fragment
    /// shader's files are concatenated.
    Program(const Shaders& shaders, std::string_view vertex_file,
            std::initializer_list<std::string_view> fragment_files);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program() { glDeleteProgram(name_); }

    void use() const { glUseProgram(name_); }

    // The program must be in use.
    void set(const char* uniform, int value) const { glUniform1i(find(uniform), value); }
    void set(const char* uniform, float value) const { glUniform1f(find(uniform), value); }
    void set(const char* uniform, Vec3 value) const { glUniform3fv(find(uniform), 1, &value.x); }
    void set(const char* uniform, Vec4 value) const { glUniform4fv(find(uniform), 1, &value.x); }
    void set(const char* uniform, const Mat4& value) const {
        glUniformMatrix4fv(find(uniform), 1, GL_FALSE, &value[0].x);
    }

private:
    [[nodiscard]] GLint find(const char* uniform) const { return glGetUniformLocation(name_, uniform); }

    GLuint name_;
};

/// Binds the buffer and replaces its contents.
template <class Element>
void upload(GLenum target, const Object& buffer, std::span<const Element> elements, GLenum usage) {
    glBindBuffer(target, buffer);
    glBufferData(target, static_cast<GLsizeiptr>(elements.size_bytes()), elements.data(), usage);
}

/// OpenGL takes offsets into buffers as pointers.
[[nodiscard]] const void* buffer_offset(std::size_t bytes);

/// Reads from the bound array buffer. Bytes are scaled to 0..1 or -1..1. A `divisor` of 1 advances once an instance.
void attribute(GLuint location, GLint components, GLenum type, std::size_t stride, std::size_t offset,
               GLuint divisor = 0);

void enable(GLenum capability, bool on);

/// Sets up a framebuffer that has depth and no colour, and leaves it bound for both drawing and reading.
void attach_only_depth(const Object& framebuffer, const Object& texture);

/// Clips what `program` draws next at `height` above the eye. The program must use `mesh.vert`, and be in use.
void cut_above(const Program& program, float height);

} // namespace pg::app::gl
