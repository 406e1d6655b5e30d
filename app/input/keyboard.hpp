#pragma once

#include <map>
#include <string>
#include <string_view>

namespace pg::app {

/// The user's keyboard layout. A key's place, or physical position, is named by the character that a US keyboard has
/// there. W, A, S, D and the digits are bound by place, and every other shortcut by the character that it types.
struct Keyboard {
    /// What each place types, in UTF-8. One that is missing is as on a US keyboard.
    std::map<char, std::string> characters{};
    bool has_command_key = false;
    bool is_touch = false; ///< Fingers stand in for the keys and the mouse.

    static constexpr std::string_view places = "ABCDEFGHIJKLMNOPQRSTUVWXYZ,./;'[]\\-=`";

    /// The place of a shortcut that is pressed alone. If its character is typed at the place of W, A, S or D, the two
    /// swap.
    [[nodiscard]] char place_of(char shortcut) const;
    [[nodiscard]] char place_with_control(char shortcut) const;

    /// Replaces each {X} by the name of the key for the shortcut X, {^X} by its name with Ctrl or Cmd, and {^} by that
    /// key alone. For fingers, it also words the text as by `for_pointer`. Only for the program's own text.
    [[nodiscard]] std::string named_in(std::string_view text) const;
    /// For fingers, makes a click a tap, and the movement keys the stick. Only for the program's own text.
    [[nodiscard]] std::string for_pointer(std::string_view text) const;
    /// The name for what stands between one pair of braces.
    [[nodiscard]] std::string name(std::string_view shortcut) const;

private:
    [[nodiscard]] std::string label(char place) const;
    /// 0 if no key types it.
    [[nodiscard]] char place_typing(char character) const;
};

} // namespace pg::app
