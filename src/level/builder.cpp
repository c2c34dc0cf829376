#include "level/builder.hpp"

#include "base/text.hpp"
#include "collision/brush.hpp"
#include "collision/brush_set.hpp"
#include "collision/contents.hpp"
#include "level/mesh_solids.hpp"

#include <algorithm>
#include <cassert>

namespace strafelab {
namespace {

bool is_ladder_brush(const Brush& brush) {
    return detail::BrushShape::of(brush).ladder;
}

/// Where a ladder is flush with a wall, a trace hits whichever comes first, so that must be the
/// ladder.
void put_ladders_first(std::vector<Brush>& brushes) {
    std::stable_partition(brushes.begin(), brushes.end(), is_ladder_brush);
}

/// Quake adds an entity's `origin` to its brushes. Later compilers subtract it from them first, as
/// Quake's do for an `origin` brush and for rotating entities. A train is moved to its path anyway.
bool is_moved_by_origin(const EntityKeys& keys, const MapModel& model, Dialect dialect) {
    const std::string& name = keys.classname();
    return dialect == Dialect::quake && !keys.text("origin").empty() && !model.pivot &&
           !contains(name, "rotat") && name != "func_pendulum" && name != "func_train" &&
           !name.starts_with("func_detail");
}

std::string plain_word(std::string_view text) {
    std::string word = lowered(text.substr(0, 32));
    std::replace_if(
        word.begin(), word.end(),
        [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); }, '_');
    return word;
}

/// The place that tells an entity from others of its class.
glm::vec3 place_for_name(const EntityKeys& keys, const MapData& map) {
    if (const std::optional<std::size_t> index = keys.map_entity().model) {
        const MapModel& model = map.models[*index];
        if (!model.solids.empty()) {
            return bounds_of(model.solids.front().brush).min;
        }
        if (!model.objects.empty()) {
            return bounds_of_points(model.objects.front()).min;
        }
    }
    return parse_triple(keys.text("origin"), 1e6F).value_or(zero_vector);
}

std::string key_called(std::string_view classname) {
    if (classname.starts_with("item_key")) {
        return classname == "item_key1" ? "silver key" : "gold key";
    }
    std::string name = one_line(classname.substr(classname.find('_') + 1));
    std::replace(name.begin(), name.end(), '_', ' ');
    return name;
}

}  // namespace

LevelBuilder::LevelBuilder(MapData& map, Level& level, Purpose purpose)
    : map_(map), level_(level), purpose_(purpose), map_entities_(map.entities, level) {}

Shape LevelBuilder::shape(const EntityKeys& keys, Role role) {
    const std::optional<std::size_t> model = keys.map_entity().model;
    if (!model) {
        return {};
    }
    Shape shape = shape_of(map_, keys.map_entity(), role);
    const std::vector<MapWarning>& skipped = map_.models[*model].warnings;
    level_.warnings.insert(level_.warnings.end(), skipped.begin(), skipped.end());
    if (role != Role::world && is_moved_by_origin(keys, map_.models[*model], level_.dialect)) {
        shape.move(keys.origin());
    }
    model_bounds_[&keys.map_entity()] = shape.bounds;
    level_.has_marks =
        level_.has_marks || std::any_of(shape.solids.begin(), shape.solids.end(),
                                        [](const Solid& solid) { return has_marks(solid.brush); });
    return shape;
}

Box LevelBuilder::model_bounds(const MapEntity& map_entity) const {
    const auto found = model_bounds_.find(&map_entity);
    return found == model_bounds_.end() ? no_box() : found->second;
}

glm::vec3 LevelBuilder::pivot(const EntityKeys& keys) const {
    const std::optional<std::size_t> model = keys.map_entity().model;
    return (model ? map_.models[*model].pivot : std::nullopt).value_or(keys.origin());
}

Hinge LevelBuilder::hinge(const EntityKeys& keys, unsigned x_flag, unsigned y_flag) const {
    return {pivot(keys), keys.flag(x_flag) ? glm::vec3{1, 0, 0}
                                           : (keys.flag(y_flag) ? glm::vec3{0, 1, 0} : upward)};
}

void LevelBuilder::skip_for_target(const EntityKeys& keys, const std::string& fault) {
    keys.warn("skipped a " + one_line(keys.classname()) + " whose target " + fault);
    skip_target_check(keys);
}

