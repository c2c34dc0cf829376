#pragma once

// Where each of a level's textures is. Nothing here decodes an image.

#include "files/files.hpp"
#include "formats/common/render_data.hpp"
#include "formats/textures/paletted.hpp"
#include "formats/textures/shader_scripts.hpp"
#include "formats/textures/vmt.hpp"

namespace strafelab {

/// Reads the files that a map names, up to a limit on all of them together.
class TextureFiles {
public:
    /// The map's own zip comes before `files`.
    TextureFiles(const RenderData& map, const Files& files) : files_(map.packed.then(files)) {}

    [[nodiscard]] bool has(const std::string& name) const;

    /// The TGA, JPEG or PNG file of that name, whatever ending the name has. Empty if there is
    /// none.
    [[nodiscard]] std::string image_named(std::string_view name) const;

    /// The names in a folder that have that ending.
    [[nodiscard]] std::vector<std::string> list(const std::string& folder,
                                                std::string_view ending) const;

    /// Empty if the file is missing or unreadable. An unreadable one is recorded as a fault.
    [[nodiscard]] std::string read(const std::string& name, std::size_t limit_mib);

    std::vector<std::string> faults;

private:
    Files files_;
    std::size_t bytes_read_ = 0;
};

/// What was found of one texture: a record, a file, or neither.
struct TextureSource {
    bool is_drawn = false;
    bool is_sky = false;
    bool is_missing = false;
    std::string record;
    Packing packing = Packing::quake;
    std::string file;
    std::optional<Shader> shader;
    Stage stage;                       ///< The one that shows `file`.
    std::vector<std::string> sky_box;  ///< Six files, or none.
    std::optional<SourceMaterial> material;
};

/// Whether the texture is drawn in the lab's style, so that it needs no image.
[[nodiscard]] inline bool is_lab_texture(const TextureName& texture) {
    return texture.name.starts_with("lab/");
}

/// One for each of the level's textures.
[[nodiscard]] std::vector<TextureSource> find_textures(const RenderData& map, TextureFiles& files);

/// Of the textures on the surfaces that are drawn.
[[nodiscard]] std::size_t count_missing_textures(const RenderData& map, const Files& files);

}  // namespace strafelab
