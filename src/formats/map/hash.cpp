#include "formats/map/hash.hpp"

#include "files/file.hpp"
#include "formats/map/materials.hpp"

#include <algorithm>

namespace strafelab {
namespace {

/// With a name, any entity may be the destination of a teleporter or a jump pad.
bool is_decoration(const MapEntity& entity) {
    return (entity.classname == "info_sign" || entity.classname.starts_with("light")) &&
           entity.find("targetname") == nullptr;
}

bool is_cosmetic_key(const MapEntity& entity, std::string_view key) {
    if (entity.classname == "worldspawn" || entity.classname == "info_sign") {
        return key == "message" || key == "title" || key == "cvars" || key == "wad" ||
               key.starts_with('_');
    }
    return key.starts_with("_tb_");
}

}  // namespace

PlayHash::PlayHash(Dialect dialect) : dialect_(dialect) {
    hasher_.add(dialect);
}

void PlayHash::add_text(std::string_view text) {
    hasher_.add(text.size());
    for (const char letter : text) {
        hasher_.add(static_cast<unsigned char>(letter));
    }
}

void PlayHash::add_point(glm::dvec3 point) {
    hasher_.add(point.x);
    hasher_.add(point.y);
    hasher_.add(point.z);
}

void PlayHash::add_material(std::span<const MapFace> faces) {
    hasher_.add(faces.size());
    if (faces.empty()) {
        return;
    }
    hasher_.add(contents_of(faces, dialect_));
    hasher_.add(is_origin(faces, dialect_));
    hasher_.add(is_ladder(faces, dialect_));
    add_point(current_of(faces, dialect_));
    for (const MapFace& face : faces) {
        hasher_.add(is_slick(face, dialect_));
    }
}

void PlayHash::add_keys(const MapEntity& entity) {
    if (is_decoration(entity)) {
        return;
    }
    std::vector<Property> keys = entity.properties;
    std::erase_if(keys,
                  [&entity](const Property& one) { return is_cosmetic_key(entity, one.key); });
    // A multi_manager fires targets with equal delays in the order of its keys.
    if (entity.classname != "multi_manager") {
        std::ranges::stable_sort(keys, {}, &Property::key);
    }
    add_text(entity.classname);
    hasher_.add(keys.size());
    for (const Property& one : keys) {
        add_text(one.key);
        add_text(one.value);
    }
}

void PlayHash::add_geometry(const ParsedEntity& entity) {
    for (const MapBrush& brush : entity.brushes) {
        add_material(brush.faces);
        for (const MapFace& face : brush.faces) {
            for (const glm::dvec3& point : face.points) {
                add_point(point);
            }
        }
    }
    for (const MapPatch& patch : entity.patches) {
        const MapFace face{.texture = patch.texture};
        add_material({&face, 1});
        hasher_.add(patch.width);
        for (const glm::dvec3& point : patch.points) {
            add_point(point);
        }
    }
}

void PlayHash::add_objects(const MapModel& model) {
    add_point(model.pivot.value_or(glm::vec3{0.0F}));
    for (const TrianglePoints& object : model.objects) {
        hasher_.add(object.size());
        for (const glm::vec3& point : object) {
            add_point(point);
        }
    }
}

std::string PlayHash::text() const {
    return text_hash(std::to_string(hasher_.value()));
}

}  // namespace strafelab
