// The panel's tabs for measuring and comparing.

#include "lab/console/commands.hpp"
#include "lab/features/racing.hpp"
#include "lab/features/reach_survey.hpp"
#include "lab/features/recorder.hpp"
#include "lab/features/route_finder.hpp"
#include "lab/features/spots.hpp"
#include "tools/measure/fit.hpp"
#include "tools/solve/skilled_gap.hpp"
#include "ui/panel.hpp"
#include "ui/shortcuts.hpp"

#include <fmt/format.h>

#include <utility>

namespace strafelab {
namespace {

std::string fit_to(Config& config, const FigureInfo& info, const std::string& typed) {
    Tuning& tuning = config.tuning;
    const Goal goal =
        parse_goal(fmt::format("{}={}", info.name, typed), config.preferences.metres_per_unit);
    const Fit found = fit(tuning, {&goal, 1}, {});
    std::string report =
        found.met ? "Changed"
                  : "No cvars give that figure within 1%, so nothing was changed. The nearest is";
    const std::vector<Assignment> changes = differences(tuning, found.tuning);
    for (const Assignment& change : changes) {
        report += fmt::format("{} {} {}", &change == &changes.front() ? ":" : ",", change.name,
                              change.value);
    }
    tuning = found.met ? found.tuning : tuning;
    report += changes.empty() ? ": as it was." : ".";
    // The first line is about the goal, and the rest about the figures that moved.
    for (const std::string& line : found.report) {
        report += found.met || &line == &found.report.front() ? "\n" + line : "";
    }
    return report;
}

void draw_differences(const Tuner& tuner, const Theme& theme) {
    const Tuning& a = tuner.set_a();
    const Tuning& b = tuner.set_b();
    const auto row = [&](std::string_view name, const std::string& in_a, const std::string& in_b) {
        label(name, ink::dim);
        ImGui::SameLine(theme.px(166));
        label(in_a, tuner.plays_b() ? ink::dim : ink::accent);
        ImGui::SameLine(theme.px(280));
        label(in_b, tuner.plays_b() ? ink::accent : ink::dim);
    };
    row("", tuner.plays_b() ? "A" : "A (playing)", tuner.plays_b() ? "B (playing)" : "B");
    row("preset", a.preset, b.preset);
    const std::vector<Assignment> values_in_a = differences(b, a);
    const std::vector<Assignment> values_in_b = differences(a, b);
    for (std::size_t i = 0; i < values_in_a.size(); ++i) {
        row(values_in_a[i].name, values_in_a[i].value, values_in_b[i].value);
    }
}

void draw_spot_buttons(Lab& lab, const Theme& theme) {
    const ImGuiStyle& style = ImGui::GetStyle();
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    std::string chosen;
    for (const SavedSpot& spot : lab.feature<Spots>().all()) {
        const float width = size_of(theme.body, spot.name).x + 2.0F * style.FramePadding.x;
        if (ImGui::GetItemRectMax().x + style.ItemSpacing.x + width <= right) {
            ImGui::SameLine();
        }
        const bool is_current = spot.name == lab.feature<Spots>().current_name();
        ImGui::PushStyleColor(ImGuiCol_Text, is_current ? ink::accent : ink::text);
        chosen = ImGui::Button((spot.name + "##spot").c_str()) ? spot.name : chosen;
        ImGui::PopStyleColor();
    }
    if (!chosen.empty()) {
        execute_statement(lab, {"loadspot", chosen});
    }
}

void draw_findings(Lab& lab) {
    constexpr std::array<std::string_view, 3> kinds{"Skip", "Trap", "Leak"};
    const ReachSurvey& survey = lab.feature<ReachSurvey>();
    std::size_t number = 0;
    std::size_t chosen = 0;
    for (const ReachSurvey::Finding& finding : survey.findings()) {
        chosen = ImGui::Button(fmt::format("Watch##finding{}", ++number).c_str()) ? number : chosen;
        ImGui::SameLine();
        paragraph(
            fmt::format("{}: {}.", kinds[static_cast<std::size_t>(finding.kind)], finding.text),
            finding.kind == ReachSurvey::Finding::Kind::skip ? ink::text : ink::bad);
    }
    if (!survey.is_done()) {
        paragraph("Still searching for skips and traps.");
    } else if (!survey.is_settled()) {
        paragraph("This map is too large for the game's search. Use 'strafelab reach'.");
    } else if (number == 0) {
        paragraph("The search is complete. It found no skip and no trap.");
    }
    if (chosen > 0) {
        execute_statement(lab, {"watchfinding", std::to_string(chosen)});
    }
}

void draw_solver_buttons(Lab& lab, const Theme& theme) {
    heading(theme, "The solver");
    command_button(lab, "To the crosshair", "route");
    ImGui::SameLine();
    command_button(lab, "To the finish", "route finish");
    const bool surveys = lab.config().preferences.show.reach;
    ImGui::SameLine();
    command_button(lab, surveys ? "Stop" : "Survey", "toggle show_reach");
    if (lab.feature<RouteFinder>().request() != nullptr &&
        !lab.feature<RouteFinder>().is_searching()) {
        command_button(lab, "Race it", "raceroute");
        ImGui::SameLine();
        command_button(lab, "Watch it", "watchroute");
        ImGui::SameLine();
        command_button(lab, "Save it", "saveroute");
    }
    if (surveys) {
        draw_findings(lab);
    }
}

void draw_zone_buttons(Lab& lab, const Theme& theme) {
    heading(theme, "Mark a course");
    for (const auto& [text, command] : {std::pair{"Start", "mark start; panel"},
                                        {"Checkpoint", "mark checkpoint; panel"},
                                        {"Finish", "mark finish; panel"}}) {
        command_button(lab, text, command);
        tooltip(theme, "Then aim at two opposite corners of the zone.");
        ImGui::SameLine();
    }
    ImGui::NewLine();
    if (!lab.session.map().level().zones.empty()) {
        command_button(lab, "Take back", "mark undo");
        ImGui::SameLine();
        command_button(lab, "Clear", "mark clear");
        ImGui::SameLine();
        command_button(lab, "Export", "exportzones");
    }
}

}  // namespace

/// This figure takes a search, so it has a button to start that.
void Panel::draw_skilled_gap(const Config& config, const Theme& theme) {
    const Settings& settings = config.tuning.settings;
    ImGui::BeginGroup();
    ImGui::AlignTextToFramePadding();
    label(skilled_gap_info.name);
    ImGui::SameLine(theme.px(166));
    if (skilled_gap_ && skilled_gap_->first == settings) {
        label(figure_text(skilled_gap_->second, skilled_gap_info));
    } else if (ImGui::Button("Search")) {
        skilled_gap_.emplace(settings, skilled_gap(settings));
    }
    ImGui::EndGroup();
    tooltip(theme, skilled_gap_info.help);
}

void Panel::draw_measure(Lab& lab, const Theme& theme) {
    Config& config = lab.config();
    paragraph(
        "These figures are measured by simulation. Type a new one, such as 40 or 6m, to get the "
        "cvars that give it.");
    ImGui::Spacing();
    const Feel feel = feel_.of(config.tuning.settings);
    for (std::size_t i = 0; i < figures.size(); ++i) {
        const FigureInfo& info = figures[i];
        const std::optional<float> value = feel.values[i];
        ImGui::BeginGroup();
        ImGui::AlignTextToFramePadding();
        label(info.name);
        ImGui::SameLine(theme.px(166));
        ImGui::SetNextItemWidth(theme.px(76));
        const std::string shown =
            value ? fmt::format("{:.{}f}", *value, info.unit == "s" ? 3 : 2) : "never";
        if (const std::optional<std::string> typed =
                value_box(fmt::format("##{}", info.name).c_str(), shown)) {
            lab.notices.attempt([&] {
                fit_report_ = fit_to(config, info, *typed);
                fitted_ = config.tuning;
            });
        }
        ImGui::SameLine();
        label(info.unit, ink::dim);
        ImGui::SameLine(theme.px(316));
        label(value ? in_metres(info.figure, *value, config.preferences.metres_per_unit) : "",
              ink::dim);
        ImGui::EndGroup();
        tooltip(theme, info.help);
    }
    draw_skilled_gap(config, theme);
    for (const std::string& warning : feel.warnings) {
        paragraph(warning, ink::bad);
    }
    paragraph(fitted_ == config.tuning ? fit_report_ : "", ink::accent);
    command_button(lab, "Ruler", "ruler");
    tooltip(theme, "Aim at each edge of a gap, to learn what it takes to cross it.");
    draw_zone_buttons(lab, theme);
    draw_solver_buttons(lab, theme);
    draw_cvar_rows(lab.tuner, lab.notices, theme,
                   [](const Cvar& cvar) { return cvar.name.starts_with("lab_"); });
    draw_cvar_rows(lab.tuner, lab.notices, theme,
                   [](const Cvar& cvar) { return cvar.group == overlay_group; });
}

void Panel::draw_compare(Lab& lab, const Theme& theme) {
    heading(theme, "Two sets of cvars");
    command_button(lab, "Swap", "swap");
    ImGui::SameLine();
    if (ImGui::Button(lab.tuner.plays_b() ? "Copy B to A" : "Copy A to B")) {
        lab.tuner.copy_to_other();
    }
    ImGui::SameLine();
    command_button(lab, lab.feature<Racing>().has_twin() ? "Remove ghost" : "Ghost", "twin");
    tooltip(theme,
            "A ghost starts where you are and copies your keys and mouse. It uses the set that you "
            "are not playing.");
    draw_differences(lab.tuner, theme);

    heading(theme, "Spots");
    command_button(lab, "Save", "savespot");
    ImGui::SameLine();
    command_button(lab, "Go back", "loadspot");
    draw_spot_buttons(lab, theme);

    run_list_.draw_best_times(lab, theme);

    heading(theme, "Runs");
    command_button(lab, lab.feature<Recorder>().is_recording() ? "Stop and save" : "Record",
                   "record");
    if (lab.feature<Racing>().is_racing() || lab.feature<RouteFinder>().is_searching()) {
        ImGui::SameLine();
        command_button(lab, "Stop racing", "ghost off");
    }
    if (!lab.host.pick_files) {
        run_buttons(lab, run_path_);
        ImGui::SetNextItemWidth(-1.0F);
        text_box("##run", "Path of a run file", run_path_);
    }
    run_list_.draw_recordings(lab, theme);
}

}  // namespace strafelab
