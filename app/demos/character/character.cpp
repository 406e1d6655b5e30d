#include "app/demos/character/character.hpp"

#include "app/demos/catalog.hpp"
#include "app/queries/cpp_program.hpp"
#include "app/timeline/character_steps.hpp"
#include "engine/motion/orientation.hpp"

#include <utility>

namespace pg::app {
namespace {

constexpr float jump_speed = 5;

} // namespace

CharacterDemo::CharacterDemo(const DemoContext& context) : Demo(context) { frame_subject(); }

void CharacterDemo::turn_to_level() {
    if (options_.place == Place::course || options_.place == Place::example) {
        options_.place = Place::level;
        options_.heading = world_.level().start_heading;
    }
}

Stage CharacterDemo::stage() const {
    if (options_.place == Place::example) {
        return options_.example.shown == Example::crowd ? Stage::floor : Stage::empty;
    }
    return options_.place == Place::course ? Stage::floor : Stage::level;
}

Vec3 CharacterDemo::start() const {
    if (options_.place == Place::course) {
        return ObstacleCourse::start;
    }
    // Where there is room in a file's level, it is far enough ahead for the buggy to be behind the camera.
    const Level& level = world_.level();
    const Vec3 lift = world_up * 1.5F * level.scale;
    const Vec3 ahead = world_.ground_ahead({0, 0, -10});
    const bool has_room = !level.file.empty() && std::abs(ahead.y - level.start.y) < lift.y &&
                          world_.terrain_along({ahead + lift, -world_up, 2 * lift.y}) &&
                          !world_.terrain_along(ray_along({level.start + lift, ahead + lift}));
    return has_room ? ahead : world_.ground_ahead({0, 0, -4});
}

void CharacterDemo::frame_subject() {
    viewed_ = options_.place;
    if (options_.place == Place::walk) {
        const WalkQuery query = walk_query();
        const Vec3 end = run(scene(), query).feet;
        orbit_around({}, (options_.feet + end) / 2.0F + world_up * options_.body.height / 2.0F,
                     glm::distance(options_.feet, end) + 3 * options_.body.height + 0.01F,
                     glm::degrees(heading_of(query.all_moves().front().velocity)) + 75, -25);
        return;
    }
    // The start of a file's level faces what there is to see.
    const bool looks_ahead = options_.place == Place::level && !world_.level().file.empty();
    orbit_around(space(), options_.feet + world_up, 6.5F,
                 looks_ahead ? glm::degrees(world_.level().start_heading) + 25 : 62, looks_ahead ? -12 : -20);
    camera.mode = CameraMode::chase;
}

WalkQuery CharacterDemo::walk_query() const {
    Agent body = options_.body;
    body.max_slope = glm::radians(options_.slope_degrees);
    WalkQuery query{.feet = options_.feet, .rate = options_.rate, .agent = body, .filter = options_.filter};
    if (options_.place == Place::walk && !options_.moves.empty()) {
        query.moves = options_.moves;
    } else {
        query.velocity = horizontal(options_.input.velocity);
        query.seconds = options_.seconds;
        query.jump = options_.input.jump;
    }
    return query;
}

std::optional<Error> CharacterDemo::problem() const {
    WalkQuery query = walk_query();
    if (options_.place != Place::walk) {
        query.seconds = 0;
    }
    return validate(query);
}

void CharacterDemo::load(const WalkQuery& query) {
    options_ = {.place = Place::walk,
                .feet = query.feet,
                .input = {query.velocity, query.jump},
                .heading = heading_of(query.all_moves().back().velocity),
                .rate = query.rate,
                .seconds = query.seconds,
                .slope_degrees = glm::degrees(query.agent.max_slope),
                .body = query.agent,
                .filter = query.filter,
                .moves = query.moves};
    if (std::exchange(example_for_, std::nullopt)) { // An example's switches end with it.
        options_.stages = {};
    }
    frame_subject();
}

void CharacterDemo::handle(const Input& input, const View& view) {
    handles_.begin(input, view);
    if (options_.place == Place::example) {
        return;
    }
    if (options_.place == Place::walk) {
        handles_.point(options_.feet, "Start");
        if (Vec3 goal = options_.feet + options_.input.velocity * options_.seconds;
            options_.moves.empty() && handles_.grip(goal, "Goal") && options_.seconds > 0) {
            options_.input.velocity = horizontal(goal - options_.feet) / options_.seconds;
        }
        return;
    }
    if (input.pressed(Key::respawn)) {
        options_.feet = start();
    }
    // While no key is held, the input stays as `--set` or a case set it.
    const Vec3 keys(input.movement().x - input.pad.steer, input.held(Key::modifier) ? 1 : 0,
                    input.movement().z - input.pad.throttle);
    if (std::exchange(keys_, keys) != Vec3(0) || keys != Vec3(0)) {
        options_.input.velocity =
            view.walking_direction(keys) * options_.speed * (character_.is_crouching() ? 0.5F : 1);
        options_.input.crouch = keys.y > 0;
    }
    if (input.pressed(Key::fire)) {
        options_.input.jump = jump_speed;
    }
    if (horizontal(keys) != Vec3(0) || input.pressed(Key::fire)) {
        timeline.seek(timeline.size()); // Nothing moves while the timeline is rewound.
    }
}

void CharacterDemo::change_place() {
    // The walk's input ends with the walk, unless it was set along with the place.
    if (const auto walk = std::exchange(walked_for_, std::nullopt);
        walk && (!walk->first.moves.empty() || walk->first.velocity == horizontal(options_.input.velocity))) {
        options_.input = {};
    }
    if (std::exchange(example_for_, std::nullopt)) { // An example's switches end with it.
        options_.stages = {};
    }
    // Likewise the character goes to the new place's start, unless its position was set too.
    if (options_.feet == character_.feet()) {
        options_.feet = start();
        if (options_.place == Place::walk && options_.input.velocity == Vec3(0)) {
            options_.input.velocity = direction_of(world_.level().start_heading) * 2.0F;
        }
    }
    put_at_feet();
    frame_subject();
}

void CharacterDemo::put_at_feet() {
    previous_feet_ = options_.feet;
    character_.place(options_.feet);
    is_just_placed_ = true;
}

void CharacterDemo::apply_options() {
    if (viewed_ != options_.place) {
        change_place();
    }
    options_.body.max_slope = glm::radians(options_.slope_degrees);
    character_.agent = options_.body;
    character_.stages = options_.stages;
    if (options_.feet != character_.feet()) {
        put_at_feet();
    }
}

void CharacterDemo::take_a_step(float seconds) {
    if (options_.place == Place::course) {
        course_.time = std::fmod(course_.time + seconds, ObstacleCourse::period);
        course_.push_crate(character_, options_.input.velocity * seconds);
        course_.place_moving_parts();
    }
    const bool was_walking = character_.ground_state() == GroundState::on_ground && options_.input.jump == 0;
    character_.update(scene(), options_.input, seconds);
    options_.input.jump = 0;
    is_just_placed_ = false;
    note_feats(was_walking);
    const Vec3 way = options_.input.velocity;
    if (way != Vec3(0)) {
        options_.heading = turn_to(options_.heading, heading_of(way), 14 * seconds);
    }
    options_.heading = std::remainder(options_.heading + character_.turned(), 2 * pi);
    const bool has_fallen =
        character_.feet().y < (options_.place == Place::course ? -1.5F : world_.level().fall_height);
    options_.feet = has_fallen ? start() : character_.feet();
}

void CharacterDemo::note_feats(bool was_walking) {
    const std::optional<Contact> ground = character_.ground();
    if (options_.place == Place::course && ground && ground->body == course_.lift() && ground->point.y > 2) {
        feats_.has_ridden_lift = true;
    }
    if (character_.is_crushed()) {
        feats_.was_crushed = true;
    }
    if (was_walking && character_.ground_state() == GroundState::in_air && !options_.stages.snap &&
        scene().raycast_any({character_.feet(), -world_up, options_.body.step_height})) {
        feats_.has_flown_off = true;
    }
}

void CharacterDemo::step() {
    apply_options();
    previous_feet_ = options_.feet;
    if (!timeline.at_end() || options_.place == Place::walk || options_.place == Place::example || problem()) {
        return; // Nothing moves while the user steps through the timeline, or while a setting is invalid.
    }
    const float seconds = 1 / options_.rate;
    for (unspent_seconds_ += step_seconds; unspent_seconds_ >= 0.999F * seconds; unspent_seconds_ -= seconds) {
        take_a_step(seconds);
        apply_options();
    }
}

void CharacterDemo::update() {
    apply_options();
    if (options_.place == Place::example) {
        update_example();
        return;
    }
    if (options_.place == Place::walk) {
        update_walk();
    } else {
        rehearse_update();
    }
    const Capsule standing = character_.capsule();
    const Capsule body{standing.a - character_.feet(), standing.b - character_.feet(), standing.radius};
    timeline.show(
        code::character_update, events_.size(),
        [this, body](std::size_t index) { return step_for(events_[index], body); }, events_dropped_);
}

void CharacterDemo::update_example() {
    const std::pair asked(options_.example, options_.stages);
    if (const auto before = std::exchange(example_for_, asked); before != asked) {
        switch (options_.example.shown) {
        case Example::street: example_ = street_example(options_.stages); break;
        case Example::wall: example_ = wall_example(options_.stages, options_.example.wall_degrees); break;
        case Example::kerb: example_ = kerb_example(options_.stages, options_.example.kerb_height); break;
        case Example::crowd: example_ = crowd_example(); break;
        }
        if (!before || before->first.shown != options_.example.shown) {
            camera.mode = stage() == Stage::empty ? CameraMode::map : CameraMode::orbit;
            take_shot(example_.shot);
        }
    }
    example_.show_in(timeline);
}

void CharacterDemo::update_walk() {
    // A long walk takes longer than a frame, so it is run again only when something has changed.
    if (const std::pair asked(walk_query(), world_.level_edits()); std::exchange(walked_for_, asked) != asked) {
        Trace trace;
        walked_ = run(scene(), asked.first, &trace);
        keep_events(trace);
    }
}

void CharacterDemo::rehearse_update() {
    settled_ = character_;
    if (is_just_placed_) {
        settled_.update(scene(), {}, 1e-4F);
    }
    // For a character at rest, the timeline explains a step forwards, with the course advanced by that step.
    CharacterInput input = options_.input;
    if (input.velocity == Vec3(0)) {
        input.velocity = direction_of(options_.heading) * options_.speed;
    }
    const float now = std::exchange(course_.time, course_.time + 1 / options_.rate);
    course_.place_moving_parts();
    next_ = character_;
    Trace trace;
    if (!problem()) {
        next_.update(scene(), input, 1 / options_.rate, {}, &trace);
    }
    keep_events(trace);
    course_.time = now;
    course_.place_moving_parts();
}

void CharacterDemo::keep_events(const Trace& trace) {
    events_ = trace.events_of<CharacterEvent>();
    events_dropped_ = trace.dropped();
}

std::vector<Challenge> CharacterDemo::challenges() const {
    return {{"Ride the lift above the deck", feats_.has_ridden_lift},
            {"Get crushed", feats_.was_crushed},
            {"Switch a stage off, and fly down the stairs", feats_.has_flown_off}};
}

Json CharacterDemo::results() const {
    if (options_.place == Place::example) {
        Json all = Json::object();
        for (const auto& [name, fact] : example_.facts) {
            all[name] = fact.text;
        }
        return all;
    }
    if (options_.place == Place::walk) {
        return answer(walk_query(), scene());
    }
    return {{"feet", json_of(options_.feet)},
            {"next_feet", json_of(next_.feet())},
            {"grounded", next_.ground_state() == GroundState::on_ground}};
}

std::optional<Query> CharacterDemo::query() const {
    return options_.place == Place::walk ? std::optional<Query>(walk_query()) : std::nullopt;
}

std::optional<std::string> CharacterDemo::as_program() const {
    if (options_.place == Place::example) {
        return std::nullopt;
    }
    return options_.place == Place::walk ? Demo::as_program() : query_program(walk_query(), scene());
}

extern const DemoInfo character_demo = describe<CharacterDemo>(
    {"Navigation", "character", "Character", "A capsule that takes stairs, slopes, jumps and moving platforms."});

} // namespace pg::app
