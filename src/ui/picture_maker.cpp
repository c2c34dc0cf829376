#include "ui/picture_maker.hpp"

#include "base/box.hpp"
#include "base/maths.hpp"
#include "game/launcher.hpp"
#include "lab/demo_signs.hpp"
#include "lab/landing.hpp"
#include "lab/viewpoint.hpp"
#include "movement/rules/stance.hpp"
#include "render/level_mesh.hpp"
#include "render/props.hpp"
#include "ui/shortcuts.hpp"
#include "ui/solver_view.hpp"

#include <array>

namespace strafelab {
namespace {

constexpr float burst_seconds = 0.45F;
constexpr double trail_seconds = 12.0;

void add_trail(Picture& picture, std::span<const Sample> samples, const Settings& settings) {
    constexpr std::size_t most_strokes = 1500;
    const std::size_t stride = 1 + samples.size() / most_strokes;
    const glm::vec3 to_ankle = (3.0F - origin_height) * upward;
    for (std::size_t i = stride; i < samples.size(); i += stride) {
        const std::span<const Sample> stroke = samples.subspan(i - stride + 1, stride);
        if (std::none_of(stroke.begin(), stroke.end(),
                         [](const Sample& sample) { return sample.placed; })) {
            add_stroke(picture.props, samples[i - stride].origin + to_ankle,
                       samples[i].origin + to_ankle, picture.camera.eye,
                       speed_colour(samples[i].speed, settings.ground.max_speed));
        }
    }
}

void add_arc(Picture& picture, const Landing& landing) {
    const Colour colour = rgb(landing.short_by ? 0xF2456B : 0xFF7A1A);
    const std::vector<glm::vec3>& path = landing.path;
    for (std::size_t i = 1; i < path.size(); ++i) {
        if (glm::distance(path[i], picture.camera.eye) > 40.0F) {
            add_stroke(picture.props, path[i - 1], path[i], picture.camera.eye, colour);
        }
    }
    add_ring(picture.props, path.back(), 16.0F, colour);
}

void add_ghosts(Picture& picture, const std::vector<GhostPose>& poses, const Settings& settings) {
    constexpr std::array<std::uint32_t, 3> colours{0x2FA8FF, 0xFFC229, 0xFF4F9A};
    for (const auto& [kind, sample] : poses) {
        const Box box = moved(player_box(settings, sample.crouched), sample.origin);
        const std::uint32_t colour = colours[static_cast<std::size_t>(kind)];
        const float opacity = ghost_opacity(
            extent(box).z, glm::distance(centre(box), picture.camera.eye), picture.fov);
        add_figure(picture.props, box, sample.yaw, rgb(colour, 0.55F * opacity));
        // A ring at its feet takes its place as it fades.
        add_ring(picture.props, sample.origin - origin_height * upward, extent(box).x / 2.0F,
                 rgb(colour, 0.55F * (1.0F - opacity)));
    }
}

void add_watched_player(Picture& picture, const Playthrough& game, const Viewpoint& viewpoint,
                        const Settings& settings) {
    const Box box =
        moved(player_box(settings, game.player().crouched),
              glm::mix(game.previous_player().origin, game.player().origin, viewpoint.blend));
    const float opacity =
        ghost_opacity(extent(box).z, glm::distance(centre(box), picture.camera.eye), picture.fov);
    add_figure(picture.props, box, viewpoint.angles.y, rgb(0xF7832B, std::max(opacity, 0.25F)));
}

void add_machine_props(Picture& picture, const GameState& state) {
    constexpr float farthest = 4096.0F;
    const Level& level = *picture.level;
    const float yaw = 90.0F * picture.time;
    for (MachineId id = 0; id < level.machines.size(); ++id) {
        const Machine& machine = level.machines[id];
        const glm::vec3 place = state.machines[id].from;
        if (machine.prop == Prop::none || state.machines[id].gone ||
            glm::distance(place, picture.camera.eye) > farthest) {
            continue;
        }
        if (machine.prop == Prop::marker) {
            add_figure(picture.props, moved(Marker::box, place), yaw, rgb(0xF2456B, 0.7F));
        } else if (machine.prop == Prop::key) {
            add_key(picture.props, place + 30.0F * upward, yaw,
                    key_colour(level, machine.as<Trigger>()->gives));
        } else {
            add_gem(picture.props, place + 24.0F * upward, rgb(0x3DD68C));
        }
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

PictureMaker::Signs PictureMaker::reworded_signs(const Lab& lab) {
    if (lab.map().file()) {
        return nullptr;
    }
    const Settings& settings = lab.tuning().settings;
    return demo_signs_.of({settings, lab.config().bindings}, [&] {
        std::vector<Sign> signs =
            demo_signs(lab.game().level(), lab.coaching().technique(settings), settings);
        for (Sign& sign : signs) {
            sign.message = with_keys(sign.message, lab.config().bindings);
        }
        return std::make_shared<const std::vector<Sign>>(std::move(signs));
    });
}

Picture PictureMaker::make(const Lab& lab, std::span<const Happenings> happened, float seconds) {
    const Playthrough& game = lab.game();
    const GameState& state = game.state();
    const Settings& settings = lab.tuning().settings;
    const Preferences& preferences = lab.config().preferences;
    time_ = std::fmod(time_ + seconds, 3600.0F);
    recoil_ = std::max(0.0F, recoil_ - seconds / 0.35F);
    for (Burst& burst : bursts_) {
        burst.age += seconds / burst_seconds;
    }
    std::erase_if(bursts_, [](const Burst& burst) { return burst.age >= 1.0F; });
    for (const Happenings& happenings : happened) {
        recoil_ = happenings.fired && !preferences.display.comfort ? 1.0F : recoil_;
        if (happenings.burst && bursts_.size() < decltype(state.rockets)::limit) {
            bursts_.push_back({*happenings.burst});
        }
    }

    const Viewpoint viewpoint = viewpoint_of(lab);
    Picture picture{.level = game.shared_level(),
                    .skin = preferences.display.textures ? lab.map().skin() : nullptr,
                    .signs = reworded_signs(lab),
                    .camera = viewpoint.camera,
                    .fov = preferences.display.fov,
                    .gamma = preferences.display.gamma,
                    .time = time_,
                    .show_hidden = preferences.show.clip};
    const float behind = (1.0F - viewpoint.blend) * tick_length(settings);
    const Model model = lab.tuning().settings.model;
    picture.around_eye = game.scene(model).contents(picture.camera.eye, Margin::quake);
    picture.poses = game.poses(viewpoint.blend, model);
    add_solver_props(picture, lab);
    add_machine_props(picture, state);
    if (lab.camera().mode() != ReplayCamera::Mode::eyes) {
        add_watched_player(picture, game, viewpoint, settings);
    } else if (preferences.show.gun) {
        picture.gun = gun_pose(picture.camera, viewpoint.angles.y, recoil_);
    }
    if (preferences.show.trail) {
        add_trail(picture, lab.recent(trail_seconds), settings);
    }
    if (preferences.show.arc && !state.noclip) {
        add_arc(picture, landing_of(game, viewpoint.angles.y, settings));
    }
    for (const Rocket& rocket : state.rockets) {
        const float speed = lab.tuning().blast.speed;
        const float flown = (rocket_life - rocket.life - behind) * speed;
        if (rocket.life > 0.0F && flown > 24.0F) {
            add_rocket(picture.props, rocket.position - rocket.direction * (speed * behind),
                       rocket.direction, flown - 24.0F);
        }
    }
    add_ghosts(picture, lab.racing().poses(state.course, behind, lab.replay() == nullptr),
               settings);
    for (const Burst& burst : bursts_) {
        add_burst(picture.props, burst.position, burst.age);
    }
    return picture;
}

}  // namespace strafelab
