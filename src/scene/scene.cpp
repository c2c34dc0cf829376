#include "collision/free_spot.hpp"
#include "movement/games/games.hpp"
#include "scene/scene_data.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace strafelab {
namespace {

using detail::SceneData;

Level level_of(const World& still) {
    Level level;
    level.bodies = Bodies{still, {}};
    level.bounds.min.z =
        std::numeric_limits<float>::lowest();  // Nobody is brought back from a fall.
    level.spawns = {{}};
    return level;
}

BodyId new_id(const SceneData& data) {
    const BodyId id = data.world.dynamics.next_id();
    if (id == 0) {
        throw Error("a scene holds at most " + std::to_string(Dynamics::slot_count) + " bodies");
    }
    return id;
}

BodyId add_body(SceneData& data, const DynamicBody& body) {
    const Slot slot = data.world.dynamics.add(body, data.world.movers_on_grid);
    data.make_room();
    data.reported[slot] = {.is_trigger = body.layer == layer::trigger};
    return body.id;
}

/// None if there is no free spot within `reach`.
std::optional<glm::vec3> room_for_crate(const CollisionScene& scene, glm::vec3 position,
                                        const Box& box, float reach) {
    return is_in_solid(scene, position, box, Margin::standard)
               ? nearest_free_spot(scene, position, box, std::min(reach, long_reach))
               : position;
}

/// Half of a box's size each way from its middle.
Box around_middle(const Box& box) {
    return moved(box, -centre(box));
}

void request(SceneData& data, EntityRequest wanted, BodyId player) {
    constexpr std::size_t most_requests = most_uses;
    if (player != 0) {
        std::ignore = data.participant(player);
    }
    if (data.requests.size() == most_requests) {
        throw Error("at most " + std::to_string(most_requests) +
                    " entities can be fired or shot before one tick");
    }
    wanted.activator = player;
    data.requests.push_back(wanted);
}

}  // namespace

SceneData::SceneData(std::shared_ptr<const Level> its_level, const Settings& its_settings)
    : SceneState{std::move(its_level), its_settings, check_settings(its_settings)},
      cache(level->bodies) {
    log.activators.resize(level->entities.size());
    log.fired.reserve(level->entities.empty() ? 0 : most_uses);
    PlayerState nobody{.noclip = true};
    GameEvents unused;
    TickContext context{world, nobody, settings, *level, cache, unused, tick_length(settings)};
    start_level(context);
    world.movers_on_grid = row_of(settings.model).on_grid;
    make_room();
}

SceneData::SceneData(const SceneData& other)
    : SceneState(other), player_caches(other.player_caches), cache(other.cache) {}

SceneData& SceneData::operator=(const SceneData& other) {
    if (this == &other) {
        return *this;
    }
    static_cast<SceneState&>(*this) = other;
    forget_shapes();
    make_room();
    return *this;
}

void SceneData::forget_shapes() {
    const SceneCache empty{level->bodies};
    cache = empty;
    std::fill(player_caches.begin(), player_caches.end(), empty);
}

Scene SceneData::scene_of(Level level, const Settings& settings) {
    return Scene{
        std::make_unique<SceneData>(std::make_shared<const Level>(std::move(level)), settings)};
}

void SceneData::make_room() {
    Dynamics& dynamics = world.dynamics;
    reported.resize(dynamics.size());
    trigger_events.make_room(64 + 4 * std::size_t{dynamics.size()});
    dynamics.blocked.make_room(level->movers.size() + dynamics.size());
    if (player_caches.size() < players.size()) {
        player_caches.resize(players.size(), cache);
    }
}

Slot SceneData::require(BodyId body, Layers layers, const char* kind) const {
    const Slot slot = world.dynamics.slot_of(body);
    if (slot == no_slot || (world.dynamics[slot].layer & layers) == 0) {
        throw Error("the body " + std::to_string(body) + " is not " + kind + " of this scene");
    }
    return slot;
}

const Participant& SceneData::participant(BodyId player) const {
    return players[world.dynamics[require(player, player_layers, "a player")].player];
}

