#include "ui/hud.hpp"

#include "base/maths.hpp"
#include "base/text.hpp"
#include "config/tuning.hpp"
#include "game/harm.hpp"
#include "lab/features/courses.hpp"
#include "lab/features/map_presets.hpp"
#include "lab/features/racing.hpp"
#include "lab/features/recorder.hpp"
#include "lab/features/school.hpp"
#include "lab/features/stations.hpp"
#include "render/lab_style.hpp"
#include "ui/frame_builder.hpp"
#include "ui/overlays.hpp"
#include "ui/shortcuts.hpp"

#include <fmt/format.h>

namespace strafelab {
namespace {

void draw_crosshair(const Canvas& canvas) {
    const glm::vec2 middle = glm::round(vec(ImGui::GetIO().DisplaySize) / 2.0F);
    if (!canvas.layout.take({middle - canvas.theme.px(10, 10), 2.0F * canvas.theme.px(10, 10)})) {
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
    const auto rect = canvas.layout.place(canvas.at({0.5F, 1.0F}), theme.px(168, 68));
    if (!rect) {
        return;
    }
    const glm::vec2 corner = rect->corner;
    canvas.card(*rect);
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

void draw_health(const Health& health, const Canvas& canvas) {
    const Theme& theme = canvas.theme;
    const float left = std::max(0.0F, full_health - health.lost);
    const auto rect = canvas.layout.place(canvas.at({0.5F, 1.0F}, 0, -72), theme.px(168, 22));
    if (!rect) {
        return;
    }
    canvas.card(*rect);
    draw_text(canvas.list, theme.small, rect->corner + theme.px(34, 11), {1, 0.5F}, ink::text,
              fmt::format("{:.0f}", std::ceil(left)));
    const glm::vec2 bar = rect->corner + theme.px(42, 8);
    canvas.list.AddRectFilled(im(bar), im(bar + theme.px(112, 6)), ink::faint, theme.px(2));
    canvas.list.AddRectFilled(im(bar), im(bar + theme.px(112.0F * left / full_health, 6)), ink::bad,
                              theme.px(2));
}

/// The map's weapons with their rounds, and the power-ups with their seconds.
void draw_inventory(const Lab& lab, const Canvas& canvas) {
    constexpr std::array<std::string_view, weapon_count> names{"", "Rockets", "Grenades", "Plasma"};
    const GameState& state = lab.session.game().state();
    const Inventory& inventory = state.inventory;
    WantedPlace wanted_place = canvas.at({1, 1});
    const auto add = [&](const std::string& text, ImU32 colour) {
        if (const auto rect = canvas.tag(wanted_place, text, colour)) {
            wanted_place.point = rect->at({1, 0});
        }
    };
    const bool has_choice = std::ranges::count(inventory.owned, true) > 1;
    for (std::size_t slot = 1; slot < weapon_count; ++slot) {
        if (const int rounds = inventory.rounds[slot]; inventory.owned[slot]) {
            const std::string key =
                key_for(lab.config().bindings, fmt::format("weapon {}", weapon_numbers[slot]));
            add(fmt::format("{}{}  {}", has_choice ? key + ":  " : "", names[slot],
                            rounds == Inventory::endless ? "no limit" : std::to_string(rounds)),
                static_cast<std::size_t>(inventory.wanted) == slot ? ink::accent : ink::dim);
        }
    }
    for (const auto& [name, until] : {std::pair{"Quad", inventory.quad_until},
                                      {"Haste", inventory.haste_until},
                                      {"Flight", inventory.flight_until},
                                      {"Suit", state.health.suit_until}}) {
        if (state.time < until) {
            add(fmt::format("{}  {:.0f} s", name, std::ceil(until - state.time)), ink::cool);
        }
    }
    if (inventory.long_jump) {
        add("Long jump", ink::cool);
    }
}

void draw_status(const Lab& lab, const Canvas& canvas) {
    WantedPlace wanted_place = canvas.at({0, 0});
    const auto add = [&](bool shown, const std::string& text, ImU32 colour) {
        if (const auto rect = shown ? canvas.tag(wanted_place, text, colour) : std::nullopt) {
            wanted_place.point = rect->at({1, 0});
        }
    };
    const Tuner& tuner = lab.tuner;
    if (!lab.panes.panel_open) {
        const bool comparing = tuner.plays_b() || lab.feature<Racing>().has_twin();
        add(true,
            (comparing ? (tuner.plays_b() ? "B:  " : "A:  ") : "") +
                (lab.feature<Courses>().has_own_tuning() ? "this course's tuning"
                                                         : tuner.title_of(lab.session.tuning())),
            ink::text);
    }
    add(lab.feature<Recorder>().is_recording(), "Recording", ink::bad);
    add(lab.session.game().state().noclip, "Noclip", ink::accent);
    add(lab.session.clock.is_paused(),
        with_keys("Paused. Press [pause] to go on", lab.config().bindings), ink::accent);
    if (const float speed = lab.session.clock.live_speed(); speed < 1.0F && lab.session.is_live()) {
        add(true,
            fmt::format("Slowed to 1/{:g}, so {} do not count. Press {} to speed up", 1.0F / speed,
                        lesson_of(lab.session.game()) ? "tries" : "laps",
                        key_for(lab.config().bindings, "faster")),
            ink::accent);
    }
    add(lab.session.camera.mode() == ReplayCamera::Mode::free,
        with_keys("Free camera. Press [camera] to leave it", lab.config().bindings), ink::accent);
    const Level& level = lab.session.game().level();
    for (std::size_t i = 0; i < level.keys.size(); ++i) {
        const KeySet key = KeySet{1} << i;
        const Colour colour = key_colour(level, key);
        add((lab.session.game().state().keys & key) != 0, level.keys[i],
            IM_COL32(colour.r, colour.g, colour.b, 255));
    }
}

struct HintRow {
    std::string key;
    std::string_view does;
};

/// How many of the hint's rows stay once the others have faded.
constexpr std::size_t lasting_rows = 2;

/// From the bottom up. All other keys are named where they are used.
std::vector<HintRow> hint_rows(const Lab& lab) {
    const Bindings& bindings = lab.config().bindings;
    std::vector<HintRow> rows;
    const auto add = [&](std::string_view command, std::string_view does) {
        rows.push_back({key_for(bindings, command), does});
    };
    add("panel", "tune the movement");
    add("menu", "courses and school");
    if (lesson_of(lab.session.game())) {
        return rows;
    }
    if (lab.session.game().level().race.start != Race::Start::never) {
        add("restart", "start a timed lap");
    } else {
        add("respawn", "respawn");
    }
    add("+attack", "fire");
    add("+jump", "jump");
    rows.push_back({with_keys("[+forward][+moveleft][+back][+moveright]", bindings), "move"});
    return rows;
}

void draw_hint(const std::vector<HintRow>& rows, const Canvas& canvas, float opacity) {
    const Theme& theme = canvas.theme;
    const auto fading_rows = static_cast<float>(rows.size() - lasting_rows);
    const glm::vec2 least = theme.px(204, 9.0F + 25.0F * lasting_rows);
    const WantedPlace wanted_place = canvas.at({0, 1});
    auto rect = opacity > 0.0F
                    ? canvas.layout.place(wanted_place, least + theme.px(0, 25) * fading_rows)
                    : std::nullopt;
    if (!rect) {
        opacity = 0.0F;
        rect = canvas.layout.place(wanted_place, least);
    }
    if (!rect) {
        return;
    }
    canvas.card({rect->end() - least, least}, 1.0F - opacity);
    canvas.card(*rect, opacity);
    glm::vec2 place = rect->at({0, 1}) + theme.px(7, -27);
    for (const HintRow& row : rows) {
        const float shown = &row < rows.data() + lasting_rows ? 1.0F : opacity;
        canvas.keycap({place, theme.px(52, 20)}, row.key, false, shown);
        draw_text(canvas.list, theme.body, place + theme.px(60, 10), {0, 0.5F},
                  faded(ink::text, shown), row.does);
        place.y -= theme.px(25);
    }
}

OfferState state_of(const Sign& sign, const Tuning& tuning) {
    try {
        return {.taken = with_offer(tuning, sign) == tuning};
    } catch (const Error& error) {
        return {.fault = error.what()};
    }
}

void draw_offer(const Sign& sign, const OfferState& offer, bool is_lent, const Bindings& bindings,
                const Canvas& canvas) {
    const std::string use = key_for(bindings, "use");
    std::string text = fmt::format("Press {} to try {}", use, one_line(sign.offer));
    if (!offer.fault.empty()) {
        text = "This sign's offer is faulty: " + offer.fault;
    } else if (offer.taken) {
        text = fmt::format("You are playing with {}. Press {} to go back{}", one_line(sign.offer),
                           use, is_lent ? ", or " + key_for(bindings, "keep") + " to keep it" : "");
    }
    canvas.tag(canvas.at({0.5F, 1.0F}, 0, -74), text, ink::accent);
}

void draw_announcement(const Notice& announcement, const Canvas& canvas) {
    // Long enough to read it.
    const auto left = static_cast<float>(
        2.5 + 0.03 * static_cast<double>(announcement.text.size()) - announcement.age);
    if (!announcement.text.empty() && left > 0.0F) {
        canvas.tag({canvas.at({0.5F, 0.5F}, 0, -40).point, {0.5F, 1.0F}}, announcement.text,
                   ink::accent, left * 2.0F);
    }
}

struct NewsItem {
    std::string text;
    ImU32 colour = ink::text;
    float opacity = 1.0F;
};

/// The most pressing first.
std::vector<NewsItem> news_of(const Lab& lab) {
    constexpr std::size_t most_shown = 4;
    std::vector<NewsItem> news;
    if (!lab.session.map().error().empty()) {
        news.push_back({lab.notices.shown(lab.session.map().error()) +
                            "\nYou are still playing the last version that loaded.",
                        ink::bad});
    }
    for (auto notice = lab.notices.all().rbegin();
         notice != lab.notices.all().rend() && news.size() < most_shown && !lab.panes.console_open;
         ++notice) {
        const bool problem = notice->kind == Notice::Kind::problem;
        const auto left = static_cast<float>((problem ? 9.0 : 4.0) - notice->age);
        if (notice->kind != Notice::Kind::reply && left > 0.0F) {
            news.push_back({notice->text, problem ? ink::bad : ink::text, left * 2.0F});
        }
    }
    return news;
}

/// Each goes below the one before. Returns where the next would.
WantedPlace draw_news(std::span<const NewsItem> news, WantedPlace wanted_place,
                      const Canvas& canvas) {
    for (const NewsItem& item : news) {
        if (const auto rect = canvas.tag(wanted_place, item.text, item.colour, item.opacity)) {
            wanted_place.point = rect->at({0.5F, 1.0F});
        }
    }
    return wanted_place;
}

}  // namespace

void Hud::draw(const Lab& lab, const Canvas& canvas, float seconds) {
    constexpr float hint_seconds = 10.0F;
    const Preferences::Overlays& show = lab.config().preferences.show;
    const Bindings& bindings = lab.config().bindings;
    const Command& command = lab.session.game().last_input().command;
    const bool playing = lab.session.is_live();
    seconds_moving_ += playing && (command.forward != 0.0F || command.side != 0.0F ||
                                   seconds_moving_ > hint_seconds)
                           ? seconds
                           : 0.0F;
    const std::vector<NewsItem> news = news_of(lab);
    const std::span latest = std::span{news}.first(news.empty() ? 0 : 1);

    if (lab.panes.menu_open) {
        draw_news(news, canvas.at({0.5F, 0.0F}), canvas);
        return;
    }
    measuring_.draw_lines(lab, canvas);
    gate_marker_.draw(lab, canvas);

    // The most important first, since a small window may have no room for the last.
    if (lab.feature<Racing>().last_lap()) {
        draw_finish(lab, canvas);
    } else {
        draw_clock(lab, canvas);
    }
    if (show.crosshair && lab.session.camera.mode() == ReplayCamera::Mode::eyes) {
        draw_crosshair(canvas);
    }
    if (show.speed) {
        draw_speed(lab.session.game().player(), lab.session.tuning().settings, canvas);
    }
    if (const Health& health = lab.session.game().state().health; health.lost > 0.0F) {
        draw_health(health, canvas);
    }
    draw_inventory(lab, canvas);
    draw_lesson(lab, canvas);
    draw_medals(lab, canvas);
    draw_status(lab, canvas);
    const WantedPlace older = draw_news(latest, canvas.at({0.5F, 0.0F}, 0, 76), canvas);
    draw_announcement(lab.notices.announcement(), canvas);
    draw_overlays(lab, canvas);
    measuring_.draw_cards(lab, canvas);
    if (playing && !lab.panes.panel_open) {
        draw_hint(hint_rows(lab), canvas,
                  std::clamp(hint_seconds + 1.0F - seconds_moving_, 0.0F, 1.0F));
    }
    if (const Sign* sign = playing ? offer_near(lab.session.game()) : nullptr) {
        const OfferState& offer = offer_.of({sign->offer, lab.session.tuning()},
                                            [&] { return state_of(*sign, lab.session.tuning()); });
        draw_offer(*sign, offer, lab.tuner.offering_sign() != nullptr, bindings, canvas);
    } else if (const std::string_view preset = lab.feature<MapPresets>().offered_preset();
               !preset.empty()) {
        canvas.tag(canvas.at({0.5F, 1.0F}, 0, -74),
                   fmt::format("Press {} for this map's own movement: {}", key_for(bindings, "use"),
                               preset),
                   ink::accent);
    }
    draw_news(std::span{news}.subspan(latest.size()), older, canvas);
}

}  // namespace strafelab
