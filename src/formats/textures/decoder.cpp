#include "formats/textures/decoder.hpp"

#include "formats/textures/vtf.hpp"

#include <fmt/format.h>

namespace strafelab {

std::optional<Image> ImageDecoder::image_in(const std::string& file) {
    constexpr std::size_t image_limit_mib = 65;
    return image_from(file, is_full() ? "" : files_.read(file, image_limit_mib));
}

std::optional<Image> ImageDecoder::image_from(const std::string& file, std::string_view bytes) {
    if (bytes.empty() || is_full()) {
        return std::nullopt;
    }
    std::optional<Image> image;
    if (file.ends_with(".vtf")) {
        if (is_cube_map(bytes)) {
            return std::nullopt;
        }
        image = decode_vtf(bytes);
    } else if (!file.ends_with(".wal")) {
        image = decode_image(bytes);
    } else if (const std::optional<Paletted> paletted = read_paletted(bytes, Packing::wal)) {
        image = coloured(*paletted, palette_for(*paletted, Packing::wal));
    }
    if (!image) {
        files_.faults.push_back(
            fmt::format("{}: is broken, or more than {} texels a side", file, image_side_limit));
        // A failed decode takes time too.
        texels_ += Image::area_of(glm::ivec2{image_side_limit}) / 16;
    }
    return image && has_room_for(image->size) ? std::move(image) : std::nullopt;
}

bool ImageDecoder::has_room_for(glm::ivec2 size) {
    texels_ += is_full() ? 0 : Image::area_of(size);
    return !is_full();
}

const Palette& ImageDecoder::palette_for(const Paletted& paletted, Packing packing) {
    if (paletted.palette) {
        return *paletted.palette;
    }
    const auto [entry, is_new] = palettes_.try_emplace(packing);
    if (is_new) {
        const std::string path = packing == Packing::wal ? "pics/colormap.pcx" : "gfx/palette.lmp";
        const std::string name = path.substr(path.find('/') + 1);
        const std::optional<Palette> found =
            palette_ending(files_.read(files_.has(path) ? path : name, 1));
        entry->second = found.value_or(stand_in_palette(packing));
        if (!found) {
            notes.push_back(fmt::format("The colours are a stand-in: put the game's {} "
                                        "in its folder, or {} beside the map",
                                        path, name));
        }
    }
    return entry->second;
}

}  // namespace strafelab
