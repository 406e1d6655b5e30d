#pragma once

#include "app/input/camera_rig.hpp"

namespace pg::app {

/// Glides an orbiting camera in to look down on a subject, and afterwards back to where it was.
class CloseUp {
public:
    /// `subject` is the space that is to fill the picture, and none to go back. `easing` is the timeline's: a glide
    /// lasts as long as the move that began it, so a cut stays a cut.
    void follow(CameraRig& camera, const std::optional<Sphere>& subject, float easing) {
        if (subject.has_value() != focus_.has_value() || (subject && subject->center != focus_)) {
            begin(camera, subject);
        }
        if (glide_) {
            const float share = easing < glide_->share ? 1 : easing;
            glide_->share = share;
            camera.focus = glm::mix(glide_->from.focus, glide_->to.focus, share);
            camera.pitch = glm::mix(glide_->from.pitch, glide_->to.pitch, share);
            camera.distance = glm::mix(glide_->from.distance, glide_->to.distance, share);
            if (share == 1) {
                glide_.reset();
            }
        }
    }

private:
    struct Glide {
        CameraRig from;
        CameraRig to;
        float share = 0;
    };

    void begin(const CameraRig& camera, const std::optional<Sphere>& subject) {
        focus_ = subject ? std::optional(subject->center) : std::nullopt;
        std::optional<CameraRig> to = overview_;
        if (!subject) {
            overview_.reset();
        } else if (const float distance = 2.8F * subject->radius;
                   camera.distance > 1.3F * distance ||
                   glm::distance(camera.focus, subject->center) > subject->radius / 2) {
            overview_ = overview_.value_or(camera);
            to = CameraRig{.focus = subject->center, .pitch = glm::radians(-68.0F), .distance = distance};
        } else {
            to.reset(); // It is in view already, as in a saved case.
        }
        glide_ = to && camera.mode == CameraMode::orbit ? std::optional(Glide{camera, *to}) : std::nullopt;
    }

    std::optional<Vec3> focus_;
    std::optional<CameraRig> overview_;
    std::optional<Glide> glide_;
};

} // namespace pg::app
