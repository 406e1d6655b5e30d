#pragma once

#include "app/demos/catalog.hpp"
#include "app/demos/shapes/pieces.hpp"

namespace pg::app {

class ShapesDemo final : public Demo {
public:
    using Demo::Demo;

    Settings settings() override;
    [[nodiscard]] CameraRig opening_view() const override;
    void handle(const Input& input, const View& view) override;
    void update() override;
    void draw(const Canvas& canvas) override;
    void panel(Panel& panel) override;
    [[nodiscard]] Json results() const override;
    [[nodiscard]] std::optional<std::string> as_program() const override { return pair_program(pair_, mesh()); }

private:
    enum class Tool : std::uint8_t { move, turn, size };

    [[nodiscard]] const MeshTree& mesh() const { return *world_.assets().rock->shape; }
    void handle_pose(Pose& pose);
    /// The kinds that the first shape can be tested against.
    [[nodiscard]] std::vector<SecondKind> partners() const;

    ShapePair pair_;
    Tool tool_ = Tool::move;
    std::optional<PairOutcome> outcome_;
};

inline constexpr DemoInfo shapes_demo =
    describe<ShapesDemo>("shapes", "Shape tests", "One test between two shapes, with every value that it works out.",
                         "Choose a pair, drag the handles, or load a hard case.");

} // namespace pg::app
