#pragma once

#include "app/render/gl.hpp"

#include <map>

namespace pg::app {

/// `mesh.vert` and one fragment shader, compiled for each shading when it is first needed.
class MeshPrograms {
public:
    /// The name must outlive it. The plain program is compiled at once, so that a missing shader is found at the start.
    MeshPrograms(gl::Shaders shaders, std::string_view fragment_file)
        : shaders_(std::move(shaders)), fragment_file_(fragment_file) {
        std::ignore = get({});
    }

    [[nodiscard]] const gl::Program& get(const Shading& shading, bool is_tinted = false) {
        shaders_.is_tinted = is_tinted && shading != Shading{};
        shaders_.shading = shading;
        const std::initializer_list<std::string_view> files{"cutaway.glsl", "base_color.glsl", fragment_file_};
        return programs_.try_emplace({shading, shaders_.is_tinted}, shaders_, "mesh.vert", files).first->second;
    }

private:
    gl::Shaders shaders_;
    std::string_view fragment_file_;
    std::map<std::pair<Shading, bool>, gl::Program> programs_;
};

} // namespace pg::app