Participant& SceneData::participant(BodyId player) {
    return players[world.dynamics[require(player, player_layers, "a player")].player];
}

GameScene SceneData::collision(Slot self, Layers solid) const {
    GameScene scene{*level, world, cache, settings.model};
    scene.see({&world.dynamics.set(), self, solid});
    return scene;
}

Scene::Scene(std::unique_ptr<SceneData> data) : data_(std::move(data)) {}

Scene::Scene(const World& still, const Settings& settings)
    : Scene(std::make_unique<SceneData>(std::make_shared<const Level>(level_of(still)), settings)) {
}

Scene::Scene(const Scene& other) : Collider(), data_(std::make_unique<SceneData>(*other.data_)) {}

Scene& Scene::operator=(const Scene& other) {
    if (this != &other) {
        *data_ = *other.data_;
    }
    return *this;
}

Scene::~Scene() = default;

const Settings& Scene::settings() const {
    return data_->settings;
}

void Scene::set_settings(const Settings& settings) {
    if (settings == data_->settings) {
        return;
    }
    data_->settings_hash = check_settings(settings);
    data_->settings = settings;
    WorldState& world = data_->world;
    if (const bool on_grid = row_of(settings.model).on_grid;
        std::exchange(world.movers_on_grid, on_grid) != on_grid) {
        world.dynamics.refresh(on_grid);
    }
}

BodyId Scene::add_player(glm::vec3 origin, bool collides) {
    check_place(origin, "a player's origin");
    SceneData& data = *data_;
    DynamicBody body{.id = new_id(data),
                     .layer = collides ? layer::player : layer::ghost,
                     .box = player_box(data.settings, false)};
    const GameScene scene = data.collision(no_slot, body.solid_layers());
    Participant participant{.state = {player_at(origin, data.settings, scene)},
                            .slot = body.id % Dynamics::slot_count};
    body.position = participant.state.player.origin;
    if (is_in_solid(scene, body.position, body.box, margin_of(data.settings.model))) {
        throw Error("there is no room for a player near that origin");
    }
    if (data.level->race.start == Race::Start::on_first_move) {
        participant.state.course.phase = Course::Phase::ready;
    }

    const auto place =
        std::ranges::lower_bound(data.players, participant.slot, {}, &Participant::slot);
    body.player = static_cast<std::uint32_t>(place - data.players.begin());
    for (const Participant& later : std::span{data.players}.subspan(body.player)) {
        ++data.world.dynamics[later.slot].player;
    }
    data.players.insert(place, participant);
    return add_body(data, body);
}

BodyId Scene::add_crate(const Box& box, const CrateOptions& options) {
    check_box(box, 1.0F, "a crate's box");
    check_crate(options);
    // A quarter of a unit is for a box that was meant to lie on the floor.
    const std::optional<glm::vec3> position = room_for_crate(
        data_->collision(no_slot, layer::solids), centre(box), around_middle(box), 0.25F);
    if (!position) {
        throw Error("there is no room for the crate: its box is in something solid");
    }
    return add_body(*data_, {.id = new_id(*data_),
                             .layer = layer::crate,
                             .box = around_middle(box),
                             .position = *position,
                             .crate = {.is_awake = true,
                                       .push_speed = options.push_speed,
                                       .friction = options.friction}});
}

BodyId Scene::add_mover(const World& shape, const Placement& placement) {
    check_placement(placement);
    const BodyId id = new_id(*data_);
    return add_body(*data_,
                    {.id = id, .layer = layer::mover, .mover = Mover{id, shape, placement}});
}

BodyId Scene::add_trigger(const Box& box) {
    check_box(box, 0.0F, "a trigger's box");
    const BodyId id = add_body(*data_, {.id = new_id(*data_),
                                        .layer = layer::trigger,
                                        .box = around_middle(box),
                                        .position = centre(box)});
    ++data_->trigger_count;
    return id;
}

