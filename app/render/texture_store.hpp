#pragma once

#include "app/render/gl.hpp"

#include <map>

namespace pg::app {

/// The GPU copies of textures, with their mipmaps, created when first drawn.
class TextureStore {
public:
    explicit TextureStore(bool high_quality) : high_quality_(high_quality) {}

    /// Gives the coating's texture and cutoff to `program`, which must be in use. The coating must have a texture.
    void bind(const Coating& coating, const gl::Program& program);
    /// Frees the copies that are no longer needed.
    void collect();

private:
    struct Copy {
        gl::Object name{gl::Kind::texture};
        std::optional<Sampler> sampler;
    };

    bool high_quality_;
    std::map<std::weak_ptr<const Texture>, Copy, std::owner_less<>> copies_;
};

} // namespace pg::app
