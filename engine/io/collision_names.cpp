#include "engine/io/detail/raw_scene.hpp"
#include "engine/io/text.hpp"

namespace pg {
namespace {

/// What follows the last `-`, `_` or `$`, in lower case, and without the number of a copy, as in `Wall-col.001`.
std::string godot_suffix(std::string_view name) {
    name = name.substr(0, name.find_last_not_of("0123456789._ ") + 1);
    const std::size_t separator = name.find_last_of("-_$");
    return separator != std::string_view::npos ? lower_case(name.substr(separator + 1)) : "";
}

} // namespace

Collider collider_named(std::string_view name) {
    const std::string prefix = lower_case(name.substr(0, 4));
    const std::string suffix = godot_suffix(name);
    if (prefix == "usp_" || prefix == "ucp_") {
        return prefix == "usp_" ? Collider::sphere : Collider::capsule;
    }
    if (prefix == "ucx_" || prefix == "ubx_" || suffix == "convcol" || suffix == "convcolonly" || suffix == "rigid") {
        return Collider::hull;
    }
    return suffix == "col" || suffix == "colonly" ? Collider::mesh : Collider::none;
}

bool is_named_collision_only(std::string_view name) {
    const std::string suffix = godot_suffix(name);
    return collider_named(name) != Collider::none && suffix != "col" && suffix != "convcol" && suffix != "rigid";
}

Collider detail::collider_of(std::string_view node_name, std::string_view mesh_name) {
    const Collider by_node = collider_named(node_name);
    return by_node != Collider::none ? by_node : collider_named(mesh_name);
}

bool detail::is_named_not_imported(std::string_view name) { return godot_suffix(name) == "noimp"; }

} // namespace pg