void Scene::remove(BodyId body) {
    SceneData& data = *data_;
    Dynamics& dynamics = data.world.dynamics;
    if (body < first_dynamic_body) {
        throw Error("the body " + std::to_string(body) +
                    " is not one that was added to this scene");
    }
    const Slot slot = data.require(body, layer::solids | layer::trigger, "a body");
    if ((dynamics[slot].layer & player_layers) != 0) {
        const std::uint32_t index = dynamics[slot].player;
        data.players.erase(data.players.begin() + static_cast<std::ptrdiff_t>(index));
        for (const Participant& later : std::span{data.players}.subspan(index)) {
            --dynamics[later.slot].player;
        }
    } else if (dynamics[slot].mover) {
        data.forget_shapes();
    }
    dynamics.remove(slot);
}

void Scene::set_command(BodyId player, const Command& command) {
    check_command(command);
    if (command.up != 0.0F || command.milliseconds != 0.0F) {
        throw Error("set_command: a scene takes no command with `up` or `milliseconds`");
    }
    data_->participant(player).input.command = command;
}

void Scene::move_to(BodyId mover, const Placement& goal, float speed) {
    check_placement(goal);
    if (!(speed > 0.0F)) {
        throw Error("a mover's speed must be above 0");
    }
    Dynamics& dynamics = data_->world.dynamics;
    const Slot slot = data_->require(mover, layer::mover, "an added mover");
    DynamicBody& body = dynamics[slot];
    if (body.mover) {
        body.mover->to = goal;
        body.mover_speed = std::min(speed, fastest_mover);
        if (body.mover->from != goal) {
            dynamics.start_mover(slot);
        }
    }
}

bool Scene::teleport(BodyId body, glm::vec3 position, float reach) {
    check_place(position, "a teleport's position");
    check_number(reach, 0.0F, std::numeric_limits<float>::max(), "a teleport's reach");
    SceneData& data = *data_;
    Dynamics& dynamics = data.world.dynamics;
    const Slot slot =
        data.require(body, layer::boxes | layer::trigger, "a player, crate or trigger");
    const DynamicBody& own = dynamics[slot];
    const GameScene scene = data.collision(slot, own.solid_layers());
    if (own.layer == layer::crate) {
        const std::optional<glm::vec3> spot = room_for_crate(scene, position, own.box, reach);
        if (!spot) {
            return false;
        }
        position = *spot;
        dynamics[slot].crate.on_ground = false;
        dynamics[slot].crate.ground = 0;
        dynamics.wake(slot);
    } else if (own.layer != layer::trigger) {
        Player& player = data.players[own.player].state.player;
        if (!strafelab::teleport(player, position, data.settings, scene, reach)) {
            return false;
        }
        position = player.origin;
    }
    dynamics.put(slot, position, own.box);
    return true;
}

void Scene::launch(BodyId body, glm::vec3 velocity) {
    check_vector(velocity, 1e6F, "a velocity");
    Dynamics& dynamics = data_->world.dynamics;
    const Slot slot = data_->require(body, layer::boxes, "a player or crate");
    if (dynamics[slot].layer != layer::crate) {
        strafelab::launch(data_->participant(body).state.player, velocity);
        return;
    }
    CrateState& crate = dynamics[slot].crate;
    crate.velocity = velocity;
    if (velocity.z > 0.0F) {
        crate.on_ground = false;
        crate.ground = 0;
    }
    dynamics.wake(slot);
}

bool Scene::fire(std::string_view name, BodyId player) {
    const GroupId group = group_named(*data_->level, name);
    if (group != 0) {
        request(*data_, {.used = group}, player);
    }
    return group != 0;
}

bool Scene::shoot(BodyId body, BodyId player) {
    const Level& level = *data_->level;
    const bool can_be_shot = level.has_owner(body) && level.owner_of(body).is_shootable;
    if (can_be_shot) {
        request(*data_, {.shot = body}, player);
    }
    return can_be_shot;
}

void Scene::step() {
    SceneData& data = *data_;
    data.log.fired.clear();
    SharedTick tick{data.world,
                    *data.level,
                    data.settings,
                    data.players,
                    data.player_caches,
                    data.cache,
                    std::exchange(data.backwards, !data.backwards),
                    data.requests,
                    &data.log};
    play_shared_tick(tick);
    data.requests.clear();
    report_triggers(data);
}

}  // namespace strafelab
