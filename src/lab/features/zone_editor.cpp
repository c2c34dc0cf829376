#include "lab/features/zone_editor.hpp"

#include "files/saving.hpp"
#include "lab/features/courses.hpp"
#include "run/zone_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace strafelab {
namespace {

/// Only the main course can have checkpoints that must be passed.
std::string zone_type(ZoneEditor::Kind kind, int track) {
    if (kind == ZoneEditor::Kind::checkpoint) {
        return track == 0 ? std::string{required_stage} : "stage";
    }
    return kind == ZoneEditor::Kind::start ? "start" : "end";
}

void do_mark(Lab& lab, const Words& words) {
    auto& editor = lab.feature<ZoneEditor>();
    const std::string word = lowered(joined(words, 1));
    if (lab.feature<Courses>().current() != nullptr || lab.session.map().file() == school_name) {
        throw Error("zones cannot be marked in the school or on a built-in course");
    }
    const auto kind = std::ranges::find(ZoneEditor::kind_names, word);
    if (word == "undo") {
        editor.undo();
    } else if (word == "clear") {
        editor.clear();
    } else if (kind != ZoneEditor::kind_names.end()) {
        editor.begin(static_cast<ZoneEditor::Kind>(kind - ZoneEditor::kind_names.begin()));
    } else if (!word.empty()) {
        throw Error("mark: expected start, checkpoint, finish, undo or clear, found " +
                    in_quotes(word));
    } else if (const std::optional<Hit> aimed = aimed_surface(lab.session)) {
        editor.add_corner(glm::round(aimed->end));
    } else {
        throw Error("aim at a surface to put a corner of the zone there");
    }
}

void do_export_zones(Lab& lab, const Words& words) {
    const OpenMap& map = lab.session.map();
    if (map.level().zones.empty()) {
        throw Error("there are no zones to export; 'mark' adds them");
    }
    const std::filesystem::path beside_map =
        file_on_disk(map.is_built_in() ? "" : map.level().source).parent_path() /
        zone_file_name(map.level().source);
    const std::filesystem::path file =
        words.size() > 1 ? std::filesystem::path{joined(words, 1)} : beside_map;
    const std::string text = zone_file_text(map.level().zones);
    if (lab.host.download) {
        lab.host.download(file.filename().string(), text);
        return;
    }
    require_writable(file, ".json");
    const auto kept = save_file(file, text);
    lab.notices.tell("Exported the zones to " + std::filesystem::absolute(file).string() +
                     kept_note(kept));
}

}  // namespace

Box zone_between(glm::vec3 a, glm::vec3 b) {
    constexpr float least_width = 32.0F;
    constexpr float least_height = 128.0F;
    Box box{glm::min(a, b), glm::max(a, b)};
    box = grown(box, horizontal(glm::max(least_width - extent(box), 0.0F)) / 2.0F);
    box.max.z = std::max(box.max.z, box.min.z + least_height);
    return box;
}

std::vector<ConsoleCommand> ZoneEditor::commands() {
    return {
        {"mark", "[start|checkpoint|finish|undo|clear]",
         "Put a corner of a zone where you aim, or choose which zone to mark.", do_mark},
        {"exportzones", "[FILE]",
         "Write the map's zones as a zone file, by default beside the map.", do_export_zones},
    };
}

std::filesystem::path ZoneEditor::file() const {
    const OpenMap& map = lab.session.map();
    return lab.profile.zone_file(map.file().value_or(built_in_name("demo")), map.level().hash);
}

void ZoneEditor::begin(Kind kind) {
    kind_ = kind;
    first_corner_.reset();
}

ZoneEditor::Kind ZoneEditor::next_kind() const {
    const int track = lab.session.game().state().course.track;
    const auto has = [&](std::string_view type) {
        return std::ranges::any_of(lab.session.map().level().zones, [&](const TimerZone& zone) {
            return zone.type == type && zone.track == track;
        });
    };
    return !has("start") ? Kind::start : (has("end") ? Kind::checkpoint : Kind::finish);
}

