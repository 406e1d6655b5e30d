#include "engine/perception/awareness.hpp"

namespace pg {
namespace {

Alertness next_state(const Awareness& mind, const Stimuli& stimuli, const Temperament& temperament) {
    if ((stimuli.seen || stimuli.touched) && mind.certainty >= 1) {
        return Alertness::chasing;
    }
    switch (mind.state) {
    case Alertness::patrolling: return mind.unnoticed_for == 0 ? Alertness::suspicious : mind.state;
    case Alertness::suspicious:
        return mind.in_state_for > temperament.time_to_wonder ? Alertness::searching : mind.state;
    case Alertness::chasing: return mind.unnoticed_for > temperament.time_to_lose ? Alertness::searching : mind.state;
    case Alertness::searching:
        return mind.unnoticed_for > temperament.time_to_give_up ? Alertness::patrolling : mind.state;
    }
    return mind.state;
}

} // namespace

void Awareness::update(const Stimuli& stimuli, float seconds, const Temperament& temperament) {
    if (seconds <= 0) {
        return;
    }
    unnoticed_for += seconds;
    in_state_for += seconds;
    for (const std::optional<Vec3>& place : {stimuli.heard, stimuli.seen, stimuli.touched}) {
        if (place) {
            last_known = *place;
            unnoticed_for = 0;
        }
    }
    const float gain = stimuli.seen ? seconds / temperament.time_to_be_sure : -seconds / temperament.time_to_give_up;
    certainty = stimuli.touched ? 1 : std::clamp(certainty + gain, 0.0F, 1.0F);
    if (const Alertness next = next_state(*this, stimuli, temperament); next != state) {
        state = next;
        in_state_for = 0;
    }
}

} // namespace pg
