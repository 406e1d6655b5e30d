#include "engine/audit/detail/wording.hpp"

namespace pg::detail {
namespace {

constexpr std::size_t max_names_listed = 3;

} // namespace

std::string area_text(double square_metres) { return number_text(square_metres) + " m²"; }

std::string tries_text(std::size_t count) { return count_text(count) + (count == 1 ? " try" : " tries"); }

std::string list_text(std::span<const std::string> names) {
    const std::size_t listed = names.size() > max_names_listed + 1 ? max_names_listed : names.size();
    std::string text;
    for (std::size_t i = 0; i < listed; ++i) {
        const char* separator = i + 1 == names.size() ? " and " : ", ";
        text += (i == 0 ? "" : separator) + names[i];
    }
    return listed < names.size() ? text + " and " + count_text(names.size() - listed) + " more" : text;
}

std::string if_named(std::string_view before, std::string_view name) {
    return name.empty() ? std::string() : std::string(before).append(name);
}

std::string name_under(const Playfield& field, Vec3 feet) {
    const std::optional<ClosestPoint> ground = field.ground_under(feet);
    return ground ? field.solids.name(*ground) : std::string();
}

} // namespace pg::detail
