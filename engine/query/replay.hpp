#pragma once

#include "engine/collision/description.hpp"
#include "engine/query/compare.hpp"

#include <unordered_map>

namespace pg {

/// Adds a body under `body.name`. If that name is in use, all of the bodies with it then move and are removed as one.
struct AddBody {
    Body body; ///< Its transform is relative to `pose`.
    Transform pose{};
};

/// Sets those parts of the pose that are given. For an object of the level, the rotation and the scale are applied on
/// top of the ones that it had at first.
struct MoveBody {
    std::string name;
    std::optional<Vec3> position{};
    std::optional<Quat> rotation{};
    std::optional<Vec3> scale{};
};

struct RemoveBody {
    std::string name;
};

using SceneChange = std::variant<AddBody, MoveBody, RemoveBody>;

/// The name of the body that a change is about.
[[nodiscard]] const std::string& name_of(const SceneChange& change);

/// A game's scene from frame to frame. It holds only the current frame and the previous one.
class Replay {
public:
    explicit Replay(const SceneDescription& level = {}) : now_(level), before_(level) {}

    /// Any number other than the current one begins a new frame.
    void enter_frame(std::int64_t frame);
    /// Returns false, and changes nothing, if there is no body with the name to move or remove.
    [[nodiscard]] bool apply(const SceneChange& change);

    [[nodiscard]] const Scene& scene() const { return now_.scene; }
    /// The scene of the previous frame. Null if nothing has changed in this frame.
    [[nodiscard]] const Scene* scene_before() const { return changes_.empty() ? nullptr : &before_.scene; }

private:
    /// A scene whose bodies are changed by name.
    class NamedScene {
    public:
        explicit NamedScene(const SceneDescription& level);

        bool apply(const SceneChange& change);

        Scene scene;

    private:
        struct NamedBody {
            BodyId id = 0;
            Transform local;
            Transform pose;
        };

        void add(const AddBody& added);
        /// Splits each mesh section with this name off into a body of its own, so that it can move alone.
        void detach_sections(const std::string& name);

        std::unordered_map<std::string, std::vector<NamedBody>> bodies_by_name_;
    };

    void catch_up();

    NamedScene now_;
    NamedScene before_;
    std::vector<SceneChange> changes_; ///< Those made to `now_` and not yet to `before_`.
    std::optional<std::int64_t> frame_;
    bool is_first_frame_ = true;
};

} // namespace pg
