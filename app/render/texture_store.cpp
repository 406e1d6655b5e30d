#include "app/render/texture_store.hpp"

#include <utility>

namespace pg::app {
namespace {

constexpr int base_color_unit = 3;

GLint wrap_mode(Wrap wrap) {
    switch (wrap) {
    case Wrap::clamp: return GL_CLAMP_TO_EDGE;
    case Wrap::mirror: return GL_MIRRORED_REPEAT;
    case Wrap::repeat: break;
    }
    return GL_REPEAT;
}

} // namespace

void TextureStore::bind(const Coating& coating, const gl::Program& program) {
    const auto [entry, is_new] = copies_.try_emplace(coating.texture);
    Copy& copy = entry->second;
    glActiveTexture(GL_TEXTURE0 + base_color_unit);
    glBindTexture(GL_TEXTURE_2D, copy.name);
    if (is_new) {
        const Texture& texture = *coating.texture;
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, texture.size.x, texture.size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     texture.texels.data());
        glGenerateMipmap(GL_TEXTURE_2D);
    }
    if (const Sampler& sampler = coating.sampler; std::exchange(copy.sampler, sampler) != sampler) {
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap_mode(sampler.wrap_u));
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap_mode(sampler.wrap_v));
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, sampler.is_nearest ? GL_NEAREST : GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                        high_quality_ ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_NEAREST);
    }
    glActiveTexture(GL_TEXTURE0);
    program.set("base_color", base_color_unit);
    program.set("alpha_cutoff", coating.alpha_cutoff);
}

void TextureStore::collect() {
    std::erase_if(copies_, [](const auto& entry) { return entry.first.expired(); });
}

} // namespace pg::app
