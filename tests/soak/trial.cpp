#include "soak/trial.hpp"

#include "base/box.hpp"
#include "base/maths.hpp"
#include "collision/free_spot.hpp"
#include "cvars/cvar.hpp"
#include "cvars/presets.hpp"
#include "movement/games/games.hpp"
#include "movement/rules/stance.hpp"
#include "support/dice.hpp"
#include "support/scenes.hpp"

#include <strafelab/view.hpp>

#include <optional>

namespace strafelab::test {
namespace {

constexpr float room = 384.0F;

std::vector<glm::vec3> random_corners(Dice& dice) {
    const unsigned kind = dice.below(5);
    const glm::vec3 size{dice.between(4, 300), dice.between(4, 300),
                         kind == 0 ? dice.between(0.25F, 12) : dice.between(4, 200)};
    const bool tilts = dice.one_in(2);
    const Axes axes =
        dice.one_in(3) ? yaw_axes(0)
                       : rolled(view_axes(tilts ? dice.between(-90, 90) : 0, dice.between(0, 360)),
                                tilts && dice.one_in(2) ? dice.between(0, 90) : 0);
    std::vector<glm::vec3> corners;
    for (unsigned corner = 0; corner < (kind == 1 ? 6U : 8U); ++corner) {
        const glm::vec3 box =
            size * (glm::vec3{corner & 1U, corner >> 1U & 1U, corner >> 2U} * 2.0F - 1.0F);
        const glm::vec3 local = kind == 2 ? dice.within(size) : box;
        corners.push_back(local.x * axes.forward + local.y * axes.right + local.z * up_of(axes));
    }
    return corners;
}

/// A room with walls one unit thick, and things in it.
World random_world(Dice& dice, glm::vec3 middle, bool with_water) {
    std::vector<Brush> brushes;
    for (int side = 0; side < 6; ++side) {
        Box slab{glm::vec3{-room - 1.0F}, glm::vec3{room + 1.0F}};
        (side < 3 ? slab.min : slab.max)[side % 3] = side < 3 ? room : -room;
        brushes.push_back(Brush::box(moved(slab, middle)));
    }
    for (unsigned count = 3 + dice.below(22); count > 0; --count) {
        const glm::vec3 place =
            middle + dice.within({room, room, 0.6F * room}) - 0.4F * room * upward;
        const bool on_grid = dice.one_in(3);
        std::vector<glm::vec3> corners = random_corners(dice);
        for (glm::vec3& corner : corners) {
            corner = on_grid ? glm::round((corner + place) / 8.0F) * 8.0F : corner + place;
        }
        try {
            brushes.push_back(
                Brush::hull(corners, dice.one_in(10) ? Contents::clip : Contents::solid));
        } catch (const Error&) {
            continue;  // The grid flattened it.
        }
    }
    if (with_water) {
        brushes.push_back(block(middle - room,
                                middle + glm::vec3{room, room, dice.between(-room + 8, 0)},
                                Contents::water));
    }
    return World{brushes};
}

Settings random_settings(Dice& dice) {
    static const std::vector<std::string_view> presets = preset_names();
    Settings settings = preset(presets[dice.below(static_cast<unsigned>(presets.size()))]);
    const unsigned rarity = 2 + dice.below(30);
    for (const Cvar& cvar : cvars_of(settings)) {
        if (dice.one_in(rarity)) {
            const float extreme =
                dice.one_in(2) ? cvar.limits.min : std::min(cvar.limits.max, 10000.0F);
            cvar.set(dice.one_in(6) && cvar.group != "Body"
                         ? extreme
                         : dice.between(cvar.slider.min, cvar.slider.max));
        }
    }
    settings.tick_rate = dice.one_in(3) ? dice.between(10, 1000) : settings.tick_rate;
    settings.air.max_velocity = dice.one_in(2) ? 10000.0F : settings.air.max_velocity;
    return settings;
}

/// Stands between the movement and the world, and notes the places that the box has really been
/// swept to. A player who ends anywhere else has passed through something unseen.
class Witness final : public Collider {
public:
    Witness(const World& world, Dice& dice) : world_(world), dice_(dice) {}

    /// Ducking may move the box up or down by `shift` with no sweep. It overlaps the old box.
    /// A sweep may begin up to `nudge` from where the box has been.
    void begin(glm::vec3 origin, float shift, float nudge) {
        nudge_ = nudge;
        reached_.assign(1, origin);
        shift_ = shift * upward;
    }
    void allow(glm::vec3 origin) { reached_.push_back(origin); }

