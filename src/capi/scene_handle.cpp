#include "capi/scene_handle.hpp"

#include <algorithm>
#include <cassert>

using namespace strafelab;

BodyId strafelab_scene::add_player(glm::vec3 origin, bool collides) {
    if (cameras_.size() == cameras_.capacity()) {  // So that nothing fails once the player is in.
        cameras_.reserve(2 * cameras_.size() + 1);
    }
    CameraOfPlayer added{scene.add_player(origin, collides)};
    added.camera.begin_tick(scene.player(added.player));
    cameras_.insert(cameras_.begin() + static_cast<std::ptrdiff_t>(place_of(added.player)), added);
    return added.player;
}

void strafelab_scene::remove(BodyId body) {
    scene.remove(body);
    if (has_camera(body)) {
        cameras_.erase(cameras_.begin() + static_cast<std::ptrdiff_t>(place_of(body)));
    }
}

bool strafelab_scene::teleport(BodyId body, glm::vec3 position, float reach) {
    const bool is_player = has_camera(body);
    if (!scene.teleport(body, is_player ? position + capi::above_feet : position, reach)) {
        return false;
    }
    if (is_player) {
        cameras_[place_of(body)].camera.begin_tick(scene.player(body));
    }
    return true;
}

void strafelab_scene::step() {
    events_.reset();
    for (auto& [player, camera] : cameras_) {
        camera.begin_tick(scene.player(player));
    }
    scene.step();
    for (auto& [player, camera] : cameras_) {
        follow(camera.view, scene.player(player), scene.events_of(player), scene.settings());
    }
}

void strafelab_scene::copy(const strafelab_scene& from) {
    cameras_.reserve(from.cameras_.size());
    scene = from.scene;
    cameras_ = from.cameras_;
    events_.reset();
}

void strafelab_scene::load(std::span<const std::uint8_t> bytes) {
    scene.load(bytes);
    events_.reset();
    // Cameras are not saved. A player who is still there keeps theirs, so the bob goes on smoothly.
    Cameras loaded;
    for (const BodyId body : scene.bodies()) {
        if (scene.body(body).kind == BodyKind::player) {
            loaded.push_back(has_camera(body) ? cameras_[place_of(body)] : CameraOfPlayer{body});
            loaded.back().camera.begin_tick(scene.player(body));
        }
    }
    std::ranges::sort(loaded, {}, &CameraOfPlayer::player);
    cameras_ = loaded;  // Not moved, so that the room for a later copy stays.
}

Camera strafelab_scene::camera(BodyId player, float pitch, float yaw, float blend) const {
    const Player& now = scene.player(player);
    assert(has_camera(player));
    capi::PlayerCamera own = cameras_[place_of(player)].camera;
    if (std::ranges::any_of(events(), [player](const SceneEvent& event) {
            return event.kind == SceneEvent::Kind::teleported && event.body == player;
        })) {
        own.begin_tick(now);
    }
    return own.between_ticks(now, scene.settings(), pitch, yaw, blend);
}

const std::vector<SceneEvent>& strafelab_scene::events() const {
    if (!events_) {
        events_ = scene.events();
    }
    return *events_;
}

const char* strafelab_scene::lasting(std::string_view text) const {
    if (text.empty()) {
        return "";
    }
    const auto found = texts_.find(text);
    return (found != texts_.end() ? found : texts_.emplace(text).first)->c_str();
}

std::size_t strafelab_scene::place_of(BodyId body) const {
    return static_cast<std::size_t>(
        std::ranges::lower_bound(cameras_, body, {}, &CameraOfPlayer::player) - cameras_.begin());
}

bool strafelab_scene::has_camera(BodyId body) const {
    const std::size_t place = place_of(body);
    return place < cameras_.size() && cameras_[place].player == body;
}
