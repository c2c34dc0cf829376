#pragma once

#include "formats/textures/image.hpp"
#include "formats/textures/lookup.hpp"

#include <map>

namespace strafelab {

/// Decodes one level's images, up to a limit on all of them together.
class ImageDecoder {
public:
    static constexpr std::size_t limit_mib = 512;

    explicit ImageDecoder(TextureFiles& files) : files_(files) {}

    /// Nothing if the file is missing, broken or past a limit.
    [[nodiscard]] std::optional<Image> image_in(const std::string& file);

    /// The same from bytes that are at hand. `file` names them.
    [[nodiscard]] std::optional<Image> image_from(const std::string& file, std::string_view bytes);

    /// The image's own, or the game's, or a stand-in that leaves a note.
    [[nodiscard]] const Palette& palette_for(const Paletted& paletted, Packing packing);

    /// Counts an image of this size toward the limit.
    [[nodiscard]] bool has_room_for(glm::ivec2 size);
    [[nodiscard]] bool is_full() const { return texels_ > (limit_mib << 20U) / sizeof(Texel); }

    std::vector<std::string> notes;

private:
    TextureFiles& files_;
    std::map<Packing, Palette> palettes_;
    std::size_t texels_ = 0;
};

}  // namespace strafelab
