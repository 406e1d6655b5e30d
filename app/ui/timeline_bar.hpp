#pragma once

#include "app/timeline/timeline.hpp"

/// The timeline is two windows: a sentence, and under it the transport, which has buttons and a track.
namespace pg::app::ui {

/// The current step's sentence, in the colour of what it did.
void step_sentence(const Timeline& timeline);
/// The buttons, and a track coloured by what each step did. Where it is narrow, it has only three buttons.
void transport_bar(Timeline& timeline);
/// The same for a lesson. It has three buttons, and its track ends at the limit and gives away no step to come.
void lesson_transport_bar(Timeline& timeline);

} // namespace pg::app::ui
