#include "formats/bsp/reader.hpp"

#include "base/maths.hpp"
#include "base/text.hpp"
#include "collision/brush.hpp"
#include "files/file.hpp"
#include "formats/bsp/brushes.hpp"
#include "formats/bsp/models.hpp"
#include "formats/map/file.hpp"

#include <glm/mat3x3.hpp>

namespace strafelab {
namespace {

std::vector<MapEntity> entities_of(BspFile& file) {
    const Lump lump = file.lump(0);
    const std::string_view text = lump.bytes().substr(0, lump.bytes().find('\0'));
    const auto count = [text](char c) {
        return static_cast<std::uint64_t>(std::count(text.begin(), text.end(), c));
    };
    // Count the memory that the entities will take before parsing them.
    lump.spend(1024 * count('{') + sizeof(Property) * count('"') + sizeof(MapFace) * count('('));
    MapFile parsed = parse_map(text, std::string{file.source()} + ": lump 0 (entities)");
    return {std::make_move_iterator(parsed.entities.begin()),
            std::make_move_iterator(parsed.entities.end())};
}

/// A player cannot fix a compiled map, so what is an error in a .map is a warning here. An origin
/// of fewer than three numbers is padded with 0, as the games do.
std::vector<MapWarning> repair_origins(std::vector<MapEntity>& entities) {
    std::vector<MapWarning> warnings;
    for (MapEntity& entity : entities) {
        for (Property& property : entity.properties) {
            const std::optional<glm::vec3> origin =
                property.key == "origin" ? parse_vector(property.value, float{world_limit})
                                         : std::nullopt;
            if (origin) {
                property.value = number_text(origin->x) + " " + number_text(origin->y) + " " +
                                 number_text(origin->z);
            }
        }
        std::erase_if(entity.properties, [&warnings](const Property& property) {
            if (property.key != "origin" || parse_triple(property.value, float{world_limit})) {
                return false;
            }
            warnings.push_back({property.line, "ignored origin: expected three numbers within " +
                                                   number_text(world_limit) + ", found " +
                                                   in_quotes(property.value)});
            return true;
        });
    }
    return warnings;
}

/// Which model an entity owns, other than the world's.
std::optional<std::size_t> model_named_by(const MapEntity& entity, const Lump& models) {
    const std::string_view name = trimmed(entity.text("model"));
    if (!name.starts_with('*')) {
        return std::nullopt;
    }
    const double number = parse_number<double>(name.substr(1)).value_or(-1.0);
    if (number < 0.0 || number >= static_cast<double>(models.size())) {
        models.fail("it has no model " + in_quotes(name) + ", which line " +
                    std::to_string(entity.find("model")->line) + " of lump 0 (entities) names");
    }
    return number < 1.0 ? std::nullopt : std::optional{static_cast<std::size_t>(number)};
}

/// On anything that moves or acts, `angles` are a direction. On the other games' fixed brush
/// entities they do nothing.
std::optional<glm::mat3> fixed_turn(const MapEntity& entity, Dialect dialect) {
    const bool turns = (dialect == Dialect::quake2 && entity.classname == "func_wall") ||
                       (dialect == Dialect::source && entity.classname == "func_brush");
    const glm::vec3 angles = parse_vector(entity.text("angles"), 1e6F).value_or(zero_vector);
    if (!turns || angles == zero_vector || entity.find("origin") == nullptr) {
        return std::nullopt;
    }
    return rotation_of(angles);
}

/// Hulls cannot turn, so the model is left with its brushes.
void turn_solids(MapModel& model, const glm::mat3& turn, const Lump& budget) {
    std::vector<Solid> turned;
    for (const Solid& solid : model.solids) {
        const detail::BrushShape& shape = detail::BrushShape::of(solid.brush);
        std::vector<Plane> planes = face_planes(solid.brush);
        for (Plane& plane : planes) {
            plane.normal = glm::dmat3{turn} * plane.normal;
        }
        SurfaceFlags marks{shape.ladder, shape.slick};
        if (const std::optional<Brush> brush = bevelled(planes, shape.contents, marks, budget)) {
            turned.push_back({*brush, solid.current});
        }
    }
    model.solids = std::move(turned);
    model.hulls.reset();
}

/// Compilers keep no faces for clip brushes, and later ones keep none for triggers, but the lab can
/// show both. With `all`, the model's other solids are added too, drawn as that kind.
void add_faces_of_solids(std::vector<Polygon>& polygons, const MapModel& model,
                         std::optional<SurfaceKind> all, const Lump& budget) {
    for (const Solid& solid : model.solids) {
        const detail::BrushShape& shape = detail::BrushShape::of(solid.brush);
        if (shape.kind == BrushKind::facet || (!all && shape.contents != Contents::clip)) {
            continue;
        }
        for (const Facet& facet : cut_out(face_planes(solid.brush), budget).facets) {
            budget.spend(polygon_cost(facet.corners.size()));
            Polygon& polygon = polygons.emplace_back(
                Polygon{.kind = shape.contents == Contents::solid ? all.value_or(SurfaceKind::clip)
                                                                  : SurfaceKind::clip,
                        .surface = {shape.is_slick(facet.source), shape.ladder}});
            for (const glm::dvec3& corner : facet.corners) {
                polygon.corners.push_back({corner, facet.plane.normal});
            }
        }
    }
}

/// Half-Life's and Source's `rendermode`.
void apply_render_mode(std::vector<Polygon>& polygons, const MapEntity& entity, Dialect dialect) {
    const bool is_source = dialect == Dialect::source;
    const float mode = parse_number<float>(trimmed(entity.text("rendermode"))).value_or(0.0F);
    if (mode == 0.0F || (dialect != Dialect::half_life && !is_source)) {
        return;
    }
    const float amount =
        parse_number<float>(trimmed(entity.text("renderamt"))).value_or(is_source ? 255.0F : 0.0F);
    const bool is_unseen = amount <= 0.0F || (is_source && mode == 10.0F);
    for (Polygon& polygon : polygons) {
        polygon.opacity = mode == 4.0F ? 1.0F : std::clamp(amount / 255.0F, 0.0F, 1.0F);
        polygon.adds = mode == 5.0F;
        if (is_unseen && polygon.kind != SurfaceKind::clip) {
            polygon.kind = SurfaceKind::none;
        } else if (polygon.kind == SurfaceKind::solid && (polygon.opacity < 1.0F || polygon.adds)) {
            polygon.kind = SurfaceKind::glass;
        }
    }
}

/// Puts an entity's model where it stands in the world.
void place_model(MapModel& model, std::vector<Polygon>& polygons, const MapEntity& entity,
                 Dialect dialect, const Lump& budget) {
    const glm::vec3 origin =
        parse_triple(entity.text("origin"), float{world_limit}).value_or(zero_vector);
    const std::optional<glm::mat3> turn = fixed_turn(entity, dialect);
    if (turn) {
        turn_solids(model, *turn, budget);
    }
    model.pivot = origin;
    for (Solid& solid : model.solids) {
        solid.brush = moved(solid.brush, origin);
    }
    if (model.hulls) {
        model.hulls->move(origin);
    }
    for (Polygon& polygon : polygons) {
        for (Corner& corner : polygon.corners) {
            corner.position = (turn ? *turn * corner.position : corner.position) + origin;
            corner.normal = turn ? *turn * corner.normal : corner.normal;
        }
    }
}

/// A model whose faces are all faulty is drawn from its solids.
std::vector<Polygon> polygons_of(const MapModel& model, const MapEntity& entity, BspFile& file,
                                 BspModels& models, std::size_t number) {
    const std::size_t faults_before = file.faults_tolerated();
    std::vector<Polygon> polygons;
    file.tolerate([&] { polygons = models.polygons(models.records()[number]); });
    std::optional<SurfaceKind> all;
    if (polygons.empty() && entity.classname.starts_with("trigger")) {
        all = SurfaceKind::clip;
    } else if (polygons.empty() && file.faults_tolerated() > faults_before) {
        all = SurfaceKind::solid;
    }
    add_faces_of_solids(polygons, model, all, models.records());
    return polygons;
}

/// A map that was compiled with no lights has lightmaps that are all black. It is drawn unlit.
void drop_black_light(RenderData& render_data) {
    const auto is_black = [](const Lightmap& lightmap) {
        return !lightmap.samples.empty() &&
               std::ranges::all_of(lightmap.samples, [](Light light) { return light == Light{0}; });
    };
    if (render_data.lightmaps.empty() || !std::ranges::all_of(render_data.lightmaps, is_black)) {
        return;
    }
    render_data.is_lit = false;
    render_data.lightmaps.clear();
    for (std::vector<Polygon>& polygons : render_data.models) {
        for (Polygon& polygon : polygons) {
            polygon.lightmap.reset();
            for (Corner& corner : polygon.corners) {
                corner.light = Corner{}.light;
            }
        }
    }
}

void add_owned_model(MapData& map, MapEntity& entity, BspFile& file, BspModels& models,
                     std::size_t number, bool with_render_data) {
    const Lump& records = models.records();
    MapModel model = models.solids(records[number]);
    std::vector<Polygon> polygons = with_render_data
                                        ? polygons_of(model, entity, file, models, number)
                                        : std::vector<Polygon>{};
    if (number != 0) {
        apply_render_mode(polygons, entity, map.dialect);
        place_model(model, polygons, entity, map.dialect, records);
    }
    for (MapWarning& warning : model.warnings) {
        warning.line = entity.line;
    }
    entity.model = map.models.size();
    map.models.push_back(std::move(model));
    if (with_render_data) {
        map.render_data.models.push_back(std::move(polygons));
    }
}

}  // namespace

MapData read_bsp(std::string_view bytes, std::string_view source, bool with_render_data,
                 std::string_view lit_file) {
    BspFile file{bytes, source};
    MapData map{.source = std::string{source},
                .hash = text_hash(bytes),
                .format = std::string{file.format()},
                .dialect = file.dialect(),
                .entities = entities_of(file)};
    const std::vector<MapWarning> warnings = repair_origins(map.entities);

    constexpr std::array reader_by_dialect{quake_models, quake2_models, quake3_models, quake_models,
                                           source_models};
    const std::unique_ptr<BspModels> models =
        reader_by_dialect[static_cast<std::size_t>(map.dialect)](file, map);
    map.counts.entities = map.entities.size();
    map.counts.models = models->records().size();
    if (with_render_data) {
        models->prepare_render_data(lit_file);
        // Every polygon names a texture, even one that is not drawn with it.
        map.render_data.textures.resize(std::max<std::size_t>(map.render_data.textures.size(), 1));
    }
    for (MapEntity& entity : map.entities) {
        const std::optional<std::size_t> number =
            map.models.empty() ? 0 : model_named_by(entity, models->records());
        if (number) {
            add_owned_model(map, entity, file, *models, *number, with_render_data);
        }
    }
    std::vector<MapWarning>& of_world = map.models.front().warnings;
    of_world.insert(of_world.end(), warnings.begin(), warnings.end());
    std::ranges::move(file.warnings(), std::back_inserter(of_world));
    drop_black_light(map.render_data);
    return map;
}

}  // namespace strafelab
