// Source's filters, which let a trigger take only a player of some name or class.

#include "base/text.hpp"
#include "game/entities/effect.hpp"

#include <algorithm>

namespace strafelab {
namespace {

/// A master for triggers. Its `count` is 1 while the player meets its test, before any negation.
struct Filter final : Behaviour {
    enum class Test : std::uint8_t { name, classname, all, any };

    Test test = Test::name;
    std::string wanted;           ///< A `*` at its end stands for any ending.
    std::vector<EntityId> parts;  ///< The filters that `all` and `any` ask.
    bool is_negated = false;
    bool is_met_at_start = false;

    [[nodiscard]] bool is_multiple() const { return test == Test::all || test == Test::any; }

    [[nodiscard]] bool matches(std::string_view name) const {
        return wanted.ends_with('*')
                   ? name.starts_with(std::string_view{wanted}.substr(0, wanted.size() - 1))
                   : name == wanted;
    }

    template <class Passes>
    [[nodiscard]] bool is_met_by_parts(Passes passes) const {
        return test == Test::all ? std::ranges::all_of(parts, passes)
                                 : std::ranges::any_of(parts, passes);
    }

    [[nodiscard]] EntityTraits traits(const Entity& /*entity*/) const override {
        return {.needs_no_use = true};
    }

    void connect_outputs(Entity& entity, const AddOutputs& add) override {
        entity.outputs = {add("onfail"), add("onpass")};
    }

    void start(const EntityRef& self) const override { self.state.count = is_met_at_start ? 1 : 0; }

    bool input(const EntityRef& self, const Use& use) const override {
        if (use.input == InputKind::test_activator) {
            for (const EntityId id : self.group(self.entity.outputs[is_open(self.state) ? 1 : 0])) {
                EntityRef{self.context, id}.use({self.id});
            }
        }
        return true;
    }

    [[nodiscard]] bool is_open(const EntityState& state) const override {
        return (state.count != 0) != is_negated;
    }
};

/// Gives the player a name or class. Only the filters remember it.
struct PlayerRename final : Effect {
    Filter::Test kind = Filter::Test::name;
    std::string name;
    GroupId filters = 0;  ///< Each comes after its parts.

    void apply(const EntityRef& self) const override {
        const auto passes = [&self](EntityId id) {
            const EntityRef part{self.context, id};
            return part.entity.behaviour->is_open(part.state);
        };
        for (const EntityId id : self.group(filters)) {
            const EntityRef other{self.context, id};
            if (const Filter& filter = other.entity.as<Filter>(); filter.is_multiple()) {
                other.state.count = filter.is_met_by_parts(passes) ? 1 : 0;
            } else if (filter.test == kind) {
                other.state.count = filter.matches(name) ? 1 : 0;
            }
        }
    }
};

/// The filter that a key names. None, with a warning, if that is of a class that we do not run.
EntityId filter_named(LevelBuilder& builder, const EntityKeys& keys, std::string_view key) {
    const std::string_view name = keys.text(key);
    const MapEntity* map_entity = builder.map_entities().named(name).first;
    const EntityId filter = builder.entity_of(map_entity);
    if (filter != no_entity && builder.entities()[filter].is<Filter>()) {
        return filter;
    }
    if (map_entity != nullptr) {
        keys.warn("the filter " + in_quotes(name) + " is a " + one_line(map_entity->classname) +
                  ", which is not run, so every player passes it");
    }
    return no_entity;
}

/// Puts the filters in an order in which each comes after its parts, and tests a new player.
class FilterSorter {
public:
    explicit FilterSorter(LevelBuilder& builder)
        : builder_(builder), is_seen_(builder.entities().size()) {}

    void add(EntityId id, int depth = 0) {
        constexpr int deepest = 64;
        if (is_seen_[id] || depth > deepest) {
            return;
        }
        is_seen_[id] = true;
        Filter& filter = filter_at(id);
        if (filter.is_multiple()) {
            add_parts(id, depth);
        } else {
            filter.is_met_at_start =
                filter.matches(filter.test == Filter::Test::name ? "" : "player");
        }
        order.push_back(id);
    }

    std::vector<EntityId> order;

private:
    Filter& filter_at(EntityId id) { return builder_.entities()[id].as<Filter>(); }

    void add_parts(EntityId id, int depth) {
        const EntityKeys keys = builder_.keys_of(id);
        Filter& filter = filter_at(id);
        bool has_unknown_part = false;
        for (const char* key : {"filter01", "filter02", "filter03", "filter04", "filter05"}) {
            if (const EntityId part = filter_named(builder_, keys, key); part != no_entity) {
                add(part, depth + 1);
                filter.parts.push_back(part);
            } else if (builder_.map_entities().named(keys.text(key)).first != nullptr) {
                has_unknown_part = true;
            }
        }
        if (has_unknown_part && filter.test == Filter::Test::any) {
            filter.test = Filter::Test::all;  // That part passes everyone.
            filter.parts.clear();
        }
        filter.is_met_at_start = filter.is_met_by_parts([this](EntityId part) {
            return filter_at(part).is_met_at_start != filter_at(part).is_negated;
        });
    }

    LevelBuilder& builder_;
    std::vector<bool> is_seen_;
};

}  // namespace

void add_filter(LevelBuilder& builder, const EntityKeys& keys) {
    Filter filter;
    if (keys.classname() == "filter_multi") {
        filter.test = keys.text("filtertype") == "1" ? Filter::Test::any : Filter::Test::all;
    } else if (keys.classname() == "filter_activator_class") {
        filter.test = Filter::Test::classname;
    }
    filter.wanted =
        lowered(keys.text(filter.test == Filter::Test::classname ? "filterclass" : "filtername"));
    filter.is_negated = keys.text("negated") == "1";
    builder.add(keys, filter);
}

void add_rename_part(LevelBuilder& builder, const EntityKeys& keys, bool is_class,
                     std::string_view name) {
    PlayerRename rename;
    rename.kind = is_class ? Filter::Test::classname : Filter::Test::name;
    rename.name = name;
    builder.add_part(keys, rename);
}

void link_filters(LevelBuilder& builder) {
    const GroupId filters = builder.add_group({});
    FilterSorter sorter{builder};
    for (EntityId id = 0; id < builder.entities().size(); ++id) {
        Entity& entity = builder.entities()[id];
        if (entity.is<Filter>()) {
            sorter.add(id);
        } else if (entity.is<PlayerRename>()) {
            entity.as<PlayerRename>().filters = filters;
        } else if (const EntityId filter =
                       entity.zone != 0 ? filter_named(builder, builder.keys_of(id), "filtername")
                                        : no_entity;
                   filter != no_entity) {
            entity.master = filter;
        }
    }
    builder.level().groups[filters] = std::move(sorter.order);
}

}  // namespace strafelab
