#pragma once

#include "app/query/query.hpp"
#include "engine/collision/batch.hpp"

namespace pg::app {

/// Many questions to one scene, answered by the engine's batch calls.
class QuestionBatch {
public:
    /// Returns the question's ticket, or none if the engine has no batch call for its kind.
    [[nodiscard]] std::optional<std::size_t> add(const Question& question) {
        if (const auto* cast = std::get_if<RayQuestion>(&question)) {
            rays_.push_back(cast->ray);
            return rays_.size() - 1;
        }
        if (const auto* move = std::get_if<MoveQuestion>(&question); move != nullptr && !move->slides) {
            sweeps_.push_back({move->shape.capsule(), move->motion});
            return sweeps_.size() - 1;
        }
        if (const auto* walk = std::get_if<ClearanceRequest>(&question)) {
            walks_.push_back(*walk);
            return walks_.size() - 1;
        }
        return std::nullopt;
    }

    void run(const Scene& scene) {
        raycast_batch(scene, rays_, ray_hits_);
        sweep_batch(scene, sweeps_, sweep_hits_);
        check_clearance_batch(scene, walks_, ways_);
    }

    /// After `run`: what `answer` gives for the question that got this ticket.
    [[nodiscard]] Json result(const Question& question, std::size_t ticket) const {
        if (std::holds_alternative<RayQuestion>(question)) {
            return result_line(ray_hits_[ticket]);
        }
        return std::holds_alternative<MoveQuestion>(question) ? result_line(sweep_hits_[ticket])
                                                              : result_line(ways_[ticket]);
    }

private:
    std::vector<Ray> rays_;
    std::vector<SweepRequest> sweeps_;
    std::vector<ClearanceRequest> walks_;
    std::vector<std::optional<SceneRayHit>> ray_hits_;
    std::vector<std::optional<SceneSweepHit>> sweep_hits_;
    std::vector<Clearance> ways_;
};

} // namespace pg::app