void ZoneEditor::add_corner(glm::vec3 corner) {
    const Kind kind = kind_.value_or(next_kind());
    const std::optional<glm::vec3> first = std::exchange(first_corner_, std::nullopt);
    kind_.reset();
    if (first) {
        add_zone(kind, zone_between(*first, corner));
    } else {
        kind_ = kind;
        first_corner_ = corner;
    }
}

void ZoneEditor::add_zone(Kind kind, const Box& box) {
    const int track = lab.session.game().state().course.track;
    TimerZone added{zone_type(kind, track), track, box.min, box.max};
    const auto is_alike = [&added](const TimerZone& zone) {
        return zone.type == added.type && zone.track == added.track;
    };
    TimerZones zones = lab.session.map().level().zones;
    if (kind == Kind::checkpoint) {
        added.data = 1;
        for (const TimerZone& zone : zones) {
            added.data = is_alike(zone) ? std::max(added.data, zone.data + 1) : added.data;
        }
    } else {
        std::erase_if(zones, is_alike);
    }
    zones.push_back(added);
    change_to(zones);
    lab.notices.tell(
        kind == Kind::checkpoint
            ? fmt::format("Marked checkpoint {}", added.data)
            : fmt::format("Marked the {}", kind_names[static_cast<std::size_t>(kind)]));
}

void ZoneEditor::change_to(const std::optional<TimerZones>& zones) {
    const OpenMap& map = lab.session.map();
    const std::optional<TimerZones> before =
        map.has_given_zones() ? std::optional{map.level().zones} : std::nullopt;
    use(zones);
    earlier_.push_back(before);
}

bool ZoneEditor::has_saved_other_zones() const {
    return is_there(file()) && read_text_file(file(), zone_file_limit_mib) !=
                                   zone_file_text(lab.session.map().level().zones);
}

void ZoneEditor::use(const std::optional<TimerZones>& zones) {
    const std::filesystem::path own = file();
    const std::string text = zones ? zone_file_text(*zones) : "";
    const std::optional<TimerZones> checked =
        zones ? std::optional{parse_zones(text, "the marked zones")} : std::nullopt;
    // What undo cannot bring back is kept as a backup.
    const bool saved_others = has_saved_other_zones();
    if (saved_others || (is_there(own) && (!zones || earlier_.empty()))) {
        const std::filesystem::path backup = unused_name(own, backup_suffix);
        move_file(own, backup);
        if (saved_others) {
            lab.notices.tell("The zones that you had marked are kept in " + backup.string());
        }
    }
    if (zones) {
        make_folder_for(own);
        write_file(own, text);
    }
    lab.session.set_zones(checked);
}

void ZoneEditor::undo() {
    first_corner_.reset();
    if (std::exchange(kind_, std::nullopt)) {
        return;
    }
    if (!earlier_.empty()) {
        use(earlier_.back());
        earlier_.pop_back();
    } else if (is_there(file()) && !has_saved_other_zones()) {
        // These were marked before the map was opened. The newest is the last.
        TimerZones zones = lab.session.map().level().zones;
        zones.resize(std::max<std::size_t>(zones.size(), 1) - 1);
        use(zones.empty() ? std::nullopt : std::optional{zones});
    } else {
        throw Error("there is no marked zone to take back");
    }
    lab.notices.tell("Took back the last change of zones");
}

void ZoneEditor::clear() {
    change_to(std::nullopt);
    lab.notices.tell("The map has its own zones again");
}

void ZoneEditor::on_reset(const Reset& reset) {
    if (reset.cause == Reset::Cause::map_opened) {
        kind_.reset();
        first_corner_.reset();
        earlier_.clear();
        is_new_map_ = true;
    }
}

void ZoneEditor::on_frame(double /*seconds*/) {
    if (!lab.session.is_live() || !std::exchange(is_new_map_, false) || !is_there(file())) {
        return;
    }
    const TimerZones zones =
        parse_zones(read_text_file(file(), zone_file_limit_mib), file().string());
    if (zones.empty() || zones == lab.session.map().level().zones) {
        return;
    }
    if (lab.session.map().has_given_zones()) {
        lab.notices.tell("These are the run's zones. Open the map again to get those you marked.");
    } else {
        lab.session.set_zones(zones);
        lab.notices.tell("The clock uses the zones that you marked. 'mark clear' removes them.");
    }
}

}  // namespace strafelab
