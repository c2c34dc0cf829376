#include "lab/commands.hpp"

#include "base/text.hpp"
#include "config/export.hpp"
#include "files/file.hpp"
#include "files/names.hpp"
#include "files/saving.hpp"
#include "formats/map_reader.hpp"
#include "lab/bind_command.hpp"
#include "lab/lab.hpp"
#include "lab/place_commands.hpp"
#include "lab/race_commands.hpp"
#include "lab/route_commands.hpp"
#include "lab/school_commands.hpp"
#include "lab/sharing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace strafelab {
namespace {

/// All that follows the command, so that a path needs no quotes.
std::string argument_of(const Words& words) {
    if (words.size() < 2) {
        throw Error(fmt::format("expected '{} {}'", words[0], find_command(words[0])->arguments));
    }
    return joined(words, 1);
}

void do_action(Lab& lab, const Words& words) {
    lab.perform(action_named(words[0]).value_or(Action::respawn));
}

void do_find(Lab& lab, const Words& words) {
    const std::string wanted = lowered(joined(words, 1));
    std::vector<std::string> lines;
    for (const ConsoleCommand& command : console_commands()) {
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
        lab.notices().reply(line);
    }
}

void do_map(Lab& lab, const Words& words) {
    std::filesystem::path file = argument_of(words);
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

void do_use(Lab& lab, const Words& /*words*/) {
    if (const Sign* sign = lab.game().sign_at_hand()) {
        lab.tuner().use_offer(*sign);
    } else if (const std::string_view preset = lab.offered_preset(); !preset.empty()) {
        lab.borrow(tuning_of(preset), std::nullopt);
        lab.notices().tell(
            fmt::format("The {} preset is now set B. Set A is as you left it.", preset));
    }
}

void do_keep(Lab& lab, const Words& /*words*/) {
    if (lab.tuner().offering_sign() != nullptr) {
        lab.notices().tell("These settings now last beyond the station");
        lab.tuner().keep_offer();
    }
}

void do_swap(Lab& lab, const Words& /*words*/) {
    lab.tuner().swap_sets();
    lab.notices().tell(fmt::format("Now playing set {}", lab.tuner().plays_b() ? "B" : "A"));
}

void do_twin(Lab& lab, const Words& /*words*/) {
    lab.toggle_twin();
    lab.notices().tell(lab.racing().has_twin()
                           ? fmt::format("A ghost gets your commands under set {}",
                                         lab.tuner().plays_b() ? "A" : "B")
                           : "The ghost is gone");
}

void do_record(Lab& lab, const Words& words) {
    if (words.size() == 1 && lab.recorder().is_recording()) {
        lab.stop_recording();
        if (lab.host().download) {
            lab.notices().tell("To download it, open the panel's Compare tab");
        }
    } else {
        lab.start_recording(words.size() > 1 ? std::filesystem::path{argument_of(words)}
                                             : lab.profile().new_recording());
    }
}

void do_replay(Lab& lab, const Words& words) {
    lab.stop_recording();
    Run run = read_run(argument_of(words));
    OpenMap map = lab.map().map_of(run);
    lab.start_replay(std::move(run), std::move(map));
    lab.clock().set_paused(false);
}

void do_ghost(Lab& lab, const Words& words) {
    if (argument_of(words) == "off") {
        lab.stop_racing();
    } else {
        lab.race(read_run(argument_of(words)));
        lab.route_finder().recall();
    }
}

void do_seek(Lab& lab, const Words& words) {
    const std::string text = argument_of(words);
    const std::optional<double> ticks = parse_number<double>(text);
    if (!ticks) {
        throw Error("seek: expected a tick, found " + in_quotes(text));
    }
    if (const Replay* replay = lab.replay()) {
        const double from =
            text[0] == '+' || text[0] == '-' ? static_cast<double>(replay->now().tick()) : 0.0;
        lab.seek(static_cast<std::size_t>(
            std::clamp(from + *ticks, 0.0, static_cast<double>(replay->length()))));
        lab.clock().set_paused(true);
    }
}

void do_pace(Lab& lab, const Words& words) {
    lab.clock().scale_speed(words[0] == "faster" ? 2.0F : 0.5F, lab.replay() != nullptr);
}

void do_take_over(Lab& lab, const Words& /*words*/) {
    if (lab.replay() != nullptr) {
        lab.clock().set_paused(false);
    }
    lab.take_over();
}

void do_pause(Lab& lab, const Words& /*words*/) {
    lab.clock().set_paused(!lab.clock().is_paused());
}

void do_save_preset(Lab& lab, const Words& words) {
    const auto kept = lab.tuner().save_preset(argument_of(words));
    lab.notices().tell("Saved the preset " + lowered(argument_of(words)) + kept_note(kept));
}

void do_export(Lab& lab, const Words& words) {
    const Config& config = lab.config();
    const bool metres = words.size() > 2 && words[1] == "metres";
    const std::filesystem::path file = metres ? joined(words, 2) : argument_of(words);
    const ExportFormat format =
        extension_of(file) == ".json" ? ExportFormat::json : ExportFormat::cfg;
    const std::string text =
        export_tuning(config.tuning, format,
                      metres ? std::optional{config.preferences.metres_per_unit} : std::nullopt);
    if (lab.host().download) {
        lab.host().download(file.filename().string(), text);
        return;
    }
    std::error_code missing;
    if (std::filesystem::file_size(file, missing) > 0 && !missing &&
        !is_export(read_text_file(file, map_limit_mib))) {
        throw Error(one_line(file.string()) + ": exists and is no export; choose another name");
    }
    const auto kept = save_file(file, text);
    lab.notices().tell("Exported to " + std::filesystem::absolute(file).string() + kept_note(kept));
}

void do_link(Lab& lab, const Words& words) {
    if (words.size() > 1) {
        follow_link(lab, argument_of(words));
        return;
    }
    lab.host().copy(link_to(lab));
    lab.notices().reply(link_to(lab));
    lab.notices().tell("Copied a link to this feel");
}

/// `bind KEY` and a cvar's name alone are questions.
bool answer(Lab& lab, const Words& words) {
    const Cvars table = cvars_of(lab.config());
    if (const Cvar* cvar = words.size() == 1 ? find_cvar(table, words[0]) : nullptr) {
        lab.notices().reply(describe(*cvar));
        return true;
    }
    if (words[0] != "bind" || words.size() > 2) {
        return false;
    }
    for (const auto& [key, command] : lab.config().bindings) {
        if (words.size() == 1 || key == key_named(words[1])) {
            lab.notices().reply(fmt::format("bind {} \"{}\"", key, command));
        }
    }
    return true;
}

[[noreturn]] void explain_unknown(Config config, const Words& words) {
    if (words[0] == "bind" || words[0] == "unbind") {
        const bool bad_key = words.size() < 2 || key_named(words[1]).empty();
        throw Error(bad_key ? "unknown key " + in_quotes(words.size() < 2 ? "" : words[1])
                            : "unknown command " + in_quotes(joined(words, 2)));
    }
    std::vector<std::string_view> names = names_of(cvars_of(config));
    for (const ConsoleCommand& command : console_commands()) {
        names.push_back(command.name);
    }
    const std::string& name =
        words[words.size() > 1 &&
                      (words[0] == "toggle" || words[0] == "reset" || words[0].starts_with("set"))
                  ? 1
                  : 0];
    throw Error("unknown cvar or command " + in_quotes(name) + suggestion(name, names));
}

}  // namespace

std::span<const ConsoleCommand> console_commands() {
    static constexpr auto all = std::to_array<ConsoleCommand>({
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
        {"savepreset", "NAME", "Keep the tuning under a name.", do_save_preset},
        {"export", "[metres] FILE",
         "Write the tuning as .cfg, or as JSON if the name ends in .json.", do_export},
        {"link", "[LINK]", "Copy a link to this feel, or follow one; the word may be left out.",
         do_link},
        {"respawn", "", "Go back to the spawn point.", do_action},
        {"next-spawn", "", "Go to the next spawn point.", do_action},
        {"restart", "", "Go to the start of the course.", do_action},
        {"noclip", "", "Fly through walls, or stop.", do_action},
        {"school", "[LESSON]", "Go to the school or to one of its lessons, or leave it.",
         do_school},
        {"demonstrate", "", "Watch this lesson done in this tuning.", do_demonstrate},
        {"viewpos", "", "Show where you are and look, as a setpos command.", do_viewpos},
        {"setpos", "X Y Z [PITCH YAW]", "Go there, and give up the lap.", do_setpos},
        {"ruler", "[off]", "Set an end of the ruler where you aim, or put it away.", do_ruler},
        {"use", "", "Take the settings that a sign or a new map offers, or put them back.", do_use},
        {"keep", "", "Keep a sign's settings beyond its station.", do_keep},
        {"swap", "", "Swap the sets of cvars A and B.", do_swap},
        {"twin", "", "Start or stop a ghost that gets your commands under the other set.", do_twin},
        {"savespot", "[NAME]", "Save this spot, with velocity and all other state.", do_save_spot},
        {"loadspot", "[NAME]", "Go back to a spot, or to the one last used.", do_load_spot},
        {"prevspot", "", "Go back to the spot before that.", do_earlier_spot},
        {"times", "", "List the best times.", do_times},
        {"record", "[FILE]", "Start recording, or stop and save.", do_record},
        {"replay", "FILE", "Watch a run.", do_replay},
        {"ghost", "FILE", "Race a run; 'ghost off' ends it.", do_ghost},
        {"route", "[GOAL [SKILL]]", "Send a ghost to the spot that you aim at, or to a goal.",
         do_route},
        {"raceroute", "", "Race that ghost from its start.", do_race_route},
        {"watchroute", "", "Watch its run.", do_watch_route},
        {"saveroute", "[FILE]", "Save its run.", do_save_route},
        {"seek", "TICK", "Pause a replay at a tick, or with + or - that many ticks away.", do_seek},
        {"slower", "", "Halve the speed of a replay, or of play. A slowed lap does not count.",
         do_pace},
        {"faster", "", "Double it again.", do_pace},
        {"camera", "[eyes|chase|free]", "Change from where a replay is seen.", do_camera},
        {"takeover", "", "Play on from this tick of a replay.", do_take_over},
        {"pause", "", "Pause, or go on.", do_pause},
        {"panel", "", "Open or close the panel.",
         [](Lab& lab, const Words&) { lab.panes().panel_open = !lab.panes().panel_open; }},
        {"console", "", "Open or close the console.",
         [](Lab& lab, const Words&) { lab.panes().console_open = !lab.panes().console_open; }},
        {"quit", "", "Leave the game.", [](Lab& lab, const Words&) { lab.quit(); }},
    });
    return all;
}

const ConsoleCommand* find_command(std::string_view name) {
    const std::span all = console_commands();
    const auto found = std::find_if(all.begin(), all.end(), [name](const ConsoleCommand& command) {
        return command.name == name;
    });
    return found == all.end() ? nullptr : &*found;
}

Script::Commands config_commands(Config& config, const Profile& profile, Notices& notices) {
    return [&config, &profile, &notices](const Words& words) {
        const auto saved = words[0] == "preset" && words.size() == 2 ? profile.find_preset(words[1])
                                                                     : std::nullopt;
        if (!saved) {
            return run_bind(words, config.bindings);
        }
        config.tuning = read_tuning(*saved, notices);
        return true;
    };
}

bool is_script(std::string_view text) {
    text = trimmed(text);
    return text.find_first_of("\r\n") != std::string_view::npos || text.starts_with('{') ||
           contains(lowered(text), "metres_per_unit");
}

void run_script(Lab& lab, std::string_view text) {
    // On a copy, so that a text with a bad line changes nothing.
    Config changed = lab.config();
    std::vector<Words> commands;
    const Script::Commands usual = config_commands(changed, lab.profile(), lab.notices());
    Script script = script_for(changed, [&](const Words& words) {
        const ConsoleCommand* command = find_command(words[0]);
        if (command == nullptr || command->run == nullptr) {
            return usual(words);
        }
        commands.push_back(words);
        return true;
    });
    script.run_text(decoded_text(std::string{text}), "pasted text");
    lab.config() = changed;
    lab.notices().complain(script.warnings());
    for (const Words& words : commands) {
        run_statement(lab, words);
    }
}

void run_statement(Lab& lab, const Words& words) {
    const ConsoleCommand* command = find_command(words[0]);
    if (command != nullptr && command->run != nullptr) {
        command->run(lab, words);
    } else if (!answer(lab, words)) {
        // On a copy, so that a config with a bad line changes nothing.
        Config changed = lab.config();
        Script script = script_for(changed, config_commands(changed, lab.profile(), lab.notices()));
        if (!script.run(words)) {
            explain_unknown(changed, words);
        }
        lab.config() = changed;
        lab.notices().complain(script.warnings());
    }
}

}  // namespace strafelab
