#pragma once

#include "level/map_entities.hpp"
#include "level/shapes.hpp"

#include <deque>
#include <map>
#include <set>
#include <vector>

namespace strafelab {

/// A level while it is being built, with the functions that the entity classes call to build it.
class LevelBuilder {
public:
    LevelBuilder(MapData& map, Level& level, Purpose purpose);

    [[nodiscard]] Purpose purpose() const { return purpose_; }
    [[nodiscard]] Level& level() { return level_; }
    [[nodiscard]] const MapEntities& map_entities() const { return map_entities_; }

    /// An entity's geometry; empty if it has no brushes. Call it only once for each entity.
    [[nodiscard]] Shape shape(const EntityKeys& keys, Role role);
    /// The bounds of the entity's shape; empty if `shape` has not been called for it.
    [[nodiscard]] Box model_bounds(const MapEntity& map_entity) const;
    /// The middle of its `origin` brush, or else its `origin`, or in a mesh file its node's origin.
    [[nodiscard]] glm::vec3 pivot(const EntityKeys& keys) const;
    /// An axis through the pivot: along Z, or along X or Y if one of these spawnflags is set.
    [[nodiscard]] Hinge hinge(const EntityKeys& keys, unsigned x_flag, unsigned y_flag) const;
    /// The point entity that it targets, or null with a warning.
    [[nodiscard]] const MapEntity* destination(const EntityKeys& keys);
    /// Warns that an entity is skipped because of its target, which `fault` goes on to describe.
    void skip_for_target(const EntityKeys& keys, const std::string& fault);
    /// Leaves an entity's target out of the check for missing names.
    void skip_target_check(const EntityKeys& keys) { unchecked_.insert(&keys.map_entity()); }
    [[nodiscard]] bool skips_target_check(const MapEntity& map_entity) const {
        return unchecked_.contains(&map_entity);
    }

    /// Makes a shape part of the static world.
    void merge(Shape shape);
    /// Draws a shape without making it solid.
    void show(Shape shape, BodyId body = 0, Accent accent = Accent::none);
    /// Counts an entity among those that we do not run.
    void count_as_not_run(const EntityKeys& keys) { not_run_.push_back(&keys.map_entity()); }

    /// Adds an entity under its name, with the targets that its keys give. The reference stays
    /// valid.
    template <class Kind>
    Entity& add(const EntityKeys& keys, Kind behaviour) {
        add_part(keys, std::move(behaviour));
        return read_usual_keys(keys);
    }
    /// Adds an entity that is only a part of the map's entity, with no name and no targets.
    template <class Kind>
    Entity& add_part(const EntityKeys& keys, Kind behaviour) {
        sources_.push_back(keys);
        return entities_.emplace_back(Entity{std::make_shared<Kind>(std::move(behaviour)),
                                             &kind_tag<Kind>, name_for(keys),
                                             keys.map_entity().line});
    }
    /// The id of the entity last added.
    [[nodiscard]] EntityId last() const { return static_cast<EntityId>(entities_.size() - 1); }
    [[nodiscard]] std::deque<Entity>& entities() { return entities_; }
    [[nodiscard]] EntityKeys keys_of(EntityId id) const { return sources_[id]; }
    [[nodiscard]] EntityId entity_of(const MapEntity* map_entity) const;

    // These are for the entity last added.
    void give_body(Shape shape, Accent accent, const Hinge& hinge = {});
    /// The zone of a trigger, as large as the map's game takes it to be.
    void give_trigger_zone(Shape shape, Accent accent = Accent::none);
    void give_exact_zone(Shape shape, Accent accent = Accent::none);

    void give_zone(EntityId id, std::vector<Brush> brushes);
    /// Extends a body's range in the broad phase, for an entity that acts beyond its body or zone.
    void widen(BodyId body, const Box& range) {
        bodies_[body - 1].range = united(bodies_[body - 1].range, range);
    }
    /// The bounds of a body or zone where it was built.
    [[nodiscard]] Box bounds(BodyId body) const { return drawn_[body - 1]; }

    [[nodiscard]] const std::vector<Brush>& brushes(BodyId body) const {
        return bodies_[body - 1].brushes;
    }

    [[nodiscard]] GroupId group(std::string_view name);
    /// The groups of all the names that begin with `start`.
    [[nodiscard]] std::vector<GroupId> groups_starting(std::string_view start) const;
    [[nodiscard]] GroupId add_group(std::vector<EntityId> members);
    /// The bit for the key that an item's class stands for. Only 32 kinds of key get one.
    [[nodiscard]] KeySet key(std::string_view classname);

    // These are for when all entities have been added.

    /// Gives the level its static world, and the bodies and entities as they are so far.
    void assemble();
    /// Adds an entity's body to the static world too, in its starting pose.
    void freeze(EntityId id);

    [[nodiscard]] const std::vector<Brush>& static_brushes() const { return static_brushes_; }
    [[nodiscard]] const std::vector<const MapEntity*>& not_run() const { return not_run_; }

private:
    Entity& read_usual_keys(const EntityKeys& keys);
    BodyId add_body(EntityId owner, BodyDef body_def, const Box& drawn);
    [[nodiscard]] std::string name_for(const EntityKeys& keys);

    MapData& map_;
    Level& level_;
    Purpose purpose_;
    MapEntities map_entities_;
    std::vector<Brush> static_brushes_;
    std::vector<Hulls> static_hulls_;
    std::vector<Mesh> static_meshes_;
    std::optional<World> world_;
    std::vector<BodyDef> bodies_;
    std::vector<Box> drawn_;
    std::map<BodyId, TrianglePoints> body_triangles_;  ///< What their meshes were made from.
    std::deque<Entity> entities_;
    std::vector<EntityKeys> sources_;
    std::map<const MapEntity*, EntityId> entity_of_;
    std::map<const MapEntity*, Box> model_bounds_;
    std::map<std::string, GroupId> groups_;
    std::map<std::string, int> names_;
    std::vector<const MapEntity*> not_run_;
    std::set<const MapEntity*> unchecked_;
};

// The last steps of `build_level`. The level must have been assembled.
void add_landmarks(LevelBuilder& builder);
void warn_of_broken_links(LevelBuilder& builder);

/// The space in which an item is picked up, around the place where it lies.
inline const Box pickup_box{{-16, -16, 0}, {16, 16, 56}};

/// Where an item lies once it has dropped to the floor.
[[nodiscard]] glm::vec3 pickup_place(const EntityKeys& keys, glm::vec3 origin,
                                     const Collider& scene, const Level& level);

/// The BFG, the gauss gun, shooters and armour. Trick maps may need them, so the note on what is
/// not run counts each by its own class.
[[nodiscard]] bool is_left_out_tool(std::string_view classname);

[[nodiscard]] bool is_spawn(const MapEntity& map_entity);

/// Fills `level.spawns` with places that are free and above ground, the best first. If the map
/// names none, looks for one on the static brushes. The level's bodies must be built.
void add_spawns(LevelBuilder& builder);

}  // namespace strafelab
