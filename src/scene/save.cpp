// A saved scene is "SS", a version, the state in the order that `Scene::save` writes it, and a
// CRC-32 of all that.
//
// A float takes 4 bytes and a double 8, with the lowest first. A whole number takes 7 bits to a
// byte, and a text or a list begins with its length. Cvars, entities and the map's bodies are saved
// by name, because a later release may number them differently.

#include "base/bytes.hpp"
#include "base/text.hpp"
#include "cvars/cvar.hpp"
#include "game/sanitize.hpp"
#include "movement/games/games.hpp"
#include "scene/fields.hpp"

#include <strafelab/save.hpp>

#include <algorithm>
#include <bit>
#include <map>

namespace strafelab {
namespace {

constexpr std::uint8_t scene_version = 1;
constexpr std::size_t scene_head_size = 3;
constexpr std::size_t scene_check_size = 4;

class SceneWriter {
public:
    explicit SceneWriter(const Level& level) : level_(level) {}

    void whole(std::uint64_t number) {
        for (; number >= 0x80; number >>= 7U) {
            bytes.push_back(static_cast<std::uint8_t>(number | 0x80U));
        }
        bytes.push_back(static_cast<std::uint8_t>(number));
    }

    template <class Bytes>
    void text(const Bytes& letters) {
        whole(letters.size());
        for (const auto letter : letters) {
            bytes.push_back(static_cast<std::uint8_t>(letter));
        }
    }

    template <class Field>
    void operator()(const char* /*key*/, const Field& field, int /*greatest*/ = 0) {
        if constexpr (std::is_same_v<Field, glm::vec3>) {
            for (int axis = 0; axis < 3; ++axis) {
                (*this)("", field[axis]);
            }
        } else if constexpr (std::is_same_v<Field, float>) {
            append_bits(bytes, std::bit_cast<std::uint32_t>(field), 4);
        } else if constexpr (std::is_same_v<Field, double>) {
            append_bits(bytes, std::bit_cast<std::uint64_t>(field), 8);
        } else {
            whole(static_cast<std::uint64_t>(field));
        }
    }

    void operator()(const char* /*key*/, EntityId id, IsEntityId /*mark*/) {
        text(id == no_entity ? std::string_view{} : level_.entities[id].name);
    }

    /// 1 is followed by the entity of a map's body, and 2 by that of its zone.
    void operator()(const char* /*key*/, BodyId id, IsBodyId /*mark*/) {
        if (level_.has_owner(id)) {
            whole(level_.bodies[id].is_zone ? 2 : 1);
            (*this)("", level_.owners[id], IsEntityId{});
        } else {
            whole(id == 0 ? 0 : std::uint64_t{id} + 2);
        }
    }

    std::vector<std::uint8_t> bytes{'S', 'S', scene_version};

private:
    const Level& level_;
};

class SceneReader {
public:
    SceneReader(std::span<const std::uint8_t> bytes, const Level& level)
        : rest_(bytes), level_(level) {
        for (EntityId id = 0; id < level.entities.size(); ++id) {
            entities_[level.entities[id].name] = id;
        }
    }

    [[nodiscard]] bool is_done() const { return rest_.empty(); }

    std::span<const std::uint8_t> take(std::uint64_t size) {
        if (size > rest_.size()) {
            throw Error("it ends too soon");
        }
        const auto taken = rest_.first(static_cast<std::size_t>(size));
        rest_ = rest_.subspan(taken.size());
        return taken;
    }

    std::uint64_t whole(std::uint64_t greatest, const char* key) {
        std::uint64_t number = 0;
        for (unsigned shift = 0; shift < 42; shift += 7) {
            const std::uint8_t byte = take(1)[0];
            number |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80 && number <= greatest) {
                return number;
            }
            if (byte < 0x80) {
                break;
            }
        }
        throw Error(in_quotes(key) + " is out of range");
    }

    /// Each item takes a byte at least, so a false length costs no memory.
    std::size_t length() { return static_cast<std::size_t>(whole(rest_.size(), "length")); }

    std::string text() {
        const std::span<const std::uint8_t> letters = take(length());
        return {letters.begin(), letters.end()};
    }

    template <class Field>
    void operator()(const char* key, Field& field, std::int64_t greatest = -1) {
        if constexpr (std::is_same_v<Field, glm::vec3>) {
            for (int axis = 0; axis < 3; ++axis) {
                (*this)(key, field[axis]);
            }
        } else if constexpr (std::is_floating_point_v<Field>) {
            using Bits = std::conditional_t<sizeof(Field) == 4, std::uint32_t, std::uint64_t>;
            field = std::bit_cast<Field>(static_cast<Bits>(bits_of(take(sizeof(Field)))));
            if (!(std::abs(field) <= Field{1e12F})) {
                throw Error(in_quotes(key) + " is out of range");
            }
        } else if constexpr (std::is_enum_v<Field>) {
            field = static_cast<Field>(whole(static_cast<std::uint64_t>(greatest), key));
        } else {
            field = static_cast<Field>(
                whole(greatest < 0 ? static_cast<std::uint64_t>(std::numeric_limits<Field>::max())
                                   : static_cast<std::uint64_t>(greatest),
                      key));
        }
    }

