#include "app/audit/page/maps.hpp"

#include "app/audit/page/map_picture.hpp"
#include "app/audit/page/markup.hpp"
#include "app/text/format.hpp"
#include "engine/survey/built_area.hpp"
#include "engine/survey/extent.hpp"

namespace pg::app {
namespace {

/// In the units of a map's SVG.
constexpr float map_width = 1000;
constexpr float pin_radius = 13;

/// With a border, and in a shape that suits a screen and a sheet of paper.
Aabb framed(const Aabb& box, float least_border) {
    Vec3 half = box.size() / 2.0F + std::max(0.07F * max_abs(horizontal(box.size())), least_border);
    half.x = std::max(half.x, 1.4F * half.z);
    half.z = std::max(half.z, half.x / 3);
    return Aabb::around(box.center(), half);
}

/// One map, with the marks that are drawn over its picture.
class MapFigure {
public:
    MapFigure(const PageContent& content, const Storey& storey, const Aabb& area)
        : content_(content), storey_(storey), area_(area), scale_(map_width / area.size().x),
          size_(map_width, area.size().z * scale_) {}

    /// `has_pin` says which findings have a pin on an earlier map.
    std::string html(const std::string& caption, int pixels_across, std::vector<bool>& has_pin) && {
        const std::string marks = markers() + start();
        const std::vector<AuditFinding>& findings = content_.outcome.audit.findings;
        for (const AuditFinding& finding : findings) {
            if (shows(finding.at)) {
                taken_.push_back(place_of(finding.at));
            }
        }
        std::string pins;
        for (std::size_t i = 0; i < findings.size(); ++i) {
            if (shows(findings[i].at)) {
                pins += pin(i, !has_pin[i]);
                has_pin[i] = true;
            }
        }
        return fmt::format(
            R"(<figure class="map"><figcaption>{0}</figcaption><svg viewBox="0 0 {1:.0f} {2:.1f}" role="group" )"
            R"(aria-label="Map"><image width="{1:.0f}" height="{2:.1f}" preserveAspectRatio="none" href="{3}"/>)"
            "{4}{5}{6}{7}</svg></figure>\n",
            caption, size_.x, size_.y, map_picture(content_.reached, storey_, area_, pixels_across).data_uri(),
            scale_bar(), axes(), marks, pins);
    }

private:
    [[nodiscard]] Vec2 place_of(Vec3 point) const {
        return Vec2(point.x - area_.min.x, point.z - area_.min.z) * scale_;
    }
    [[nodiscard]] bool shows(Vec3 point) const {
        return storey_.depth == 0 && storey_.holds(point.y) && is_under_or_over(point, area_);
    }

    std::string start() {
        if (!shows(content_.outcome.audit.start)) {
            return "";
        }
        const Vec2 at = place_of(content_.outcome.audit.start);
        taken_.insert(taken_.end(), {at, at + Vec2(30, 0)});
        return fmt::format(R"svg(<g transform="translate({:.1f} {:.1f})"><use href="#start"/>)svg"
                           R"(<text class="label" x="13" y="5">Start</text></g>)",
                           at.x, at.y);
    }

    [[nodiscard]] std::string markers() const {
        std::string svg;
        for (const AuditMarker& marker : content_.outcome.audit.markers) {
            if (!shows(marker.bounds.center())) {
                continue;
            }
            const Vec2 at = place_of(marker.bounds.center());
            const Vec2 size = place_of(marker.bounds.max) - place_of(marker.bounds.min);
            const char* to_reach = marker.is_touched ? "touched" : "missed";
            svg += fmt::format(R"svg(<g transform="translate({:.1f} {:.1f})"><title>{}</title>)svg", at.x, at.y,
                               html_text(marker.name));
            if (std::max(size.x, size.y) > 2 * pin_radius) {
                svg += fmt::format(R"(<rect class="bounds" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"/>)",
                                   -size.x / 2, -size.y / 2, size.x, size.y);
            }
            svg += fmt::format(R"(<use href="#{}"/></g>)", marker.must_reach ? to_reach : "keep-out");
        }
        return svg;
    }

