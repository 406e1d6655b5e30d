#include "app/queries/walk_moves.hpp"

#include "app/queries/cpp_program.hpp"

#include <fmt/format.h>

namespace pg::app {
namespace {

WalkMove move_in(const Json& object) {
    Fields fields(object, "a move");
    WalkMove move;
    if (fields.find("velocity") != nullptr) {
        move.velocity = level_velocity_in(fields);
    }
    move.seconds = fields.length("seconds");
    fields.read_length("jump", move.jump);
    fields.read_flag("crouch", move.crouch);
    fields.refuse_others();
    return move;
}

} // namespace

Vec3 level_velocity_in(Fields& fields) {
    const Vec3 velocity = fields.vector("velocity");
    return velocity.y == 0 ? velocity : throw BadQuery("'velocity' must be level; give an upward speed as 'jump'");
}

std::vector<WalkMove> moves_in(const Json& list) { return entries_in(list, "moves", "move", move_in); }

Json moves_json(std::span<const WalkMove> moves) {
    Json list = Json::array();
    for (const WalkMove& move : moves) {
        list.push_back({{"velocity", json_of(move.velocity)},
                        {"seconds", json_of(move.seconds)},
                        {"jump", json_of(move.jump)},
                        {"crouch", move.crouch}});
    }
    return list;
}

std::string moves_code(std::span<const WalkMove> moves) {
    std::string text = "{\n";
    for (const WalkMove& move : moves) {
        text += fmt::format("        {{.velocity = {}, .seconds = {}, .jump = {}, .crouch = {}}},\n",
                            cpp(move.velocity), cpp(move.seconds), cpp(move.jump), move.crouch);
    }
    return text + "    }";
}

Setting moves_setting(std::vector<WalkMove>& moves) {
    return {"moves", "Moves", json_text_field(moves, moves_in, moves_json),
            "A JSON list. Each move has a velocity, seconds, a jump and crouch."};
}

} // namespace pg::app
