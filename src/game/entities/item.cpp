// Quake III's weapons, ammunition and power-ups, the entities that give them and take them away,
// and Half-Life's long jump.

#include "collision/brush.hpp"
#include "game/entities/effect.hpp"
#include "level/start_scene.hpp"

#include <algorithm>

namespace strafelab {
namespace {

enum class ItemType : std::uint8_t { weapon, ammunition, quad, haste, suit, flight, long_jump };

struct ItemClass {
    std::string_view classname;
    std::string_view title;
    ItemType type;
    float count = 0.0F;  ///< Rounds or seconds, unless the key `count` says otherwise.
    float wait = forever;
    Weapon weapon = Weapon::none;
};

constexpr auto item_classes = std::to_array<ItemClass>({
    {"weapon_rocketlauncher", "the rocket launcher", ItemType::weapon, 10, 5, Weapon::rocket},
    {"weapon_grenadelauncher", "the grenade launcher", ItemType::weapon, 10, 5, Weapon::grenade},
    {"weapon_plasmagun", "the plasma gun", ItemType::weapon, 50, 5, Weapon::plasma},
    {"ammo_rockets", "", ItemType::ammunition, 5, 40, Weapon::rocket},
    {"ammo_grenades", "", ItemType::ammunition, 5, 40, Weapon::grenade},
    {"ammo_cells", "", ItemType::ammunition, 30, 40, Weapon::plasma},
    {"item_quad", "quad damage", ItemType::quad, 30, 120},
    {"item_haste", "haste", ItemType::haste, 30, 120},
    {"item_enviro", "the battle suit", ItemType::suit, 30, 120},
    {"item_flight", "flight", ItemType::flight, 60, 120},
    {"item_longjump", "the long jump: crouch and then jump, at a run", ItemType::long_jump},
});

const ItemClass* item_class_named(std::string_view classname) {
    for (const ItemClass& kind : item_classes) {
        if (kind.classname == classname) {
            return &kind;
        }
    }
    return nullptr;
}

/// Where the player's origin must be, from a Quake III item's, to take it.
const Box item_reach{{-50, -36, -36}, {44, 36, 36}};

/// It is `off` while it is not there to be taken.
struct Item final : Behaviour {
    ItemClass kind{};

    [[nodiscard]] EntityTraits traits(const Entity& /*entity*/) const override {
        return {.is_trigger = true, .has_progress = false};
    }

    void use(const EntityRef& self, const Use& /*use*/) const override {
        self.halt();
        self.state.off = false;
    }

    void think(const EntityRef& self, double /*late*/) const override { self.state.off = false; }

    /// A player who respawns has lost everything, so must not have to wait for it.
    bool before_respawn(const EntityRef& self) const override {
        use(self, {});
        return true;
    }

    void touch(const EntityRef& self, const Command& /*command*/) const override {
        const glm::vec3 offset = self.context.player.origin - self.entity.start;
        if (self.state.off) {
            return;
        }
        if (kind.type == ItemType::long_jump) {
            // It is never used up, so it is there again for a player who has died.
            if (!self.context.actor.inventory.long_jump && self.context.items) {
                give(self);
                self.fire();
            }
        } else if (overlap({offset, offset}, item_reach)) {
            give(self);
            self.state.off = true;
            if (kind.wait != forever) {
                self.think_in(kind.wait);
            }
            self.fire();
        }
    }

    void give(const EntityRef& self) const {
        if (!self.context.items && kind.type != ItemType::suit) {
            return;
        }
        Inventory& inventory = self.context.actor.inventory;
        const auto add_time = [&](double& until) {
            const bool is_new = until <= self.now();
            until = std::max(until, self.now()) + double{kind.count};
            return is_new;
        };
        bool is_new = false;
        switch (kind.type) {
        case ItemType::weapon:
        case ItemType::ammunition:
            is_new = give_rounds(inventory);
            break;
        case ItemType::quad:
            is_new = add_time(inventory.quad_until);
            break;
        case ItemType::haste:
            is_new = add_time(inventory.haste_until);
            break;
        case ItemType::suit:
            is_new = add_time(self.context.actor.health.suit_until);
            break;
        case ItemType::flight:
            is_new = add_time(inventory.flight_until);
            break;
        case ItemType::long_jump:
            is_new = inventory.long_jump = true;
            break;
        }
        if (is_new) {
            self.tell(Message::Kind::got_item);
        }
    }

