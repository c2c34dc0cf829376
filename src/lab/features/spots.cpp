#include "lab/features/spots.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

namespace strafelab {
namespace {

void do_save_spot(Lab& lab, const Words& words) {
    lab.feature<Spots>().add(joined(words, 1));
    lab.notices.tell(fmt::format("Spot {} saved", lab.feature<Spots>().current_name()));
}

void do_load_spot(Lab& lab, const Words& words) {
    lab.feature<Spots>().restore(joined(words, 1));
}

void do_earlier_spot(Lab& lab, const Words& /*words*/) {
    lab.feature<Spots>().restore(lab.feature<Spots>().earlier_name());
    lab.notices.tell("Spot " + lab.feature<Spots>().current_name());
}

}  // namespace

std::vector<ConsoleCommand> Spots::commands() {
    return {
        {"savespot", "[NAME]", "Save this spot, with velocity and all other state.", do_save_spot},
        {"loadspot", "[NAME]", "Go back to a spot, or to the one last used.", do_load_spot},
        {"prevspot", "", "Go back to the spot before that.", do_earlier_spot},
    };
}

void Spots::add(std::string name) {
    constexpr std::size_t longest_name = 24;
    const Session& session = lab.session;
    const glm::vec2 facing = session.is_live()
                                 ? glm::vec2{session.controls.pitch(), session.controls.yaw()}
                                 : session.game().angles(1.0F);
    SavedSpot spot{std::move(name), session.game(), facing.x, facing.y};
    if (!session.is_live() && session.timeline()->is_recorded_path()) {
        spot.game.unstick(session.tuning().settings);
    }
    if (spot.name.size() > longest_name) {
        throw Error(fmt::format("a spot's name is up to {} characters", longest_name));
    }
    spot.name = lowered(one_line(spot.name));
    const auto is_taken = [this](const std::string& wanted) {
        return std::ranges::count(all_, wanted, &SavedSpot::name) > 0;
    };
    while (spot.name.empty()) {
        const std::string number = std::to_string(++last_number_);
        spot.name = is_taken(number) ? "" : number;
    }
    std::erase_if(all_, [&spot](const SavedSpot& old) { return old.name == spot.name; });
    if (all_.size() == most) {
        const auto oldest = std::ranges::find_if(
            all_, [](const SavedSpot& old) { return parse_number<double>(old.name).has_value(); });
        if (oldest == all_.end()) {
            throw Error(fmt::format("{} spots have names already; save over one of them", most));
        }
        all_.erase(oldest);
    }
    current_ = spot.name;
    all_.push_back(std::move(spot));
}

void Spots::restore(std::string_view name) {
    if (all_.empty()) {
        throw Error("no spot has been saved on this map");
    }
    const auto found =
        std::ranges::find(all_, name.empty() ? current_ : lowered(name), &SavedSpot::name);
    if (found == all_.end()) {
        throw Error("no spot is called " + in_quotes(name));
    }
    current_ = found->name;
    lab.session.restore(found->game, found->pitch, found->yaw);
}

std::string Spots::earlier_name() const {
    if (all_.empty()) {
        return {};
    }
    const auto current = std::ranges::find(all_, current_, &SavedSpot::name);
    return std::prev(current == all_.begin() ? all_.end() : current)->name;
}

void Spots::on_reset(const Reset& reset) {
    if (reset.cause == Reset::Cause::map_opened) {
        all_.clear();
        current_.clear();
        last_number_ = 0;
    } else if (reset.cause == Reset::Cause::map_reloaded) {
        for (SavedSpot& spot : all_) {
            spot.game.carry_to(lab.session.map().shared_level(), lab.session.tuning().settings);
        }
    }
}

}  // namespace strafelab