    [[nodiscard]] bool reached(glm::vec3 point, float slack) const {
        return std::any_of(reached_.begin(), reached_.end(), [&](glm::vec3 other) {
            return std::min({glm::distance(point, other), glm::distance(point, other + shift_),
                             glm::distance(point, other - shift_)}) <= slack;
        });
    }

    [[nodiscard]] bool swept_through_solid() const { return swept_through_; }

    [[nodiscard]] Hit sweep(const Sweep& sweep) const override {
        const Hit hit = world_.sweep(sweep);
        // Quake II lets a grazing move sink in by a hair, and the next sweep leave again.
        const bool is_made = sweep.margin == Margin::quake2 ? !hit.all_solid : !hit.starts_solid;
        if (sweep.box.min.z == -origin_height && sweep.blockers == Blockers::all && is_made &&
            reached(sweep.from, nudge_)) {
            reached_.push_back(hit.end);
            // Quake II and III may cut a corner by their margin.
            const glm::vec3 on_the_way = glm::mix(sweep.from, hit.end, dice_.between(0, 1));
            swept_through_ =
                swept_through_ || !is_clear(world_, on_the_way, grown(sweep.box, glm::vec3{-0.3F}));
        }
        return hit;
    }

    [[nodiscard]] Contents contents(glm::vec3 point, Margin margin) const override {
        return world_.contents(point, margin);
    }

private:
    const World& world_;
    Dice& dice_;
    glm::vec3 shift_{0.0F};
    float nudge_ = 0.0F;
    mutable std::vector<glm::vec3> reached_;
    mutable bool swept_through_ = false;
};

detail::WalkerMemory walker(const Player& player) {
    return std::get<detail::WalkerMemory>(player.memory.game);
}

float duck_shift(const Settings& settings) {
    const float depth = std::max(0.0F, settings.body.height - settings.body.crouch_height);
    if (settings.model == Model::halflife || settings.model == Model::css) {
        return 0.5F * depth;
    }
    return settings.model == Model::source ? depth : 0.0F;
}

/// Some games lower a swimmer onto the destination, and do not sweep the way there.
bool may_swim_unswept(const Settings& settings, const Player& before, const Player& after) {
    const bool is_source = settings.model == Model::source || settings.model == Model::css;
    const bool in_parts = !is_source && tick_length(settings) > 0.05F;
    if (settings.model == Model::halflife || is_source) {
        return before.water_level > 0 || after.water_level > 0 || in_parts;
    }
    return settings.model == Model::quakeworld && (after.water_level >= 2 || in_parts);
}

class Trial {
public:
    explicit Trial(std::uint32_t seed)
        : dice_(seed), coasting_(dice_.one_in(8)),
          middle_(dice_.one_in(4) ? glm::round(dice_.within(glm::vec3{16000.0F})) : zero_vector),
          world_(random_world(dice_, middle_, !coasting_ && dice_.one_in(4))),
          settings_(random_settings(dice_)) {
        if (coasting_) {
            // With nothing to speed it up or slow it down, any gain of speed is a contact's.
            settings_.model = Model::standard;
            settings_.air.gravity = settings_.air.accelerate = settings_.ground.accelerate =
                settings_.ground.friction = 0.0F;
            settings_.jump.speed = settings_.jump.trimp = 0.0F;
            settings_.bounce.factor = std::min(settings_.bounce.factor, 1.0F);
        }
    }