    /// The nearest free place beside a finding, so that its pin hides neither the fault nor another pin.
    Vec2 free_place_near(Vec2 at) {
        constexpr int tries = 400;
        constexpr float golden_angle = 2.39996F;
        const Vec2 border(pin_radius + 2);
        Vec2 place = at;
        for (int i = 0; i < tries; ++i) {
            const float angle = -pi / 3 + golden_angle * static_cast<float>(i);
            const float distance = pin_radius * std::sqrt(7 + 0.5F * static_cast<float>(i));
            place = glm::clamp(at + distance * Vec2(std::cos(angle), std::sin(angle)), border, size_ - border);
            if (std::ranges::none_of(taken_, [&](Vec2 other) { return glm::distance(other, place) < 2 * border.x; })) {
                break;
            }
        }
        return taken_.emplace_back(place);
    }

    std::string pin(std::size_t index, bool has_id) {
        const AuditFinding& finding = content_.outcome.audit.findings[index];
        const Vec2 at = place_of(finding.at);
        const Vec2 head = free_place_near(at);
        std::vector<std::optional<Vec2>> route;
        for (const Vec3 feet : content_.tracks[index]) {
            route.push_back(is_under_or_over(feet, area_) ? std::optional(place_of(feet)) : std::nullopt);
        }
        return fmt::format(
            R"(<a class="pin{0}" href="#finding-{1}"{2}><title>{3}</title><path class="route" d="{4}"/>)"
            R"(<path class="leader" d="M{5:.1f} {6:.1f}L{7:.1f} {8:.1f}"/>)"
            R"(<circle class="spot" cx="{5:.1f}" cy="{6:.1f}" r="3.5"/><circle cx="{7:.1f}" cy="{8:.1f}" r="{9}"/>)"
            R"(<text x="{7:.1f}" y="{8:.1f}" dy=".35em">{1}</text></a>)",
            content_.outcome.changes.is_known[index] ? " known" : "", index + 1,
            has_id ? fmt::format(R"( id="pin-{}")", index + 1) : "", html_text(finding.text), svg_path(route), at.x,
            at.y, head.x, head.y, pin_radius);
    }

    /// A round length of about a tenth of the map's width.
    [[nodiscard]] std::string scale_bar() const {
        const float wanted = area_.size().x / 7;
        const float decade = std::pow(10.0F, std::floor(std::log10(wanted)));
        float length = decade;
        for (const float factor : {2.0F, 5.0F}) {
            if (factor * decade <= wanted) {
                length = factor * decade;
            }
        }
        const std::string label = content_.coordinates.length_text(length);
        return fmt::format(
            R"svg(<g class="gauge" transform="translate(14 {:.1f})"><rect x="-6" y="-15" width="{:.1f}" )svg"
            R"(height="26" rx="5"/><path d="M2 -6v6h{:.1f}v-6"/><text x="{:.1f}" y="3">{}</text></g>)",
            size_.y - 19, length * scale_ + 24 + 7 * static_cast<float>(label.size()), length * scale_,
            length * scale_ + 10, label);
    }

    /// Which of the file's axes run to the right and down.
    [[nodiscard]] std::string axes() const {
        const auto name = [&](Vec3 direction) {
            const Json theirs = content_.coordinates.to_theirs({{"direction", json_of(direction)}})["direction"];
            const Vec3 along(theirs[0].get<float>(), theirs[1].get<float>(), theirs[2].get<float>());
            const int axis = largest_axis(magnitudes(along));
            return fmt::format("{}{}", along[axis] > 0 ? "+" : "−", "XYZ"[axis]);
        };
        return fmt::format(R"svg(<g class="gauge" transform="translate(16 16)"><rect x="-10" y="-10" width="62" )svg"
                           R"(height="56" rx="5"/><path d="M0 22V0h22m-5 -4l5 4l-5 4M-4 17l4 5l4 -5"/>)"
                           R"(<text x="27" y="5">{}</text><text x="-5" y="39">{}</text></g>)",
                           name(world_right), name(-world_forward));
    }

