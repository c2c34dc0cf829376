#include "lab/lab.hpp"

#include "lab/session/map_choice.hpp"

#include <algorithm>
#include <exception>
#include <utility>

namespace strafelab {

Lab::Lab(Profile its_profile, const Config& stored, Config launched, OpenMap map, Notices so_far,
         const FeatureList& list)
    : profile(std::move(its_profile)), notices(std::move(so_far)),
      tuner(stored.tuning, std::move(launched), profile, notices),
      session(std::move(map), tuner, notices), commands(list.commands),
      autosave_(stored, tuner, profile, notices), mesh_scale_(config().preferences.mesh_scale) {
    for (const auto make : list.factories) {
        session.add_listener(*features_.emplace_back(make(*this)));
    }
}

std::vector<GameEvents> Lab::advance(double seconds) {
    constexpr double save_interval = 2.0;
    const double clamped = std::min(seconds, TickClock::longest_frame);
    notices.age_by(clamped);
    tuner.end_step();
    rescale_map(seconds);
    std::vector<GameEvents> events = session.advance(seconds);
    for (const std::unique_ptr<Feature>& one : features_) {
        notices.attempt([&] { one->on_frame(clamped); });
    }
    since_save_ += seconds;
    if (since_save_ > save_interval) {
        since_save_ = 0.0;
        notices.attempt_quietly([this] { save(); });
    }
    return events;
}

void Lab::save() {
    tuner.end_step();
    // One that fails does not keep the others from being saved.
    std::exception_ptr first_error;
    const auto attempt = [&](auto& saver) {
        try {
            saver.save();
        } catch (const Error& error) {
            if (first_error) {
                notices.complain_once(error.what());
            } else {
                first_error = std::current_exception();
            }
        }
    };
    attempt(autosave_);
    for (const std::unique_ptr<Feature>& one : features_) {
        attempt(*one);
    }
    if (first_error) {
        std::rethrow_exception(first_error);
    }
}

void Lab::go_to_next() {
    if (std::ranges::none_of(features_, [](const auto& one) { return one->go_to_next(); })) {
        session.perform(Action::next_spawn);
    }
}

void Lab::open_map(const std::optional<std::filesystem::path>& file) {
    try {
        session.open(
            OpenMap{file, config().preferences.mesh_scale, {}, session.map().dropped_files()});
    } catch (const SeveralMaps&) {
        offer_maps(maps_in(file_on_disk(file.value_or(""))));
        return;
    }
    panes.map_list.clear();
    panes.menu_open = false;
    session.map().report_problems(notices);
    remember_map();
}

void Lab::offer_maps(std::vector<std::filesystem::path> maps) {
    panes = {.map_list = std::move(maps)};
    session.controls.release_all();
}

void Lab::remember_map() {
    if (!session.map().is_built_in()) {
        notices.attempt([this] { profile.remember_map(session.map().file().value_or("")); });
    }
}

/// Opens a mesh again at a new `lab_mesh_scale`, once the slider has come to rest.
void Lab::rescale_map(double seconds) {
    constexpr double settle_time = 0.3;
    const float scale = config().preferences.mesh_scale;
    if (std::exchange(mesh_scale_, scale) != scale) {
        since_mesh_scale_changed_ = 0.0;
    } else if (since_mesh_scale_changed_ &&
               (*since_mesh_scale_changed_ += seconds) >= settle_time) {
        since_mesh_scale_changed_.reset();
        if (session.map().level().mesh_scale.value_or(scale) != scale) {
            notices.attempt([this] { open_map(std::optional{session.map().file()}); });
        }
    }
}

void Lab::watch(Run run, OpenMap map) {
    Timeline timeline{std::move(run), map.shared_level()};
    watch(std::move(timeline), std::move(map));
}

void Lab::watch(Timeline timeline, OpenMap map) {
    session.watch(std::move(timeline), std::move(map));
    session.clock.set_paused(false);
    panes.map_list.clear();
    panes.menu_open = false;
}

void Lab::borrow(const Tuning& tuning, std::optional<float> fov) {
    session.take_over();
    tuner.borrow(tuning, fov);
}

}  // namespace strafelab
