#include "lab/console/commands.hpp"

#include "base/text.hpp"
#include "config/export.hpp"
#include "config/link.hpp"
#include "files/file.hpp"
#include "files/saving.hpp"
#include "formats/map_reader.hpp"
#include "lab/console/sharing.hpp"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace strafelab {
namespace {

void do_action(Lab& lab, const Words& words) {
    lab.session.perform(action_named(words[0]).value_or(Action::respawn));
}

void do_weapon(Lab& lab, const Words& words) {
    const Inventory& inventory = lab.session.game().state().inventory;
    const std::string wanted = joined(words, 1);
    for (std::size_t step = 1; step <= weapon_count; ++step) {
        const std::size_t slot = (static_cast<std::size_t>(inventory.wanted) + step) % weapon_count;
        if (wanted.empty() ? inventory.owned[slot] && inventory.rounds[slot] > 0
                           : wanted == std::to_string(weapon_numbers[slot])) {
            lab.session.controls.choose_weapon(static_cast<Weapon>(slot));
            return;
        }
    }
    if (!wanted.empty()) {
        throw Error("weapon: expected 4, 5 or 8, found " + in_quotes(wanted));
    }
}

void do_find(Lab& lab, const Words& words) {
    const std::string wanted = lowered(joined(words, 1));
    std::vector<std::string> lines;
    for (const ConsoleCommand& command : lab.commands) {
        lines.push_back(fmt::format("{}{}{}: {}", command.name,
                                    command.arguments.empty() ? "" : " ", command.arguments,
                                    command.help));
    }
    for (const Cvar& cvar : words[0] == "find" ? cvars_of(lab.config()) : Cvars{}) {
        lines.push_back(describe(cvar));
    }
    std::erase_if(lines,
                  [&wanted](const std::string& line) { return !contains(lowered(line), wanted); });
    for (const std::string& line :
         lines.empty() ? std::vector<std::string>{"Nothing matches."} : lines) {
        lab.notices.reply(line);
    }
}

void do_map(Lab& lab, const Words& words) {
    std::filesystem::path file = argument_of(lab, words);
    std::error_code ignored;
    if (!std::filesystem::exists(file, ignored) && file == "demo") {
        lab.open_map(std::nullopt);
        return;
    }
    if (!file.has_extension() && !std::filesystem::exists(file, ignored)) {
        const bool is_compiled = !std::filesystem::exists(file.string() + ".map", ignored) &&
                                 (std::filesystem::exists(file.string() + ".bsp", ignored) ||
                                  file_on_disk(file) != file);
        file += is_compiled ? ".bsp" : ".map";
    }
    lab.open_map(file);
}

void do_swap(Lab& lab, const Words& /*words*/) {
    lab.tuner.swap_sets();
    lab.notices.tell(fmt::format("Now playing set {}", lab.tuner.plays_b() ? "B" : "A"));
}

void do_seek(Lab& lab, const Words& words) {
    const std::string text = argument_of(lab, words);
    const std::optional<double> ticks = parse_number<double>(text);
    if (!ticks) {
        throw Error("seek: expected a tick, found " + in_quotes(text));
    }
    if (const Timeline* timeline = lab.session.timeline()) {
        const double from =
            text[0] == '+' || text[0] == '-' ? static_cast<double>(timeline->tick()) : 0.0;
        lab.session.seek(static_cast<std::size_t>(
            std::clamp(from + *ticks, 0.0, static_cast<double>(timeline->length()))));
        lab.session.clock.set_paused(true);
    }
}

void do_change_speed(Lab& lab, const Words& words) {
    lab.session.clock.scale_speed(words[0] == "faster" ? 2.0F : 0.5F, !lab.session.is_live());
}

void do_pause(Lab& lab, const Words& /*words*/) {
    lab.session.clock.set_paused(!lab.session.clock.is_paused());
}

void do_rename_preset(Lab& lab, const Words& words) {
    require_usage(words, "renamepreset NAME NEW-NAME");
    lab.tuner.rename_preset(words[1], words[2]);
}

void do_export(Lab& lab, const Words& words) {
    const Config& config = lab.config();
    const bool metres = words.size() > 2 && words[1] == "metres";
    const std::filesystem::path file = metres ? joined(words, 2) : argument_of(lab, words);
    const ExportFormat format =
        extension_of(file) == ".json" ? ExportFormat::json : ExportFormat::cfg;
    const std::string text =
        export_tuning(config.tuning, format,
                      metres ? std::optional{config.preferences.metres_per_unit} : std::nullopt);
    if (lab.host.download) {
        lab.host.download(file.filename().string(), text);
        return;
    }
    std::error_code missing;
    if (std::filesystem::file_size(file, missing) > 0 && !missing &&
        !is_export(read_text_file(file, map_limit_mib))) {
        throw Error(one_line(file.string()) + ": exists and is no export; choose another name");
    }
    const auto kept = save_file(file, text);
    lab.notices.tell("Exported to " + std::filesystem::absolute(file).string() + kept_note(kept));
}

void do_link(Lab& lab, const Words& words) {
    if (words.size() > 1) {
        follow_link(lab, argument_of(lab, words));
        return;
    }
    lab.host.copy(link_to(lab));
    lab.notices.reply(link_to(lab));
    lab.notices.tell("Copied a link to this tuning");
}

void do_viewpos(Lab& lab, const Words& /*words*/) {
    const glm::vec3 origin = lab.session.game().player().origin;
    const glm::vec2 angles = viewpoint_of(lab.session).angles;
    lab.notices.tell(fmt::format("setpos {} {} {} {} {}", number_text(origin.x),
                                 number_text(origin.y), number_text(origin.z),
                                 number_text(angles.x), number_text(angles.y)));
}

void do_setpos(Lab& lab, const Words& words) {
    constexpr float limit = 500000.0F;
    if (words.size() != 4 && words.size() != 6) {
        throw Error("expected 'setpos X Y Z [PITCH YAW]'");
    }
    const auto number = [&](std::size_t index) {
        const std::optional<float> value = parse_number<float>(words[index]);
        if (!value || std::abs(*value) > limit) {
            throw Error(fmt::format("setpos: expected a number within {:.0f}, found {}", limit,
                                    in_quotes(words[index])));
        }
        return *value;
    };
    const glm::vec3 origin{number(1), number(2), number(3)};
    const glm::vec2 angles =
        words.size() == 6 ? glm::vec2{number(4), number(5)} : viewpoint_of(lab.session).angles;
    lab.session.put_player_at(origin);
    lab.session.controls.face(std::clamp(angles.x, -90.0F, 90.0F),
                              std::remainder(angles.y, 360.0F));
}

void do_camera(Lab& lab, const Words& words) {
    const std::span<const std::string_view> names = ReplayCamera::mode_names;
    if (lab.session.is_live()) {
        throw Error("the camera can be changed in a replay");
    }
    const std::size_t index =
        words.size() == 1
            ? (static_cast<std::size_t>(lab.session.camera.mode()) + 1) % names.size()
            : static_cast<std::size_t>(std::ranges::find(names, lowered(joined(words, 1))) -
                                       names.begin());
    if (index == names.size()) {
        throw Error("camera: expected eyes, chase or free, found " + in_quotes(joined(words, 1)));
    }
    const Camera now = viewpoint_of(lab.session).camera;
    lab.session.camera.set_mode(static_cast<ReplayCamera::Mode>(index), now.eye);
    lab.session.controls.face(glm::degrees(std::asin(std::clamp(-now.forward.z, -1.0F, 1.0F))),
                              lab.session.controls.yaw());
}

/// `bind KEY` and a cvar's name alone are questions.
bool answer(Lab& lab, const Words& words) {
    const Cvars table = cvars_of(lab.config());
    if (const Cvar* cvar = words.size() == 1 ? find_cvar(table, words[0]) : nullptr) {
        lab.notices.reply(describe(*cvar));
        return true;
    }
    if (words[0] != "bind" || words.size() > 2) {
        return false;
    }
    for (const auto& [key, command] : lab.config().bindings) {
        if (words.size() == 1 || key == key_named(words[1])) {
            lab.notices.reply(fmt::format("bind {} \"{}\"", key, command));
        }
    }
    return true;
}

[[noreturn]] void explain_unknown(const Lab& lab, Config config, const Words& words) {
    if (words[0] == "bind" || words[0] == "unbind") {
        const bool bad_key = words.size() < 2 || key_named(words[1]).empty();
        throw Error(bad_key ? "unknown key " + in_quotes(words.size() < 2 ? "" : words[1])
                            : "unknown command " + in_quotes(joined(words, 2)));
    }
    std::vector<std::string_view> names = names_of(cvars_of(config));
    for (const ConsoleCommand& command : lab.commands) {
        names.push_back(command.name);
    }
    const std::string& name =
        words[words.size() > 1 &&
                      (words[0] == "toggle" || words[0] == "reset" || words[0].starts_with("set"))
                  ? 1
                  : 0];
    throw Error("unknown cvar or command " + in_quotes(name) + suggestion(name, names));
}

void run_statement(Lab& lab, const Words& words) {
    const ConsoleCommand* command = find_command(lab.commands, words[0]);
    if (command != nullptr && command->run != nullptr) {
        command->run(lab, words);
    } else if (!answer(lab, words)) {
        // On a copy, so that a config with a bad line changes nothing.
        Config changed = lab.config();
        const Script::Commands usual = lab.profile.config_commands(changed, lab.notices);
        Script script = script_for(changed, [&](const Words& statement) {
            return usual(statement) || (statement[0] == "reset" &&
                                        reset_to(changed, {lab.tuner.preset(), {}}, statement));
        });
        if (!script.run(words)) {
            explain_unknown(lab, changed, words);
        }
        lab.config() = changed;
        lab.notices.complain(script.warnings());
    }
}

/// Whether a text must be run as a whole, as a config file is: several lines, or an export.
bool is_script(std::string_view text) {
    text = trimmed(text);
    return text.find_first_of("\r\n") != std::string_view::npos || text.starts_with('{') ||
           contains(lowered(text), "metres_per_unit");
}

/// Applies its settings, and then runs its other commands in order.
void run_script(Lab& lab, std::string_view text) {
    // On a copy, so that a text with a bad line changes nothing.
    Config changed = lab.config();
    std::vector<Words> commands;
    const Script::Commands usual = lab.profile.config_commands(changed, lab.notices);
    Script script = script_for(changed, [&](const Words& words) {
        const ConsoleCommand* command = find_command(lab.commands, words[0]);
        if (command == nullptr || command->run == nullptr) {
            return usual(words);
        }
        commands.push_back(words);
        return true;
    });
    script.run_text(decoded_text(std::string{text}), "pasted text");
    lab.config() = changed;
    lab.notices.complain(script.warnings());
    for (const Words& words : commands) {
        run_statement(lab, words);
    }
}

/// What it changes is one step to undo. An `Error` becomes a notice.
void as_one_step(Lab& lab, const std::function<void()>& action) {
    lab.tuner.end_step();
    lab.notices.attempt(action);
    lab.tuner.end_step();
}

}  // namespace

