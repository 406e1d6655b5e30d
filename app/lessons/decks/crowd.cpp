#include "app/lessons/lesson.hpp"

namespace pg::app {
namespace {

const std::vector<Card> crowd_cards{
    {.section = Section::bug,
     .title = "A crowd of ghosts",
     .text =
         "Each of these people, or agents, has a good path and follows it. But a path knows only about walls. Where "
         "two streams cross, they walk through each other.",
     .settings =
         {{"scene", "crossing"}, {"agents", "100"}, {"avoidance", "off"}, {"turn_taking", "off"}, {"heat", "off"}},
     .shot = Shot{{0, 0, 0.6F}, 17, 20, -42},
     .warm_up = 4,
     .caption = "Inside someone else: {overlapping} of {agents}.",
     .controls = {"avoidance"},
     .task = Task{.prompt = "Make them avoid each other.",
                  .fact = "nobody_overlaps",
                  .response = "Each now steers round its neighbours. This is called local avoidance.",
                  .solution = {{"avoidance", "on"}}}},

    {.section = Section::bug,
     .title = "Jammed in the door",
     .text = "Avoiding each other is not enough. This door is one body wide, and a crowd presses on it from each side. "
             "Nobody will step back, so they are stuck: a deadlock.",
     .settings = {{"scene", "door"}, {"turn_taking", "off"}},
     .shot = Shot{{0, 0, 1.2F}, 12.5F, 24, -48},
     .warm_up = 9,
     .loop = 30,
     .caption = "Arrived: {arrived} of {agents}. Stuck: {stuck}."},

    {.section = Section::idea,
     .title = "Which velocities would collide?",
     .text =
         "First, avoidance. A velocity is a speed and a direction, drawn as an arrow to where it leads in {horizon}. "
         "Those that would hit the neighbour by then form a cone, the velocity obstacle, and any arrow that ends "
         "outside it is safe.",
     .settings = {{"scene", "meeting"}, {"agents", "2"}, {"other", "1.1 0 -1.3"}},
     .steps = StepRange{.from = 4, .to = 4},
     .shows_handles = true,
     .task = Task{.prompt = "Drag the neighbour aside, until the white arrow is safe.",
                  .fact = "is_safe",
                  .response = "The arrow ends outside the cone, so these two will pass without turning.",
                  .solution = {{"other", "-0.2 0 -2.3"}}}},

    {.section = Section::steps,
     .title = "Each takes half of the dodge",
     .text =
         "If both dodged the whole cone, both would turn too far, turn back, and dance. So ORCA, optimal reciprocal "
         "collision avoidance, gives each a share, as one straight line: a half-plane. What all the lines leave is "
         "allowed, and the best of that is chosen.",
     .settings = {{"scene", "meeting"}},
     .steps = StepRange{.from = 5, .plays = true, .shows_code = true, .steps_per_second = 0.3F}},

    {.section = Section::steps,
     .title = "Which way round?",
     .text = "The white agent walks to the right of the picture, and its preferred velocity is inside the velocity "
             "obstacle. It wants the smallest change that is safe.",
     .settings = {{"scene", "meeting"}, {"agents", "2"}, {"other", "1.4 0 0.45"}},
     .steps = StepRange{.from = 4, .shows_code = true, .steps_per_second = 0.4F},
     .prediction = Prediction{.question = "What does it do?",
                              .fact = "swerve",
                              .answers = {{"Veers up the picture, to its left", "left"},
                                          {"Veers down the picture, to its right", "right"},
                                          {"Only slows down", "neither"}},
                              .explanation = "The nearest way out of the cone is to its {swerve}. The neighbour sees "
                                             "the same cone turned round, so their two dodges add up."}},

    {.section = Section::steps,
     .title = "Take turns at the door",
     .text = "No velocity solves a door, so the crowd finds each bottleneck, where two cannot pass. One direction has "
             "the turn, while the other waits beside the way out. Then they swap.",
     .settings = {{"scene", "door"}},
     .shot = Shot{{-0.8F, 0, 1}, 16, 24, -48},
     .warm_up = 7,
     .caption = "Arrived: {arrived} of {agents}. Waiting: {waiting}.",
     .controls = {"turn_taking", "door_shut"}},

    {.section = Section::your_turn,
     .title = "Get in their way",
     .text = "Click the floor to send them there, or a person to see how it chooses. Walk among them with {W} {A} {S} "
             "{D}. Try each scene, and widen its opening until the jam is gone."},

    {.section = Section::at_scale,
     .title = "{agents} leave a hall",
     .text = "Each agent looks only at its nearest neighbours, so ten times the crowd is about ten times the work. The "
             "floor glows where they lose time. That heat map tells a designer which door is too narrow.",
     .settings = {{"scene", "evacuation"}, {"agents", "300"}},
     .shot = Shot{{0, 0, 1}, 26.5F, 0, -56},
     .warm_up = 16,
     .caption = "Out of the hall and away: {arrived} of {agents}.",
     .controls = {"width", "door_shut"},
     .bars = {{"Others in the crowd", "others", Tone::fault},
              {"Neighbours of the white one", "neighbours", Tone::hit}}},
};

} // namespace

extern const Lesson crowd_lesson{
    .demo = "crowd",
    .question = "Why do my characters jam in the door?",
    .terms = {{"walk through each other", colors::fault},
              {"stuck", colors::fault},
              {"Stuck", colors::fault},
              {"lose time", colors::fault},
              {"neighbour", colors::visited},
              {"neighbours", colors::visited},
              {"corridor", colors::visited},
              {"cone", colors::rejected},
              {"velocity obstacle", colors::rejected},
              {"half-plane", colors::rejected},
              {"allowed", colors::candidate},
              {"bottleneck", colors::candidate},
              {"waits", colors::candidate},
              {"Waiting", colors::candidate},
              {"chosen", colors::hit}},
    .cards = crowd_cards,
    .call = "pg::Crowd crowd(mesh);\n"
            "const auto id = crowd.add({.feet = from});\n"
            "crowd.set_goal(id, to);\n"
            "// Then, in each frame:\n"
            "crowd.step(dt);\n"
            "feet = crowd.state(id).feet;",
    .reading = "van den Berg, Guy, Lin and Manocha, Reciprocal n-Body Collision Avoidance (2011)."};

} // namespace pg::app