    const PageContent& content_;
    Storey storey_;
    Aabb area_;
    float scale_; ///< Units of the SVG in a metre.
    Vec2 size_;
    std::vector<Vec2> taken_;
};

std::string legend_html(const Audit& audit, std::size_t storeys) {
    std::string items;
    const auto add = [&](std::string_view svg, std::string_view label) {
        items += fmt::format(R"(<li><svg viewBox="-10 -10 20 20">{}</svg>{}</li>)", svg, label);
    };
    const auto square = [](Swatch swatch) {
        const PackedColor color = packed(color_of(swatch));
        return fmt::format(R"(<path class="void" d="{0}"/><path d="{0}" fill="#{1:02x}{2:02x}{3:02x}{4:02x}"/>)",
                           "M-8 -8h16v16h-16z", color.r, color.g, color.b, color.a);
    };
    add(square(Swatch::reached), "Reached");
    add(square(Swatch::one_way) + R"(<path d="M-8 0l8 -8M-8 8l16 -16M0 8l8 -8" stroke="#b89037" stroke-width="2"/>)",
        "No way back");
    add(square(Swatch::never), "Never reached");
    if (storeys > 1) {
        add(square(Swatch::other_storey), "On another map");
    }
    add(square(Swatch::nothing), "No ground");
    add(R"(<path d="M-9 0h18" stroke="#1b2230" stroke-width="3"/>)", "Wall");
    if (std::ranges::count(audit.markers, true, &AuditMarker::must_reach) > 0) {
        add(R"(<use href="#touched"/>)", "Touched");
        add(R"svg(<use href="#missed" transform="scale(.8)"/>)svg", "Not touched");
    }
    if (std::ranges::count(audit.markers, false, &AuditMarker::must_reach) > 0) {
        add(R"(<use href="#keep-out"/>)", "Keep out");
    }
    const std::string hint = R"(<p class="note on-screen">Point at a number to see the way there, or click it.</p>)";
    return (audit.findings.empty() ? "" : hint) + R"(<ul class="legend">)" + items + "</ul>";
}

std::string storey_caption(std::span<const Storey> storeys, std::size_t index, const Coordinates& coordinates) {
    const auto count = std::ranges::count(storeys, 0, &Storey::depth);
    const auto number = std::ranges::count(storeys.first(index + 1), 0, &Storey::depth);
    if (const int depth = storeys[index].depth; depth > 0) {
        return fmt::format("<b>Underneath{}</b> Reached ground with {} over it, such as a bridge",
                           count > 1 ? fmt::format(", in storey {}", number) : "",
                           counted(static_cast<std::size_t>(depth), "other floor"));
    }
    const auto height_text = [&](float height) {
        const float rounded = std::round(height * 10) / 10;
        return (rounded < 0 ? "−" : "") + coordinates.length_text(std::abs(rounded));
    };
    const std::string low = height_text(storeys[index].lowest_floor);
    const std::string high = height_text(storeys[index].highest_floor);
    return fmt::format("<b>{}</b> Floors at {}",
                       count > 1 ? fmt::format("Storey {} of {}", number, count) : "From above",
                       low == high ? "a height of " + low : "heights from " + low + " to " + high);
}

} // namespace

std::string maps_html(const PageContent& content) {
    const Audit& audit = content.outcome.audit;
    const Scene& solids = content.reached.solids();
    const float border = content.reached.body().height;
    Aabb built = main_area(solids);
    for (BodyId id = 0; id < solids.id_limit(); ++id) {
        built.min.y = std::min(built.min.y, solids.bounds(id).min.y);
        built.max.y = std::max(built.max.y, solids.bounds(id).max.y);
    }
    Aabb played = content.reached.bounds();
    for (const AuditFinding& finding : audit.findings) {
        played.add(finding.at);
    }
    for (const AuditMarker& marker : audit.markers) {
        played.add(marker.bounds.center());
    }
    // Scenery far beyond the player's reach would leave the playing field too small to read.
    Aabb whole = built.clipped(played.expanded(std::max(max_abs(played.size()) / 2, 10 * border)));
    whole.add(played);
    whole.min.y = built.min.y;
    whole.max.y = built.max.y;
    const Aabb shown = built.clipped(whole);
    const bool needs_overview =
        !shown.empty() && max_abs(horizontal(whole.size())) > 2 * max_abs(horizontal(shown.size()));

    const std::vector<Storey> storeys = storeys_of(audit, content.reached);
    const int pixels_across = storeys.size() <= 3 ? 1600 : 1200;
    std::vector<bool> has_pin(audit.findings.size());
    std::string html = legend_html(audit, storeys.size());
    for (std::size_t i = 0; i < storeys.size(); ++i) {
        html += MapFigure(content, storeys[i], framed(needs_overview ? shown : whole, border))
                    .html(storey_caption(storeys, i, content.coordinates), pixels_across, has_pin);
    }
    if (needs_overview) {
        const Storey all{-infinity, infinity, storeys.front().lowest_floor, storeys.back().highest_floor};
        html += MapFigure(content, all, framed(whole, border))
                    .html("<b>The whole level</b> The player can go far beyond the part above", 1200, has_pin);
    }
    return html;
}

} // namespace pg::app