std::vector<ConsoleCommand> core_commands() {
    return {
        {"preset", "NAME", "Switch to a built-in or saved preset.", nullptr},
        {"set", "CVAR VALUE", "Set a cvar; the word 'set' may be left out.", nullptr},
        {"toggle", "CVAR", "Switch a cvar between 0 and 1, or to its next choice.", nullptr},
        {"reset", "[CVAR]", "Put one cvar, or the whole tuning, back to the preset's value.",
         nullptr},
        {"exec", "FILE", "Run a .cfg file, or load an exported tuning.", nullptr},
        {"bind", "[KEY [COMMAND]]", "Bind a key, or show what is bound.", nullptr},
        {"unbind", "KEY", "Free a key.", nullptr},
        {"find", "TEXT", "List the commands and cvars that mention something.", do_find},
        {"help", "", "List the commands.", do_find},
        {"map", "FILE", "Open a map, a mesh or an archive, or 'demo'.", do_map},
        {"savepreset", "NAME", "Keep the tuning under a name.",
         [](Lab& lab, const Words& words) { lab.tuner.save_preset(argument_of(lab, words)); }},
        {"renamepreset", "NAME NEW-NAME", "Rename a preset of yours.", do_rename_preset},
        {"deletepreset", "NAME", "Delete a preset of yours. It can be restored.",
         [](Lab& lab, const Words& words) { lab.tuner.delete_preset(argument_of(lab, words)); }},
        {"restorepreset", "NAME", "Bring back a preset that was replaced or deleted.",
         [](Lab& lab, const Words& words) { lab.tuner.restore_preset(argument_of(lab, words)); }},
        {"undo", "", "Take back the last change of the tuning.",
         [](Lab& lab, const Words&) { lab.tuner.undo(); }},
        {"redo", "", "Make the change again.", [](Lab& lab, const Words&) { lab.tuner.redo(); }},
        {"export", "[metres] FILE",
         "Write the tuning as .cfg, or as JSON if the name ends in .json.", do_export},
        {"link", "[LINK]", "Copy a link to this tuning, or follow a link that you paste.", do_link},
        {"respawn", "", "Go back to the spawn point.", do_action},
        {"next-spawn", "", "Go to the next spawn point, lesson or course.",
         [](Lab& lab, const Words&) { lab.go_to_next(); }},
        {"restart", "", "Go to the start of the course.", do_action},
        {"restart-stage", "", "Go back to the last checkpoint or stage. The clock runs on.",
         do_action},
        {"next-track", "", "Go to the start of the next bonus, or of the main course.", do_action},
        {"weapon", "[4|5|8]",
         "Change to the grenade launcher, rocket launcher or plasma gun, or to the next.",
         do_weapon},
        {"noclip", "", "Fly through walls, or stop.", do_action},
        {"viewpos", "", "Show where you are and look, as a setpos command.", do_viewpos},
        {"setpos", "X Y Z [PITCH YAW]", "Go there, and give up the lap.", do_setpos},
        {"swap", "", "Swap the sets of cvars A and B.", do_swap},
        {"seek", "TICK", "Pause a replay at a tick, or with + or - that many ticks away.", do_seek},
        {"slower", "", "Halve the speed of a replay, or of play. A slowed lap does not count.",
         do_change_speed},
        {"faster", "", "Double it again.", do_change_speed},
        {"camera", "[eyes|chase|free]", "Change from where a replay is seen.", do_camera},
        {"takeover", "", "Play on from this tick of a replay.",
         [](Lab& lab, const Words&) { lab.session.take_over(); }},
        {"pause", "", "Pause, or go on.", do_pause},
        {"panel", "", "Open or close the panel.",
         [](Lab& lab, const Words&) { lab.panes.panel_open = !lab.panes.panel_open; }},
        {"console", "", "Open or close the console.",
         [](Lab& lab, const Words&) { lab.panes.console_open = !lab.panes.console_open; }},
        {"quit", "", "Leave the game.", [](Lab& lab, const Words&) { lab.wants_quit = true; }},
    };
}