const MapEntity* LevelBuilder::destination(const EntityKeys& keys) {
    const std::string_view name = keys.text("target");
    const MapEntity* point = map_entities_.named(name).first_point;
    if (point == nullptr || point == &keys.map_entity()) {
        skip_for_target(keys, (name.empty() ? "" : in_quotes(name) + " ") + "is missing");
        return nullptr;
    }
    return point;
}

void LevelBuilder::merge(Shape shape) {
    for (const Solid& solid : shape.solids) {
        static_brushes_.push_back(solid.brush);
    }
    static_hulls_.insert(static_hulls_.end(), shape.hulls.begin(), shape.hulls.end());
    static_meshes_.insert(static_meshes_.end(), shape.meshes.begin(), shape.meshes.end());
    if (!shape.triangles.empty()) {
        static_meshes_.push_back(mesh_of(shape.triangles));
    }
    show(std::move(shape));
}

void LevelBuilder::show(Shape shape, BodyId body, Accent accent) {
    assert(body <= bodies_.size());
    for (Polygon& polygon : shape.polygons) {
        const Surface surface = polygon.surface;
        const Accent own =
            surface.ladder ? Accent::ladder : (surface.slick ? Accent::slick : accent);
        level_.sides.push_back({std::move(polygon), body, own});
    }
}

std::string LevelBuilder::name_for(const EntityKeys& keys) {
    const glm::ivec3 place{place_for_name(keys, map_)};
    std::string name = plain_word(keys.classname()) + (keys.is_named() ? ":" : "") +
                       plain_word(keys.text("targetname")) + "@" + std::to_string(place.x) + "_" +
                       std::to_string(place.y) + "_" + std::to_string(place.z);
    const int count = ++names_[name];
    return count == 1 ? name : name + "~" + std::to_string(count);
}

Entity& LevelBuilder::read_usual_keys(const EntityKeys& keys) {
    assert(entities_.size() == sources_.size());
    Entity& entity = entities_.back();
    entity_of_[&keys.map_entity()] = last();
    entity.classname = keys.classname();
    entity.targetname = keys.text("targetname");
    if (keys.is_named()) {
        const GroupId own = group(keys.text("targetname"));
        level_.groups[own].push_back(last());
    }
    entity.target = group(keys.text("target"));
    if (!keys.in(Dialect::quake3)) {
        entity.delay = std::max(0.0F, keys.number("delay", 0.0F));
        entity.message = keys.lines("message");
        entity.killtarget = group(keys.text("killtarget"));
        entity.pathtarget = group(keys.text("pathtarget"));
    }
    return entity;
}

EntityId LevelBuilder::entity_of(const MapEntity* map_entity) const {
    const auto found = entity_of_.find(map_entity);
    return found == entity_of_.end() ? no_entity : found->second;
}

BodyId LevelBuilder::add_body(EntityId owner, BodyDef body_def, const Box& drawn) {
    assert(owner < entities_.size());
    put_ladders_first(body_def.brushes);
    bodies_.push_back(std::move(body_def));
    drawn_.push_back(drawn);
    level_.owners.push_back(owner);
    return static_cast<BodyId>(bodies_.size());
}

void LevelBuilder::give_body(Shape shape, Accent accent, const Hinge& hinge) {
    const Box drawn = is_empty(shape.bounds) ? Box{} : shape.bounds;
    Entity& entity = entities_.back();
    assert(entity.body == 0);
    entity.body = add_body(last(), {shape.brushes(), no_box(), hinge, false, shape.hulls}, drawn);
    if (!shape.triangles.empty()) {
        bodies_.back().meshes.push_back(mesh_of(shape.triangles));
        body_triangles_[entity.body] = shape.triangles;
    }
    show(std::move(shape), entity.body, accent);
}

void LevelBuilder::give_zone(EntityId id, std::vector<Brush> brushes) {
    assert(entities_[id].zone == 0);
    if (!brushes.empty()) {
        const Box bounds = bounds_of(brushes);
        entities_[id].zone = add_body(id, {std::move(brushes), bounds, {}, true}, bounds);
    }
}

void LevelBuilder::give_exact_zone(Shape shape, Accent accent) {
    give_zone(last(), shape.brushes());
    show(std::move(shape), entities_.back().zone, accent);
}