    /// Returns whether it is a weapon that the player did not have. They change to such a one.
    bool give_rounds(Inventory& inventory) const {
        constexpr int most_rounds = 200;
        const auto slot = static_cast<std::size_t>(kind.weapon);
        const int count = static_cast<int>(kind.count);
        int& rounds = inventory.rounds[slot];
        if (count == Inventory::endless || rounds == Inventory::endless) {
            rounds = Inventory::endless;
        } else if (count > 0) {
            const int more = kind.type == ItemType::weapon ? std::max(count - rounds, 1) : count;
            rounds = std::min(rounds + more, most_rounds);
        }
        const bool is_new =
            kind.type == ItemType::weapon && !std::exchange(inventory.owned[slot], true);
        inventory.wanted = is_new ? kind.weapon : inventory.wanted;
        return is_new;
    }
};

/// `target_give`. Its items are in `Entity::outputs`.
struct Giver final : Behaviour {
    void use(const EntityRef& self, const Use& /*use*/) const override {
        constexpr std::size_t most_given = 64;
        const std::span<const EntityId> items = self.group(self.entity.outputs.front());
        for (const EntityId id : items.first(std::min(items.size(), most_given))) {
            if (const EntityRef item{self.context, id}; item.entity.is<Item>()) {
                item.entity.as<Item>().give(item);
            }
        }
    }
};

/// `target_init` and `target_remove_powerups`.
struct PlayerReset final : Behaviour {
    bool keeps_health = false;
    bool keeps_weapons = false;
    bool keeps_power_ups = false;

    void use(const EntityRef& self, const Use& /*use*/) const override {
        Inventory& inventory = self.context.actor.inventory;
        Health& health = self.context.actor.health;
        if (!keeps_health) {
            health = {.bonus_since = self.now(), .suit_until = health.suit_until};
        }
        if (!keeps_weapons) {
            inventory.owned = {};
            inventory.rounds = {};
        }
        if (!keeps_power_ups) {
            inventory.quad_until = inventory.haste_until = inventory.flight_until = 0.0;
            health.suit_until = 0.0;
        }
    }
};

float count_of(const EntityKeys& keys, const ItemClass& kind, bool is_defrag) {
    const float count = keys.nonzero("count", kind.count);
    if (kind.weapon == Weapon::none) {
        return std::max(count, 0.0F);
    }
    return count < 0.0F && is_defrag ? float{Inventory::endless} : std::clamp(count, 0.0F, 200.0F);
}

}  // namespace

void add_item(LevelBuilder& builder, const EntityKeys& keys) {
    Level& level = builder.level();
    const bool is_quake3 = keys.in(Dialect::quake3);
    level.has_weapons = level.has_weapons || (is_quake3 && keys.classname().starts_with("weapon_"));
    const ItemClass* const kind = item_class_named(keys.classname());
    if (kind == nullptr || (!is_quake3 && kind->type != ItemType::long_jump)) {
        (keys.classname() == "item_enviro" ? add_suit : add_pickup)(builder, keys);
        return;
    }
    Item item;
    item.kind = *kind;
    item.kind.count = count_of(keys, *kind, builder.map_entities().has_class("target_starttimer"));
    const float wait = keys.nonzero("wait", kind->wait);
    item.kind.wait = wait < 0.0F ? forever : wait;
    Entity& entity = builder.add(keys, item);
    entity.hint = kind->title;
    entity.starts_off = is_quake3 && keys.is_named();
    entity.prop = kind->type == ItemType::weapon       ? Prop::weapon
                  : kind->type == ItemType::ammunition ? Prop::ammunition
                                                       : Prop::power_up;
    level.has_movement_items = level.has_movement_items || kind->type == ItemType::haste ||
                               kind->type == ItemType::flight || kind->type == ItemType::long_jump;
}

void add_giver(LevelBuilder& builder, const EntityKeys& keys) {
    Entity& entity = builder.add(keys, Giver{});
    entity.outputs = {std::exchange(entity.target, 0)};
}

void add_player_reset(LevelBuilder& builder, const EntityKeys& keys) {
    const bool is_init = keys.classname() == "target_init";
    PlayerReset reset;
    reset.keeps_health = !is_init || keys.flag(2);
    reset.keeps_weapons = !is_init || keys.flag(4);
    reset.keeps_power_ups = is_init && keys.flag(8);
    builder.add(keys, reset);
}

void drop_items(LevelBuilder& builder) {
    constexpr float half_size = 15.0F;
    SceneCache cache{builder.level().bodies};
    const StartScene scene{builder.level(), cache};
    for (EntityId id = 0; id < builder.entities().size(); ++id) {
        Entity& entity = builder.entities()[id];
        if (!entity.is<Item>()) {
            continue;
        }
        const EntityKeys keys = builder.keys_of(id);
        const glm::vec3 origin = keys.origin();
        const glm::vec3 below{origin.x, origin.y, std::min(origin.z, builder.level().bounds.min.z)};
        const Hit floor = scene.sweep({origin, below, grown({}, glm::vec3{half_size})});
        const bool stays = floor.starts_solid || floor.fraction == 1.0F ||
                           (keys.in(Dialect::quake3) && keys.flag(1));
        entity.start = stays ? origin : floor.end;
        entity.travel = {entity.start, entity.start};
        const bool is_long_jump = entity.as<Item>().kind.type == ItemType::long_jump;
        builder.give_zone(id,
                          {solid_box(moved(is_long_jump ? grown({}, glm::vec3{16.0F}) : item_reach,
                                           entity.start))});
    }
}

}  // namespace strafelab
