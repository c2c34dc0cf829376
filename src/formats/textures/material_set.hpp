#pragma once

// A level's materials, decoded and ready to draw. lookup.hpp finds each texture's source among the
// map's files, decoder.hpp decodes it, and shader_scripts.hpp reads how Quake III blends it.

#include "files/files.hpp"
#include "formats/common/render_data.hpp"
#include "formats/textures/image.hpp"
#include "formats/textures/shader_scripts.hpp"

#include <memory>

namespace strafelab {

struct Material {
    /// What the image's alpha means.
    enum class Alpha : std::uint8_t { opacity, holes, shade };

    std::shared_ptr<const Image> image;  ///< Null if there is only `colour`.
    glm::vec3 colour{1.0F};              ///< A factor on the image.
    glm::vec2 size{64.0F};               ///< The image's size in the map's texels.
    Alpha alpha = Alpha::opacity;        ///< With `shade`, light does not darken a texel of 0.
    Blend blend{};
    Drift drift{};
    bool is_lab = false;  ///< It is drawn in the lab's style.
    bool is_unseen = false;
    bool is_two_sided = false;
    bool is_tinted = false;     ///< Under the sun, its corners' light is a factor too.
    bool sets_opacity = false;  ///< Its image's alpha replaces the face's own opacity.
    bool is_lit = true;
    bool clamps = false;
};

/// A box, or else one or two layers of cloud, or else nothing.
struct Sky {
    std::vector<Image> box;  ///< Squares of one size, toward -y, +y, +z, -z, +x and -x.
    std::vector<Material> clouds;
};

struct MaterialSet {
    std::vector<Material> materials;  ///< One for each of the level's textures.
    Sky sky;
    std::map<std::size_t, Lightmap> lightmaps;  ///< Those that the map keeps in files, by number.
    std::vector<std::string> notes;             ///< Each is a summary, and details after a colon.
    std::vector<std::string> faults;            ///< Of files that could not be used.
    bool has_textures = false;                  ///< There is some image or light to show.
};

/// A texture that cannot be found or read is left plain and noted, so this never fails.
[[nodiscard]] MaterialSet load_materials(const RenderData& map, const Files& files);

}  // namespace strafelab
