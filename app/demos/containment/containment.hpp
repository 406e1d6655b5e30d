#pragma once

#include "app/demos/catalog.hpp"
#include "app/demos/suspect.hpp"

namespace pg::app {

class ContainmentDemo final : public Demo {
public:
    explicit ContainmentDemo(World& world);

    Settings settings() override;
    [[nodiscard]] CameraRig opening_view() const override;
    void handle(const Input& input, const View& view) override;
    void update() override;
    void draw(const Canvas& canvas) override;
    void panel(Panel& panel) override;
    [[nodiscard]] Json results() const override;
    std::optional<CameraRig> take_wanted_view() override;
    [[nodiscard]] std::optional<bool> agrees_with_brute_force() const override;
    [[nodiscard]] std::optional<std::string> as_program() const override;
    [[nodiscard]] std::optional<Question> question() const override;
    bool ask(const Question& question) override;

private:
    enum class Place : std::uint8_t { exhibits, level };

    static constexpr Vec3 in_arch_leg{-0.2F, 2.6F, 0.3F};

    struct Options {
        Place place = Place::exhibits;
        Vec3 point = in_arch_leg;
        ContainmentTest test = ContainmentTest::general;
        PointQuestion in_level;
    };

    struct Exhibit {
        std::string_view name;
        SharedVisual visual;
        Transform transform;
        Containment general{};
        Containment convex{};

        [[nodiscard]] PlacedMesh placed(Search search = Search::accelerated) const {
            return {*visual->shape, transform, search};
        }
    };

    [[nodiscard]] static std::string stage_text(const Containment& found);
    [[nodiscard]] const Containment& chosen(const Exhibit& exhibit) const {
        return options_.test == ContainmentTest::general ? exhibit.general : exhibit.convex;
    }
    void tell_stages(Exhibit& exhibit, Steps& steps) const;
    void draw_exhibit(Sketch sketch, const Exhibit& exhibit) const;

    Options options_;
    std::array<Exhibit, 2> exhibits_;
    Suspect suspect_;
    Place viewed_ = Place::exhibits;
};

inline constexpr DemoInfo containment_demo = describe<ContainmentDemo>(
    "containment", "Point in mesh",
    "Is the point inside? The bounding sphere is asked first, then the mesh itself, in its own space.",
    "Drag the point through the rock and the arch, and compare the two tests.");

} // namespace pg::app
