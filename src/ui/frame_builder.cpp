#include "ui/frame_builder.hpp"

#include "base/box.hpp"
#include "base/maths.hpp"
#include "lab/features/coaching.hpp"
#include "lab/features/landing.hpp"
#include "lab/features/racing.hpp"
#include "lab/session/camera.hpp"
#include "movement/rules/stance.hpp"
#include "render/lab_style.hpp"
#include "render/props.hpp"
#include "ui/gate_marker.hpp"
#include "ui/overlays.hpp"
#include "ui/shortcuts.hpp"

#include <array>

namespace strafelab {
namespace {

constexpr float burst_seconds = 0.45F;
constexpr double trail_seconds = 12.0;

void add_trail(RenderFrame& frame, std::span<const Sample> samples, const Settings& settings) {
    constexpr std::size_t most_strokes = 1500;
    const std::size_t stride = 1 + samples.size() / most_strokes;
    const glm::vec3 to_ankle = (3.0F - origin_height) * upward;
    for (std::size_t i = stride; i < samples.size(); i += stride) {
        const std::span<const Sample> stroke = samples.subspan(i - stride + 1, stride);
        if (std::none_of(stroke.begin(), stroke.end(),
                         [](const Sample& sample) { return sample.placed; })) {
            add_stroke(frame.props, samples[i - stride].origin + to_ankle,
                       samples[i].origin + to_ankle, frame.camera.eye,
                       speed_colour(samples[i].speed, settings.ground.max_speed));
        }
    }
}

void add_arc(RenderFrame& frame, const Landing& landing) {
    const Colour colour = rgb(landing.short_by ? 0xF2456B : 0xFF7A1A);
    const std::vector<glm::vec3>& path = landing.path;
    for (std::size_t i = 1; i < path.size(); ++i) {
        if (glm::distance(path[i], frame.camera.eye) > 40.0F) {
            add_stroke(frame.props, path[i - 1], path[i], frame.camera.eye, colour);
        }
    }
    add_ring(frame.props, path.back(), 16.0F, colour);
}

void add_ghosts(RenderFrame& frame, const std::vector<GhostPose>& poses, const Settings& settings) {
    constexpr std::array<std::uint32_t, 3> colours{0x2FA8FF, 0xFFC229, 0xFF4F9A};
    for (const auto& [kind, sample] : poses) {
        const Box box = moved(player_box(settings, sample.crouched), sample.origin);
        const std::uint32_t colour = colours[static_cast<std::size_t>(kind)];
        const float opacity =
            ghost_opacity(extent(box).z, glm::distance(centre(box), frame.camera.eye), frame.fov);
        add_figure(frame.props, box, sample.yaw, rgb(colour, 0.55F * opacity));
        // A ring at its feet takes its place as it fades.
        add_ring(frame.props, sample.origin - origin_height * upward, extent(box).x / 2.0F,
                 rgb(colour, 0.55F * (1.0F - opacity)));
    }
}

void add_watched_player(RenderFrame& frame, const Playthrough& game, const Viewpoint& viewpoint,
                        const Settings& settings) {
    const Box box =
        moved(player_box(settings, game.player().crouched),
              glm::mix(game.previous_player().origin, game.player().origin, viewpoint.blend));
    const float opacity =
        ghost_opacity(extent(box).z, glm::distance(centre(box), frame.camera.eye), frame.fov);
    add_figure(frame.props, box, viewpoint.angles.y, rgb(0xF7832B, std::max(opacity, 0.25F)));
}

void add_entity_props(RenderFrame& frame, const GameState& state) {
    constexpr float farthest = 4096.0F;
    const Level& level = *frame.level;
    const float yaw = 90.0F * frame.time;
    for (EntityId id = 0; id < level.entities.size(); ++id) {
        const Entity& entity = level.entities[id];
        const glm::vec3 place = state.entities[id].from;
        if (entity.prop == Prop::none || state.entities[id].gone || state.entities[id].off ||
            glm::distance(place, frame.camera.eye) > farthest) {
            continue;
        }
        if (entity.prop == Prop::marker) {
            add_figure(frame.props, moved(marker_box, place), yaw, rgb(0xF2456B, 0.7F));
        } else if (entity.prop == Prop::key) {
            add_key(frame.props, place + 30.0F * upward, yaw, key_colour(level, entity.gives_keys));
        } else if (entity.prop == Prop::weapon) {
            add_weapon(frame.props, place + 8.0F * upward, yaw);
        } else if (entity.prop != Prop::pickup) {
            add_gem(frame.props, place + 8.0F * upward,
                    rgb(entity.prop == Prop::power_up ? 0x4F92EA : 0xF7832B));
        } else {
            add_gem(frame.props, place + 24.0F * upward, rgb(0x3DD68C));
        }
    }
}

/// `behind` is how many seconds before the last tick the frame shows.
void add_missile(RenderFrame& frame, const Missile& missile, float behind, const Blast& blast) {
    constexpr float nearest = 24.0F;
    const bool is_own = missile.weapon == Weapon::none;
    const glm::vec3 velocity = missile.direction * (is_own ? blast.speed : 1.0F);
    const glm::vec3 place = missile.position - velocity * behind;
    const float flown = is_own ? (rocket_life - missile.life - behind) * blast.speed
                               : glm::distance(place, frame.camera.eye);
    if (missile.life <= 0.0F || flown <= nearest) {
        return;
    }
    if (is_own || missile.weapon == Weapon::rocket) {
        add_rocket(frame.props, place, unit(missile.direction), flown - nearest);
    } else {
        add_ball(frame.props, place, 4.0F,
                 rgb(missile.weapon == Weapon::plasma ? 0x7FF0FF : 0xFFC247));
    }
}

/// The gun follows the view's pitch and yaw but takes no lean, so it stays upright in the world.
glm::mat4 gun_pose(const Camera& camera, float yaw, float recoil) {
    const Axes axes{camera.forward, yaw_axes(yaw).right};
    const glm::vec3 place = camera.eye + camera.gun_shift - 3.0F * recoil * recoil * camera.forward;
    return {glm::vec4{axes.forward, 0.0F}, glm::vec4{-axes.right, 0.0F},
            glm::vec4{up_of(axes), 0.0F}, glm::vec4{place, 1.0F}};
}

}  // namespace

Colour speed_colour(float speed, float running_speed) {
    constexpr std::array<std::uint32_t, 5> stops{0x4F92EA, 0x3DD68C, 0xF6CB4C, 0xF7832B, 0xF2456B};
    const float pace = speed / std::max(running_speed, 1.0F);
    const float place = std::min(pace < 1.0F ? pace : 1.0F + 1.5F * (pace - 1.0F), 3.999F);
    const auto stop = static_cast<std::size_t>(place);
    return blend(rgb(stops[stop]), rgb(stops[stop + 1]), place - static_cast<float>(stop));
}

FrameBuilder::Signs FrameBuilder::filled_signs(const Lab& lab) {
    const Settings& settings = lab.session.tuning().settings;
    const Bindings& bindings = lab.config().bindings;
    return signs_.of({lab.session.game().shared_level(), settings, bindings}, [&] {
        std::vector<Sign> signs = lab.session.game().level().signs;
        bool changed = false;
        for (Sign& sign : signs) {
            const std::string written = sign.message;
            sign.message =
                with_keys(lab.feature<Coaching>().with_instructions(written, settings), bindings);
            changed = changed || sign.message != written;
        }
        return changed ? std::make_shared<const std::vector<Sign>>(std::move(signs)) : nullptr;
    });
}

RenderFrame FrameBuilder::make(const Lab& lab, std::span<const GameEvents> frame_events,
                               float seconds) {
    const Playthrough& game = lab.session.game();
    const GameState& state = game.state();
    const Settings& settings = lab.session.tuning().settings;
    const Preferences& preferences = lab.config().preferences;
    time_ = std::fmod(time_ + seconds, 3600.0F);
    recoil_ = std::max(0.0F, recoil_ - seconds / 0.35F);
    for (Burst& burst : bursts_) {
        burst.age += seconds / burst_seconds;
    }
    std::erase_if(bursts_, [](const Burst& burst) { return burst.age >= 1.0F; });
    for (const GameEvents& events : frame_events) {
        recoil_ = events.fired && !preferences.display.comfort ? 1.0F : recoil_;
        if (events.burst && bursts_.size() < decltype(state.missiles)::limit) {
            bursts_.push_back({*events.burst, events.is_small_burst});
        }
    }

    const Viewpoint viewpoint = viewpoint_of(lab.session);
    RenderFrame frame{.level = lab.session.map().drawn_level(),
                      .material_set =
                          preferences.display.textures ? lab.session.map().material_set() : nullptr,
                      .signs = filled_signs(lab),
                      .camera = viewpoint.camera,
                      .fov = preferences.display.fov,
                      .gamma = preferences.display.gamma,
                      .time = time_,
                      .show_hidden = preferences.show.clip};
    const float behind = (1.0F - viewpoint.blend) * static_cast<float>(lab.session.tick_seconds());
    const Model model = lab.session.tuning().settings.model;
    frame.around_eye = game.scene(model).contents(frame.camera.eye, Margin::quake);
    frame.poses = game.poses(viewpoint.blend, model);
    mark_passed_gates(frame, state.course);
    add_solver_props(frame, lab);
    add_entity_props(frame, state);
    if (lab.session.camera.mode() != ReplayCamera::Mode::eyes) {
        add_watched_player(frame, game, viewpoint, settings);
    } else if (preferences.show.gun && (state.inventory.held != Weapon::none ||
                                        !uses_map_weapons(game.level(), lab.session.tuning()))) {
        frame.gun = gun_pose(frame.camera, viewpoint.angles.y, recoil_);
    }
    if (preferences.show.trail) {
        add_trail(frame, lab.session.recent(trail_seconds), settings);
    }
    if (preferences.show.line) {
        add_trail(frame, lab.feature<Racing>().ghost_line(), settings);
    }
    if (preferences.show.arc && !state.noclip) {
        add_arc(frame, landing_of(game, viewpoint.angles.y, settings));
    }
    for (const Missile& missile : state.missiles) {
        add_missile(frame, missile, behind, lab.session.tuning().blast);
    }
    add_ghosts(frame, lab.feature<Racing>().poses(behind, lab.session.is_live()), settings);
    for (const Burst& burst : bursts_) {
        if (burst.is_small) {
            add_ball(frame.props, burst.position, 3.0F + 9.0F * burst.age,
                     rgb(0x7FF0FF, 0.6F * (1.0F - burst.age)));
        } else {
            add_burst(frame.props, burst.position, burst.age);
        }
    }
    return frame;
}

}  // namespace strafelab
