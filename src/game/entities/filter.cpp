// Source's filters, which let a trigger take only a player of some name or class.

#include "base/text.hpp"
#include "game/entities/effect.hpp"

namespace strafelab {
namespace {

/// A master for triggers. Its `count` is 1 while the player has the name that it looks for.
struct Filter final : Behaviour {
    bool is_class = false;
    std::string wanted;
    bool is_negated = false;

    [[nodiscard]] EntityTraits traits(const Entity& /*entity*/) const override {
        return {.needs_no_use = true};
    }

    void start(const EntityRef& self) const override {
        self.state.count = wanted == (is_class ? "player" : "") ? 1 : 0;
    }

    [[nodiscard]] bool is_open(const EntityState& state) const override {
        return (state.count != 0) != is_negated;
    }
};

/// Gives the player a name or class. Only the filters remember it.
struct PlayerRename final : Effect {
    bool is_class = false;
    std::string name;
    GroupId filters = 0;

    void apply(const EntityRef& self) const override {
        for (const EntityId id : self.group(filters)) {
            const EntityRef other{self.context, id};
            if (const Filter& filter = other.entity.as<Filter>(); filter.is_class == is_class) {
                other.state.count = filter.wanted == name ? 1 : 0;
            }
        }
    }
};

void link_filter(LevelBuilder& builder, EntityId id) {
    const EntityKeys keys = builder.keys_of(id);
    const std::string_view name = keys.text("filtername");
    const MapEntity* map_entity = builder.map_entities().named(name).first;
    if (builder.entities()[id].zone == 0 || map_entity == nullptr) {
        return;
    }
    const EntityId filter = builder.entity_of(map_entity);
    if (filter != no_entity && builder.entities()[filter].is<Filter>()) {
        builder.entities()[id].master = filter;
    } else {
        keys.warn("the filter " + in_quotes(name) + " is a " + one_line(map_entity->classname) +
                  ", which is not run, so every player passes it");
    }
}

}  // namespace

void add_filter(LevelBuilder& builder, const EntityKeys& keys) {
    Filter filter;
    filter.is_class = keys.classname() == "filter_activator_class";
    filter.wanted = lowered(keys.text(filter.is_class ? "filterclass" : "filtername"));
    filter.is_negated = keys.text("negated") == "1";
    builder.add(keys, filter);
}

void add_rename_part(LevelBuilder& builder, const EntityKeys& keys, bool is_class,
                     std::string_view name) {
    PlayerRename rename;
    rename.is_class = is_class;
    rename.name = name;
    builder.add_part(keys, rename);
}

void link_filters(LevelBuilder& builder) {
    const GroupId filters = builder.add_group({});
    for (EntityId id = 0; id < builder.entities().size(); ++id) {
        const Entity& entity = builder.entities()[id];
        link_filter(builder, id);
        if (entity.is<Filter>()) {
            builder.level().groups[filters].push_back(id);
        } else if (entity.is<PlayerRename>()) {
            entity.as<PlayerRename>().filters = filters;
        }
    }
}

}  // namespace strafelab