const ConsoleCommand* find_command(std::span<const ConsoleCommand> commands,
                                   std::string_view name) {
    const auto found = std::ranges::find(commands, name, &ConsoleCommand::name);
    return found == commands.end() ? nullptr : &*found;
}

std::string argument_of(const Lab& lab, const Words& words) {
    if (words.size() < 2) {
        throw Error(fmt::format("expected '{} {}'", words[0],
                                find_command(lab.commands, words[0])->arguments));
    }
    return joined(words, 1);
}

std::filesystem::path run_file_named(const Lab& lab, const Words& words) {
    if (words.size() < 2) {
        return lab.profile.new_recording();
    }
    std::filesystem::path file = joined(words, 1);
    if (!lab.host.download) {
        return file;
    }
    // A page can offer only the runs that are among the recordings.
    const std::filesystem::path kept = lab.profile.new_recording().parent_path() / file.filename();
    return extension_of(kept) == ".csv" ? kept : std::filesystem::path{kept} += ".csv";
}

void execute_statement(Lab& lab, const Words& words) {
    as_one_step(lab, [&] { run_statement(lab, words); });
}

void execute(Lab& lab, std::string_view line) {
    if (is_script(line)) {
        as_one_step(lab, [&] { run_script(lab, line); });
        return;
    }
    if (is_link(line)) {
        follow_link(lab, line);
        return;
    }
    // Quake III's console wants a slash before a command.
    if (line.starts_with('\\') || (line.starts_with('/') && !line.starts_with("//"))) {
        line.remove_prefix(1);
    }
    as_one_step(lab, [&] {
        for (const Words& words : statements_of(line)) {
            run_statement(lab, words);
        }
    });
}

void press(Lab& lab, std::string_view key) {
    const auto bound = lab.config().bindings.find(key);
    if (bound == lab.config().bindings.end()) {
        return;
    }
    for (const Words& words : statements_of(bound->second)) {
        if (const std::optional<Button> button = button_named(words[0])) {
            lab.session.controls.press(*button, key);
        } else {
            execute_statement(lab, words);
        }
    }
    if (lab.session.clock.is_paused()) {
        lab.session.controls.forget_presses();
    }
}

}  // namespace strafelab