    void operator()(const char* /*key*/, EntityId& id, IsEntityId /*mark*/) {
        const std::string name = text();
        const auto found = entities_.find(name);
        if (!name.empty() && found == entities_.end()) {
            throw Error("the map has no entity " + in_quotes(name));
        }
        id = name.empty() ? no_entity : found->second;
    }

    EntityId entity() {
        EntityId id = no_entity;
        (*this)("", id, IsEntityId{});
        if (id == no_entity) {
            throw Error("an entity has no name");
        }
        return id;
    }

    void operator()(const char* key, BodyId& id, IsBodyId /*mark*/) {
        const std::uint64_t number =
            whole(std::uint64_t{std::numeric_limits<BodyId>::max()} + 2, key);
        if (number == 1 || number == 2) {
            const Entity& owner = level_.entities[entity()];
            id = number == 1 ? owner.body : owner.zone;
        } else {
            id = static_cast<BodyId>(number == 0 ? 0 : number - 2);
        }
    }

private:
    std::span<const std::uint8_t> rest_;
    const Level& level_;
    std::map<std::string_view, EntityId> entities_;
};

void write_settings(SceneWriter& write, Settings settings) {
    Settings defaults;
    const Cvars default_cvars = cvars_of(defaults);
    const Cvars cvars = cvars_of(settings);
    for (std::size_t row = 0; row < cvars.size(); ++row) {
        if (cvars[row].get() != default_cvars[row].get()) {
            write.text(cvars[row].name);
            write("", cvars[row].get());
        }
    }
    write.text(std::string_view{});
}

Settings read_settings(SceneReader& read) {
    Settings settings;
    const Cvars cvars = cvars_of(settings);
    for (std::string name = read.text(); !name.empty(); name = read.text()) {
        float value = 0.0F;
        read(name.c_str(), value);
        require_cvar(cvars, name).set(value);
    }
    return settings;
}

void write_entities(SceneWriter& write, const SceneState& state) {
    const WorldState& world = state.world;
    write.whole(world.entities.size());
    for (EntityId id = 0; id < world.entities.size(); ++id) {
        write("", id, IsEntityId{});
        for_each_entity_field(world.entities[id], write);
        write("", state.log.activators[id]);
    }
    write.whole(world.firings.size());
    for (const Firing& firing : world.firings) {
        for_each_firing_field(firing, write);
        write("", firing.activator);
    }
    write.whole(state.requests.size());
    for (const auto& [used, shot, activator] : state.requests) {
        write.text(state.level->group_names[used]);
        write("", shot, IsBodyId{});
        write("", activator);
    }
}

void read_entities(SceneReader& read, SceneState& state) {
    WorldState& world = state.world;
    for (std::size_t left = read.length(); left > 0; --left) {
        const EntityId id = read.entity();
        for_each_entity_field(world.entities[id], read);
        read("activator", state.log.activators[id]);
    }
    world.firings.resize(
        static_cast<std::size_t>(read.whole(decltype(world.firings)::limit, "firings")));
    for (Firing& firing : world.firings) {
        for_each_firing_field(firing, read);
        read("activator", firing.activator);
    }
    state.requests.resize(static_cast<std::size_t>(read.whole(most_uses, "requests")));
    for (auto& [used, shot, activator] : state.requests) {
        used = group_named(*state.level, read.text());
        read("shot", shot, IsBodyId{});
        read("activator", activator);
        shot = state.level->has_owner(shot) ? shot : 0;
    }
}

void write_body(SceneWriter& write, const SceneState& state, Slot slot) {
    const DynamicBody& body = state.world.dynamics[slot];
    const ReportedBody& reported = state.reported[slot];
    write("", body.id, IsBodyId{});
    write("", body.layer);
    for_each_body_field(body, reported, write);
    write("", !is_empty(reported.bounds));
    if (!is_empty(reported.bounds)) {
        for_each_box_field(reported.bounds, write);
    }
    if (body.mover) {
        for_each_placement_field(body.mover->from, write);
        for_each_placement_field(body.mover->to, write);
    } else if ((body.layer & player_layers) != 0) {
        const Participant& participant = state.players[body.player];
        write.text(save_player(participant.state.player));
        write("", participant.state.player.memory.underfoot.body, IsBodyId{});
        for_each_participant_field(participant, write);
        for_each_rare_game_field(participant.state, write);
    }
}

/// Throws `Error` unless the body is one that a scene could have in that slot.
void check_body(const DynamicBody& body, const ReportedBody& reported, Slot slot,
                const Level& level) {
    const bool is_from_map = slot < level.crates.size();
    const bool has_right_id =
        is_from_map ? body.id == level.crates[slot].body && body.layer == layer::crate
                    : body.id / first_dynamic_body == 1 && body.id % Dynamics::slot_count == slot;
    const bool is_known = body.layer == 0 || std::has_single_bit(body.layer);
    const bool has_right_flags =
        (body.layer == layer::crate || !body.crate.is_awake) &&
        (body.layer == layer::mover || !body.is_moving) &&
        (body.layer == 0 ? body.is_changed || !reported.is_trigger
                         : reported.is_trigger == (body.layer == layer::trigger));
    if (!has_right_id || !is_known || !has_right_flags) {
        throw Error("the body " + std::to_string(body.id) + " is not as any scene has one");
    }
    check_box(body.box, (body.layer & layer::boxes) != 0 ? 1.0F / 64.0F : 0.0F, "a body's box");
    check_crate({body.crate.push_speed, body.crate.friction});
    check_number(body.mover_speed, 0.0F, fastest_mover, "a mover's speed");
}

/// `shapes` are the bodies that the scene has now.
DynamicBody read_body(SceneReader& read, SceneState& state, const Dynamics& shapes) {
    const auto slot = static_cast<Slot>(state.reported.size());
    ReportedBody& reported = state.reported.emplace_back();
    DynamicBody body;
    read("id", body.id, IsBodyId{});
    read("kind", body.layer, layer::trigger);
    for_each_body_field(body, reported, read);
    if (read.whole(1, "reported") == 1) {
        for_each_box_field(reported.bounds, read);
    }
    check_body(body, reported, slot, *state.level);
    body.path_start = body.path_end = body.position;
    state.trigger_count += reported.is_trigger ? 1 : 0;

    if (body.layer == layer::mover) {
        const Slot own = shapes.slot_of(body.id);
        body.mover = own != no_slot ? shapes[own].mover : std::nullopt;
        if (!body.mover) {
            throw Error("it has the mover " + std::to_string(body.id) +
                        ", whose shape this scene lacks; add the same bodies first");
        }
        for (Placement* placement : {&body.mover->from, &body.mover->to}) {
            for_each_placement_field(*placement, read);
            check_placement(*placement);
        }
    } else if ((body.layer & player_layers) != 0) {
        body.player = static_cast<std::uint32_t>(state.players.size());
        Participant& participant = state.players.emplace_back(
            Participant{.state = {load_player(read.take(read.length()))}, .slot = slot});
        read("stands_on", participant.state.player.memory.underfoot.body, IsBodyId{});
        for_each_participant_field(participant, read);
        for_each_rare_game_field(participant.state, read);
        check_command(participant.input.command);
        sanitize_player(participant.state, *state.level);
        body.position = participant.state.player.origin;
    }
    return body;
}

std::span<const std::uint8_t> checked_contents(std::span<const std::uint8_t> bytes) {
    if (bytes.size() < scene_head_size + scene_check_size || bytes[0] != 'S' || bytes[1] != 'S') {
        throw Error("these bytes are not one");
    }
    if (bytes[2] != scene_version) {
        throw Error("it is of version " + std::to_string(bytes[2]) + ", and this release knows " +
                    std::to_string(scene_version));
    }
    const std::span<const std::uint8_t> checked = bytes.first(bytes.size() - scene_check_size);
    if (bits_of(bytes.last(scene_check_size)) != checksum_of(checked)) {
        throw Error("it is damaged");
    }
    return checked.subspan(scene_head_size);
}

void load_into(detail::SceneData& data, std::span<const std::uint8_t> bytes) {
    const Level& level = *data.level;
    SceneReader read{checked_contents(bytes), level};
    if (!level.has_hash(read.text())) {
        throw Error("it is of another map");
    }
    detail::SceneData loaded{data.level, read_settings(read)};
    read("time", loaded.world.time);
    read("backwards", loaded.backwards);
    read_entities(read, loaded);

    std::vector<DynamicBody> bodies;
    loaded.reported.clear();
    for (std::size_t left = read.length(); left > 0; --left) {
        bodies.push_back(read_body(read, loaded, data.world.dynamics));
    }
    if (!read.is_done() || bodies.size() < level.crates.size()) {
        throw Error("it holds more or less than a scene of this map");
    }
    loaded.world.dynamics.assign(std::move(bodies), loaded.world.movers_on_grid);
    sanitize_world(loaded.world, level);
    data = loaded;
}

}  // namespace

std::vector<std::uint8_t> Scene::save() const {
    const SceneState& state = *data_;
    SceneWriter write{*state.level};
    write.text(state.level->hash);
    write_settings(write, state.settings);
    write("", state.world.time);
    write("", state.backwards);
    write_entities(write, state);
    write.whole(state.world.dynamics.size());
    for (Slot slot = 0; slot < state.world.dynamics.size(); ++slot) {
        write_body(write, state, slot);
    }
    append_bits(write.bytes, checksum_of(write.bytes), scene_check_size);
    return std::move(write.bytes);
}

void Scene::load(std::span<const std::uint8_t> bytes) {
    try {
        load_into(*data_, bytes);
    } catch (const Error& error) {
        throw Error(std::string{"saved scene: "} + error.what());
    }
}

}  // namespace strafelab
