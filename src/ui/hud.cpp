#include "ui/hud.hpp"

#include "base/maths.hpp"
#include "base/text.hpp"
#include "config/offers.hpp"
#include "render/level_mesh.hpp"
#include "ui/picture_maker.hpp"
#include "ui/shortcuts.hpp"

#include <fmt/core.h>

namespace strafelab {
namespace {

void draw_crosshair(const Canvas& canvas) {
    const glm::vec2 middle = glm::round(vec(ImGui::GetIO().DisplaySize) / 2.0F);
    if (middle.x < canvas.low.x) {
        return;
    }
    for (const auto& [colour, extra] :
         {std::pair{faded(ink::card, 0.6F), 1.0F}, {ink::text, 0.0F}}) {
        const float scale = canvas.theme.scale;
        canvas.list.AddCircleFilled(im(middle), (1.5F + extra) * scale, colour, 12);
        canvas.list.AddCircle(im(middle), 8.0F * scale, colour, 32, (1.2F + 2.0F * extra) * scale);
    }
}

void draw_speed(const Player& player, const Settings& settings, const Canvas& canvas) {
    const Theme& theme = canvas.theme;
    const float speed = horizontal_length(player.velocity);
    const float running = std::max(settings.ground.max_speed, 1.0F);
    const Colour colour = speed_colour(speed, running);
    const glm::vec2 corner = canvas.at({0.5F, 1.0F}, -84, -84);
    canvas.card(corner, theme.px(168, 68));
    draw_text(canvas.list, theme.large, corner + theme.px(speed < 9999.5F ? 108 : 84, 27),
              {speed < 9999.5F ? 1.0F : 0.5F, 0.5F}, ink::text, fmt::format("{:.0f}", speed));
    draw_text(canvas.list, theme.small, corner + theme.px(113, 35), {0, 0.5F}, ink::dim,
              speed < 9999.5F ? "units/s" : "");

    // The bar is full at three times running speed, which the notch marks.
    const glm::vec2 bar = corner + theme.px(14, 53);
    const glm::vec2 length = theme.px(140, 5);
    canvas.list.AddRectFilled(im(bar), im(bar + length), ink::faint, theme.px(2));
    if (speed >= 1.0F) {
        canvas.list.AddRectFilled(
            im(bar), im(bar + length * glm::vec2{std::min(speed / running / 3.0F, 1.0F), 1.0F}),
            IM_COL32(colour.r, colour.g, colour.b, 255), theme.px(2));
    }
    canvas.list.AddRectFilled(im(bar + theme.px(46, -2)), im(bar + theme.px(48, 7)), ink::dim);
}

void draw_status(const Lab& lab, const Canvas& canvas) {
    glm::vec2 place = canvas.at({0, 0}, 12, 12);
    const auto add = [&](bool shown, const std::string& text, ImU32 colour) {
        place.x += shown ? canvas.tag(place, {0, 0}, text, colour).x + canvas.theme.px(6) : 0.0F;
    };
    const Tuner& tuner = lab.tuner();
    if (!lab.panes().panel_open) {
        const bool comparing = tuner.plays_b() || lab.racing().has_twin();
        add(true,
            (comparing ? (tuner.plays_b() ? "B:  " : "A:  ") : "") + tuner.title_of(lab.tuning()),
            ink::text);
    }
    add(lab.recorder().is_recording(), "Recording", ink::bad);
    add(lab.game().state().noclip, "Noclip", ink::accent);
    add(lab.clock().is_paused(), "Paused", ink::accent);
    const Level& level = lab.game().level();
    for (std::size_t i = 0; i < level.keys.size(); ++i) {
        const KeySet key = KeySet{1} << i;
        const Colour colour = key_colour(level, key);
        add((lab.game().state().keys & key) != 0, level.keys[i],
            IM_COL32(colour.r, colour.g, colour.b, 255));
    }
}

void draw_course(const Playthrough& game, std::optional<double> best, const Bindings& bindings,
                 const Canvas& canvas) {
    const Course& course = game.state().course;
    if (course.phase == Course::Phase::idle) {
        return;
    }
    const Theme& theme = canvas.theme;
    const int checkpoints = game.level().race.checkpoints;
    std::string line = fmt::format("checkpoint {} of {}", course.checkpoint, checkpoints);
    if (course.phase == Course::Phase::ready) {
        line = game.level().race.start == Race::Start::on_first_move ? "starts as you move"
                                                                     : "starts as you leave";
    } else if (course.phase == Course::Phase::running && checkpoints == 0 && course.splits > 0) {
        line = fmt::format("checkpoint {}", course.splits);
    } else if (course.phase != Course::Phase::running || checkpoints == 0) {
        line = key_for(bindings, "restart") + " goes again";
    }
    const glm::vec2 corner = canvas.at({0.5F, 0.0F}, -110, 12);
    canvas.card(corner, theme.px(220, 70));
    // Anchored at the point, so that the digits do not jostle.
    const std::string time = clock_text(course.time);
    const ImU32 colour = course.phase == Course::Phase::finished ? ink::good : ink::text;
    draw_text(canvas.list, theme.large, corner + theme.px(110, 26), {1, 0.5F}, colour,
              time.substr(0, time.size() - 3));
    draw_text(canvas.list, theme.large, corner + theme.px(110, 26), {0, 0.5F}, colour,
              time.substr(time.size() - 3));
    draw_text(canvas.list, theme.small, corner + theme.px(110, 56), {0.5F, 0.5F}, ink::dim,
              line + (best ? "     best " + clock_text(*best) : ""));
}

void draw_hint(const Level& level, const Bindings& bindings, const Canvas& canvas, float opacity) {
    const Theme& theme = canvas.theme;
    const std::string walk = key_for(bindings, "+forward") + key_for(bindings, "+moveleft") +
                             key_for(bindings, "+back") + key_for(bindings, "+moveright");
    const std::array<std::pair<std::string, std::string_view>, 7> rows{
        {{key_for(bindings, "panel"), "tune the movement"},
         {key_for(bindings, "restart"), "timed course"},
         {key_for(bindings, "respawn"), "respawn"},
         {key_for(bindings, "+attack"), "fire"},
         {key_for(bindings, "+crouch"), "crouch"},
         {key_for(bindings, "+jump"), "jump"},
         {walk, "move"}}};
    const bool has_course = level.race.start != Race::Start::never;
    const float count = has_course ? 7.0F : 6.0F;
    const float lift = canvas.high.x - canvas.low.x < theme.px(640) ? 80.0F : 0.0F;
    canvas.card(canvas.at({0, 1}, 12, -50 - lift), theme.px(204, 34),
                faded(ink::card, 1.0F - opacity));
    canvas.card(canvas.at({0, 1}, 12, -25 - 25 * count - lift), theme.px(204, 9 + 25 * count),
                faded(ink::card, opacity));
    glm::vec2 place = canvas.at({0, 1}, 19, -43 - lift);
    for (const auto& row : rows) {
        const float shown = &row == &rows.front() ? 1.0F : opacity;
        if (has_course || &row != &rows[1]) {
            canvas.keycap(place, theme.px(52, 20), row.first, false, shown);
            draw_text(canvas.list, theme.body, place + theme.px(60, 10), {0, 0.5F},
                      faded(ink::text, shown), row.second);
            place.y -= theme.px(25);
        }
    }
}

OfferState state_of(const Sign& sign, const Tuning& tuning) {
    try {
        return {.taken = with_offer(tuning, sign) == tuning};
    } catch (const Error& error) {
        return {.fault = error.what()};
    }
}

void draw_offer(const Sign& sign, const OfferState& offer, const Bindings& bindings,
                const Canvas& canvas) {
    const std::string text = offer.fault.empty()
                                 ? fmt::format("Press {} to {} {}", key_for(bindings, "use"),
                                               offer.taken ? "undo" : "set", one_line(sign.offer))
                                 : "This sign's offer is faulty: " + offer.fault;
    canvas.tag(canvas.at({0.5F, 1.0F}, 0, -92), {0.5F, 1.0F}, text, ink::accent);
}

void draw_announcement(const Notice& announcement, const Canvas& canvas) {
    // Long enough to read it.
    const auto left = static_cast<float>(
        2.5 + 0.03 * static_cast<double>(announcement.text.size()) - announcement.age);
    if (!announcement.text.empty() && left > 0.0F) {
        canvas.tag(canvas.at({0.5F, 0.5F}, 0, -40), {0.5F, 1.0F}, announcement.text, ink::accent,
                   left * 2.0F);
    }
}

void draw_news(const Lab& lab, const Canvas& canvas) {
    constexpr int most_shown = 4;
    const bool clock_shown = lab.game().state().course.phase != Course::Phase::idle;
    glm::vec2 place = canvas.at({0.5F, 0.0F}, 0, clock_shown ? 90 : 52);
    const auto show = [&](const std::string& text, ImU32 colour, float opacity) {
        place.y += canvas.tag(place, {0.5F, 0.0F}, text, colour, opacity).y + canvas.theme.px(4);
    };
    if (!lab.map().error().empty()) {
        show(lab.map().error() + "\nThe last good version is still running.", ink::bad, 1.0F);
    }
    int shown = 0;
    for (auto notice = lab.notices().all().rbegin();
         notice != lab.notices().all().rend() && shown < most_shown && !lab.panes().console_open;
         ++notice) {
        const bool problem = notice->kind == Notice::Kind::problem;
        const auto left = static_cast<float>((problem ? 9.0 : 4.0) - notice->age);
        if (notice->kind != Notice::Kind::reply && left > 0.0F) {
            show(notice->text, problem ? ink::bad : ink::text, left * 2.0F);
            ++shown;
        }
    }
}

}  // namespace

void Hud::draw(const Lab& lab, const Canvas& canvas, float seconds) {
    constexpr float hint_seconds = 10.0F;
    const Preferences::Overlays& show = lab.config().preferences.show;
    const Bindings& bindings = lab.config().bindings;
    const Command& command = lab.game().last_input().command;
    const bool playing = lab.replay() == nullptr;
    seconds_moving_ += playing && (command.forward != 0.0F || command.side != 0.0F ||
                                   seconds_moving_ > hint_seconds)
                           ? seconds
                           : 0.0F;
    if (show.crosshair) {
        draw_crosshair(canvas);
    }
    if (show.speed) {
        draw_speed(lab.game().player(), lab.tuning().settings, canvas);
    }
    if (playing && !lab.panes().panel_open) {
        draw_hint(lab.game().level(), bindings, canvas,
                  std::clamp(hint_seconds + 1.0F - seconds_moving_, 0.0F, 1.0F));
    }
    if (const Sign* sign = playing ? lab.game().sign_at_hand() : nullptr) {
        const OfferState& offer =
            offer_.of({sign->offer, lab.tuning()}, [&] { return state_of(*sign, lab.tuning()); });
        draw_offer(*sign, offer, bindings, canvas);
    }
    draw_status(lab, canvas);
    draw_course(lab.game(), lab.racing().best_time(), bindings, canvas);
    draw_announcement(lab.notices().announcement(), canvas);
    draw_news(lab, canvas);
}

}  // namespace strafelab
