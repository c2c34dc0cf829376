#include "base/text.hpp"
#include "config/bindings.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <vector>

namespace strafelab {
namespace {

/// Keys whose USB usages follow one another. A key's other names follow its own, after `|`.
struct KeyRow {
    int first_usage;
    std::string_view keys;
};

constexpr int not_on_keyboard = 1000;

constexpr std::array<KeyRow, 9> key_rows{{
    {4, "a b c d e f g h i j k l m n o p q r s t u v w x y z 1 2 3 4 5 6 7 8 9 0 enter|return "
        "escape|esc backspace tab space - equals|= [ ] \\|backslash"},
    {51, "semicolon|; '|apostrophe `|~|backquote|tilde , . / capslock "
         "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 print|printscreen scrolllock|scrollock pause "
         "ins|insert home pgup|pageup del|delete end pgdn|pagedown "
         "rightarrow leftarrow downarrow uparrow"},
    {83, "kp_numlock|numlock kp_slash kp_star|kp_multiply|* kp_minus kp_plus|+ kp_enter "
         "kp_1|kp_end kp_2|kp_downarrow kp_3|kp_pgdn kp_4|kp_leftarrow kp_5 kp_6|kp_rightarrow "
         "kp_7|kp_home kp_8|kp_uparrow kp_9|kp_pgup kp_0|kp_ins kp_del"},
    {101, "menu"},
    {103, "kp_equals f13 f14 f15"},
    {224, "ctrl|lctrl|rctrl shift|lshift|rshift alt|lalt|ralt command|windows|super "
          "ctrl shift alt command"},
    {not_on_keyboard, "mouse1 mouse2 mouse3 mouse4 mouse5 mwheelup mwheeldown"},
    {not_on_keyboard, "pad_a|pad0_a|abutton pad_b|pad0_b|bbutton pad_x|pad0_x|xbutton "
                      "pad_y|pad0_y|ybutton pad_back|pad0_back pad_guide|pad0_guide "
                      "pad_start|pad0_start pad_up|pad0_dpad_up pad_down|pad0_dpad_down "
                      "pad_left|pad0_dpad_left pad_right|pad0_dpad_right"},
    {not_on_keyboard, "pad_ls|pad0_leftstick_click|lthumb pad_rs|pad0_rightstick_click|rthumb "
                      "pad_lb|pad0_leftshoulder|lshoulder pad_rb|pad0_rightshoulder|rshoulder "
                      "pad_lt|pad0_lefttrigger|ltrigger pad_rt|pad0_righttrigger|rtrigger"},
}};

struct KeyName {
    std::string_view spelling;
    std::string_view key;
    int usage;
};

const std::vector<KeyName>& key_spellings() {
    static const std::vector<KeyName> all = [] {
        std::vector<KeyName> names;
        for (const KeyRow& row : key_rows) {
            int usage = row.first_usage;
            for (std::string_view rest : words_of(row.keys)) {
                const std::string_view key = rest.substr(0, rest.find('|'));
                while (!rest.empty()) {
                    names.push_back({rest.substr(0, rest.find('|')), key, usage});
                    rest.remove_prefix(std::min(rest.size(), names.back().spelling.size() + 1));
                }
                ++usage;
            }
        }
        return names;
    }();
    return all;
}

template <class Value>
std::string_view key_where(Value KeyName::*field, Value wanted) {
    const std::vector<KeyName>& names = key_spellings();
    const auto found = std::find_if(names.begin(), names.end(),
                                    [&](const KeyName& name) { return name.*field == wanted; });
    return found == names.end() ? "" : found->key;
}

}  // namespace

std::string key_named(std::string_view name) {
    std::string spelling = lowered(name);
    if (spelling.size() == 4 && spelling.starts_with("0x")) {
        unsigned char code = 0;
        std::from_chars(spelling.data() + 2, spelling.data() + 4, code, 16);
        spelling.assign(1, static_cast<char>(code));
    }
    return std::string{key_where(&KeyName::spelling, std::string_view{spelling})};
}

std::string_view key_with_usage(int usage) {
    return key_where(&KeyName::usage, usage);
}

}  // namespace strafelab
