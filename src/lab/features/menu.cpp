#include "lab/features/menu.hpp"

#include "files/saving.hpp"
#include "lab/console/commands.hpp"
#include "lab/features/courses.hpp"
#include "lab/features/records.hpp"
#include "lab/features/school.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace strafelab {
namespace {

Menu::Row first_row(const Lab& lab) {
    const School& school = lab.feature<School>();
    const auto passed = std::ranges::count_if(
        lessons(), [&school](const Lesson& lesson) { return school.has_passed(lesson); });
    return {"Begin",
            {{"Demo level",
              "",
              "A playground with a station for each part of the movement.",
              {"map", "demo"}},
             {"School",
              fmt::format("{} of {} passed", passed, lessons().size()),
              "Learn one kind of jump at a time, with a coach.",
              {"school", std::to_string(school.first_not_passed() + 1)}},
             {"Tune", "", "Change the movement with sliders, and feel it at once.", {"panel"}}}};
}

}  // namespace

std::vector<ConsoleCommand> Menu::commands() {
    return {{"menu", "", "Open the menu of courses and maps.",
             [](Lab& lab, const Words&) { lab.feature<Menu>().open(); }}};
}

void Menu::open() {
    const BuiltInCourse* const course = lab.feature<Courses>().current();
    const std::optional<std::size_t> lesson = lesson_of(lab.session.game());
    rows_ = {first_row(lab)};
    selection_ = {0, 1};
    add_courses(course != nullptr ? course->name : (lesson ? lessons()[*lesson].course : ""));
    add_recent_maps();
    lab.panes = {.menu_open = true};
    lab.session.controls.release_all();
}

void Menu::add_courses(std::string_view wanted) {
    for (const BuiltInCourse& course : built_in_courses()) {
        if (rows_.back().heading != course.group) {
            rows_.push_back({course.group, {}});
        }
        if (course.name == wanted) {
            selection_ = {rows_.back().items.size(), rows_.size() - 1};
        }
        const MedalTimes times = medal_times_of(course);
        const std::optional<double> best = lab.feature<Courses>().best_time(course);
        rows_.back().items.push_back(
            {std::string{course.title},
             best ? clock_text(*best) : "",
             fmt::format("{}\nBronze {}     Silver {}     Gold {}", course.idea,
                         clock_text(times.of(Medal::bronze)), clock_text(times.of(Medal::silver)),
                         clock_text(times.of(Medal::gold))),
             {"course", std::string{course.name}},
             best ? times.medal_for(*best) : std::nullopt});
    }
}

void Menu::add_recent_maps() {
    Row row{"Recent", {}};
    for (const std::filesystem::path& map : lab.profile.recent_maps()) {
        if (std::ssize(row.items) < columns && is_there(file_on_disk(map))) {
            row.items.push_back({map_name(map), "", one_line(map.string()), {"map", map.string()}});
        }
    }
    if (!row.items.empty()) {
        rows_.push_back(std::move(row));
    }
}

const Menu::Item& Menu::selected() const {
    return rows_[static_cast<std::size_t>(selection_.y)]
        .items[static_cast<std::size_t>(selection_.x)];
}

void Menu::select(Place place) {
    selection_.y = std::clamp(place.y, 0, static_cast<int>(rows_.size()) - 1);
    const Row& row = rows_[static_cast<std::size_t>(selection_.y)];
    selection_.x = std::clamp(place.x, 0, static_cast<int>(row.items.size()) - 1);
}

void Menu::activate() {
    lab.panes.menu_open = false;
    execute_statement(lab, selected().command);
}

void Menu::press(std::string_view key) {
    const auto bound = lab.config().bindings.find(key);
    const std::string command = bound == lab.config().bindings.end() ? "" : bound->second;
    // Whether it is one of these keys, or is bound to that command.
    const auto is = [&](std::string_view keys, std::string_view its_command) {
        return command == its_command || std::ranges::count(words_of(keys), key) > 0;
    };
    if (key.starts_with("mouse") || key.starts_with("mwheel")) {
        return;
    }
    if (is("escape pad_b", "menu")) {
        lab.panes.menu_open = false;
    } else if (is("enter kp_enter pad_a", "+jump")) {
        activate();
    } else if (is("", "panel") || is("", "console")) {
        lab.panes.menu_open = false;
        execute(lab, command);
    } else {
        const auto step = [](bool forward, bool back) { return forward ? 1 : (back ? -1 : 0); };
        select(selection_ +
               Place{step(is("rightarrow pad_right", "+moveright"),
                          is("leftarrow pad_left", "+moveleft")),
                     step(is("downarrow pad_down", "+back"), is("uparrow pad_up", "+forward"))});
    }
}

}  // namespace strafelab
