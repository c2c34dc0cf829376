#include "lab/features/demos.hpp"

#include "base/text.hpp"
#include "lab/features/drops.hpp"
#include "lab/features/racing.hpp"
#include "run/demos/path.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace strafelab {
namespace {

/// From 0, for a number that the user counts from 1.
std::size_t index_in(const Words& words, std::size_t count) {
    const double number = words.size() == 2 ? parse_number<double>(words[1]).value_or(0.0) : 0.0;
    if (number < 1.0 || number > static_cast<double>(count) || number != std::floor(number)) {
        throw Error(fmt::format("{}: expected a number from 1 to {}", words[0], count));
    }
    return static_cast<std::size_t>(number) - 1;
}

const Demo& demo_in(const Lab& lab) {
    if (lab.feature<Demos>().watched() == nullptr) {
        throw Error("no demo is being watched");
    }
    return *lab.feature<Demos>().watched();
}

void do_part(Lab& lab, const Words& words) {
    const std::vector<DemoPart>& parts = demo_in(lab).parts;
    if (words.size() > 1) {
        lab.feature<Demos>().choose(index_in(words, parts.size()));
        return;
    }
    for (std::size_t index = 0; index < parts.size(); ++index) {
        lab.notices.reply(fmt::format("{}: {}", index + 1, part_title(parts[index])));
    }
}

void do_highlight(Lab& lab, const Words& words) {
    constexpr double lead_in = 1.0;
    const std::vector<Highlight>& all = lab.feature<Demos>().highlights();
    if (all.empty()) {
        throw Error("nothing that has highlights is being watched");
    }
    const double time = all[index_in(words, all.size())].time - lead_in;
    lab.session.seek(lab.session.timeline()->track().between(0.0, time).size());
    lab.session.clock.set_paused(false);
}

void do_race_demo(Lab& lab, const Words& /*words*/) {
    std::ignore = demo_in(lab);
    lab.feature<Demos>().race_from_here();
}

}  // namespace

bool is_map_of(const DemoPart& part, const std::optional<std::filesystem::path>& map) {
    return map && lowered(unpacked_name(*map).stem().string()) == lowered(part.map);
}

std::vector<ConsoleCommand> Demos::commands() {
    return {
        {"part", "[NUMBER]", "List a demo's players and levels, or watch one of them.", do_part},
        {"highlight", "NUMBER", "Go to one of the fastest stretches or best jumps of a replay.",
         do_highlight},
        {"racedemo", "", "Take over a demo, with its player as a ghost.", do_race_demo}};
}

OpenMap Demos::map_for(const Demo& demo, const DemoPart& part) {
    Run named{.source = demo.source, .map = lab.session.map().file()};
    if (!is_map_of(part, named.map)) {
        named.map = find_map_for_demo(demo.source, part.map).value_or(part.map + ".bsp");
    }
    return lab.feature<Drops>().map_for(named);
}

void Demos::show(const std::shared_ptr<const Demo>& demo, std::size_t part, const OpenMap& map) {
    lab.watch(timeline_of(*demo, demo->parts[part], map.shared_level()), map);
    demo_ = demo;
    part_ = part;
}

void Demos::watch(Demo demo, std::size_t part, const OpenMap* map) {
    const auto kept = std::make_shared<const Demo>(std::move(demo));
    show(kept, part, map != nullptr ? *map : map_for(*kept, kept->parts[part]));
    lab.notices.complain(kept->warnings);
    if (kept->parts.size() > 1) {
        lab.notices.tell(fmt::format("This is {}. The bar below lists all {} players and levels.",
                                     part_title(kept->parts[part]), kept->parts.size()));
    }
}

void Demos::choose(std::size_t part) {
    const std::shared_ptr<const Demo> demo = demo_;
    const DemoPart& wanted = demo->parts[part];
    if (wanted.level != demo->parts[part_].level) {
        show(demo, part, map_for(*demo, wanted));
        return;
    }
    // Another player of the same game is shown from the same moment.
    const double now = demo->parts[part_].frames[0].time + lab.session.timeline()->time();
    show(demo, part, OpenMap{lab.session.map()});
    lab.session.seek(
        lab.session.timeline()->track().between(0.0, now - wanted.frames[0].time).size());
}

void Demos::race_from_here() {
    lab.feature<Racing>().race(
        timeline_of(*demo_, demo_->parts[part_], lab.session.map().shared_level()));
    lab.session.take_over();
}

void Demos::race(const Demo& demo, std::size_t part) {
    Timeline ghost = timeline_of(demo, demo.parts[part], lab.session.map().shared_level());
    if (lab.session.is_live()) {
        lab.session.put_player_at(demo.parts[part].frames[0].origin);
        lab.session.controls.face(0.0F, demo.parts[part].frames[0].yaw);
    }
    lab.feature<Racing>().race(std::move(ghost));
    lab.notices.complain(demo.warnings);
}

void Demos::on_reset(const Reset& reset) {
    if (reset.cause == Reset::Cause::watch || lab.session.is_live()) {
        demo_.reset();
        highlights_ = lab.session.is_live() ? std::vector<Highlight>{}
                                            : highlights_of(lab.session.timeline()->track());
    }
}

}  // namespace strafelab