void LevelBuilder::give_trigger_zone(Shape shape, Accent accent) {
    // Quake and Quake II test only bounding boxes, each of which they grow by 1.
    const bool is_exact = level_.dialect != Dialect::quake && level_.dialect != Dialect::quake2;
    if (!is_exact && !shape.solids.empty()) {
        shape.solids = {{solid_box(grown(shape.bounds, glm::vec3{2.0F}))}};
    }
    give_exact_zone(std::move(shape), accent);
}

GroupId LevelBuilder::add_group(std::vector<EntityId> members) {
    level_.groups.push_back(std::move(members));
    level_.group_names.emplace_back();
    return static_cast<GroupId>(level_.groups.size() - 1);
}

GroupId LevelBuilder::group(std::string_view name) {
    if (name.empty()) {
        return 0;
    }
    GroupId& id = groups_[map_entities_.spelling(name)];
    if (id == 0) {
        id = add_group({});
        level_.group_names.back() = name;
    }
    return id;
}

std::vector<GroupId> LevelBuilder::groups_starting(std::string_view start) const {
    const std::string wanted = map_entities_.spelling(start);
    std::vector<GroupId> found;
    for (auto at = groups_.lower_bound(wanted);
         at != groups_.end() && at->first.starts_with(wanted); ++at) {
        found.push_back(at->second);
    }
    return found;
}

KeySet LevelBuilder::key(std::string_view classname) {
    constexpr std::size_t most_kinds = std::numeric_limits<KeySet>::digits;
    std::vector<std::string>& keys = level_.keys;
    const std::string name = key_called(lowered(classname));
    const auto index =
        static_cast<std::size_t>(std::find(keys.begin(), keys.end(), name) - keys.begin());
    if (index == keys.size() && index < most_kinds) {
        keys.push_back(name);
    }
    return index < most_kinds ? KeySet{1} << index : 0;
}

void LevelBuilder::freeze(EntityId id) {
    assert(entities_[id].body != 0);
    const Entity& entity = entities_[id];
    for (const Brush& brush : bodies_[entity.body - 1].brushes) {
        static_brushes_.push_back(moved(brush, entity.pose_at(entity.start).offset));
    }
    for (Hulls model : bodies_[entity.body - 1].hulls) {
        model.move(entity.pose_at(entity.start).offset);
        static_hulls_.push_back(model);
    }
    if (const auto found = body_triangles_.find(entity.body); found != body_triangles_.end()) {
        Shape shape{.bounds = bounds(entity.body), .triangles = found->second};
        shape.move(entity.pose_at(entity.start).offset);
        static_meshes_.push_back(mesh_of(shape.triangles));
    }
    world_.reset();
}

void LevelBuilder::assemble() {
    if (!world_) {
        put_ladders_first(static_brushes_);
        std::vector<glm::vec3> starts;
        for (const MapEntity* map_entity : map_entities_.in_play()) {
            if (is_spawn(*map_entity)) {
                const auto origin = parse_triple(map_entity->text("origin"), 1e6F);
                starts.push_back(origin.value_or(zero_vector) + upward);
            }
        }
        world_ = detail::BrushSet::world_of(static_brushes_, static_hulls_, static_meshes_, starts);
    }
    Box bounds =
        united(bounds_of(static_brushes_), detail::BrushSet::of(*world_).meshes().bounds());
    for (Entity& entity : entities_) {
        entity.traits = entity.behaviour->traits(entity);
        if (entity.body != 0) {
            BodyDef& body_def = bodies_[entity.body - 1];
            const Box built = body_def.hulls.empty() ? this->bounds(entity.body)
                                                     : united(this->bounds(entity.body),
                                                              body_def.hulls.front().bounds);
            const Box drawn =
                body_def.hinge.axis == zero_vector ? built : turning_room(built, body_def.hinge);
            widen(entity.body, {drawn.min + entity.travel.min, drawn.max + entity.travel.max});
            bounds = body_def.brushes.empty() && body_def.meshes.empty()
                         ? bounds
                         : united(bounds, body_def.range);
        }
    }
    level_.movers.clear();
    for (BodyId body = 1; body <= bodies_.size(); ++body) {
        if (const Entity& owner = entities_[level_.owners[body]];
            owner.body == body && owner.traits.moves) {
            level_.movers.push_back(body);
        }
    }
    level_.bounds = is_empty(bounds) ? Box{} : bounds;
    level_.bodies = Bodies{*world_, bodies_};
    level_.entities.assign(entities_.begin(), entities_.end());
    assert(level_.owners.size() == level_.bodies.size());
}

}  // namespace strafelab