    TrialResult run() {
        const auto start =
            nearest_free_spot(world_, middle_ + dice_.within(glm::vec3{room - 80.0F}),
                              player_box(settings_, false), 64.0F);
        if (!start) {
            return {};
        }
        player_.origin = direct_.origin = *start;
        TrialResult result;
        while (result.ticks < 2000 && result.fault.empty() &&
               glm::distance(player_.origin, middle_) < 2.0F * room) {
            ++result.ticks;
            result.fault = play_one();
        }
        return result;
    }

private:
    const char* play_one() {
        dice_.fidget(command_);
        if (dice_.one_in(coasting_ ? 40 : 300)) {
            player_.velocity = unit(dice_.within(glm::vec3{1.0F})) *
                               dice_.between(0, dice_.one_in(3) ? 10000 : 900);
        }
        direct_.velocity = player_.velocity;
        const Player before = player_;
        // The ramp fix moves up to 7 times by 0.2, with no sweep.
        const bool has_ramp_fix = settings_.model == Model::css && settings_.variants.ramp_fix;
        witness_.begin(before.origin, duck_shift(settings_), has_ramp_fix ? 1.4F : 0.0F);
        if (settings_.model == Model::quake2) {
            witness_.allow(before.origin + settings_.ground.step_height * upward);
        }
        const Events events = step(player_, command_, settings_, witness_);
        follow(view_, player_, events, settings_);
        step(direct_, command_, settings_, world_, cache_);
        if (direct_.origin != player_.origin || direct_.velocity != player_.velocity) {
            return "stepping in the World itself gave other bits";
        }

        const Camera eye = camera_of(view_, player_, command_.pitch, command_.yaw, settings_);
        if (!std::isfinite(glm::length(player_.origin + player_.velocity + eye.eye + eye.up +
                                       eye.gun_shift))) {
            return "a number is not finite";
        }
        if (world_
                .sweep({player_.origin, player_.origin, player_box(settings_, player_.crouched),
                        Blockers::all, margin_of(settings_.model)})
                .starts_solid) {
            return "the player ended in solid";
        }
        const bool unswept_swim = may_swim_unswept(settings_, before, player_);
        const float snap = settings_.model == Model::quake2 ? 0.25F : 0.0F;
        if (witness_.swept_through_solid() ||
            (!unswept_swim && !witness_.reached(player_.origin, snap))) {
            return "the player passed through solid";
        }
        return settings_.model == Model::standard ? check_own_model(before, events) : "";
    }

    const char* check_own_model(const Player& before, const Events& events) {
        const float dt = tick_length(settings_);
        const float speed = glm::length(player_.velocity);
        const bool idle = command_.forward == 0.0F && command_.side == 0.0F &&
                          before.water_level + player_.water_level == 0 &&
                          player_.memory.jump_armed && !command_.jump &&
                          walker(before).jump_buffer == 0.0F && settings_.bounce.factor <= 1.0F;
        if ((coasting_ || idle) &&
            speed >
                (glm::length(before.velocity) + settings_.air.gravity * dt) * 1.0001F + 0.001F) {
            return "a contact added speed";
        }
        const bool hangs = player_.velocity == before.velocity && speed * dt > 0.5F &&
                           speed > settings_.air.gravity * dt &&
                           glm::distance(player_.origin, before.origin) < 0.05F * speed * dt;
        hanging_ = hangs && !events.bounced && !walker(player_).water_jumping() ? hanging_ + 1 : 0;
        if (hanging_ > 2) {
            return "the player hangs at speed";
        }
        return dice_.one_in(100) && !can_leave() ? "the player cannot leave by a free way" : "";
    }

    /// With ordinary cvars, heading down a way that is clear gets somewhere.
    bool can_leave() {
        const float yaw = dice_.between(0, 360);
        const Box box = player_box(settings_, player_.crouched);
        if (world_.sweep({player_.origin, player_.origin + 8.0F * heading(yaw), box}).fraction <
            1.0F) {
            return true;
        }
        Settings plain;
        plain.body = settings_.body;
        plain.tick_rate = settings_.tick_rate;
        Player probe = player_;
        probe.velocity = zero_vector;
        probe.memory.game = detail::WalkerMemory{};
        for (int left = static_cast<int>(plain.tick_rate);
             left > 0 && glm::distance(probe.origin, player_.origin) < 1.0F; --left) {
            step(probe,
                 {.forward = 1.0F, .jump = left % 4 == 0, .crouch = player_.crouched, .yaw = yaw},
                 plain, world_);
        }
        return glm::distance(probe.origin, player_.origin) >= 1.0F;
    }

    Dice dice_;
    bool coasting_;
    glm::vec3 middle_;
    World world_;
    Settings settings_;
    Witness witness_{world_, dice_};
    Player player_;
    Player direct_;  ///< The same player, stepped without the witness.
    StepCache cache_;
    View view_;
    Command command_;
    int hanging_ = 0;
};

}  // namespace

TrialResult random_trial(std::uint32_t seed) {
    return Trial{seed}.run();
}

}  // namespace strafelab::test
