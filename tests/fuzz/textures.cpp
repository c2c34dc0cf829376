// Any bytes, as any of the files that a map's look is made from, give a skin and no error.

#include "formats/textures/material_set.hpp"

#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* start, std::size_t size) {
    using namespace strafelab;
    const std::string bytes{start, size};
    const Files files = Files::memory({{"a.wad", bytes},
                                       {"palette.lmp", bytes},
                                       {"scripts/a.shader", bytes},
                                       {"textures/a.tga", bytes},
                                       {"textures/b.wal", bytes},
                                       {"materials/b.vmt", bytes},
                                       {"materials/{c.vmt", "a { $basetexture c }"},
                                       {"materials/c.vtf", bytes}});
    for (const Dialect dialect :
         {Dialect::quake, Dialect::half_life, Dialect::quake3, Dialect::source}) {
        RenderData level{.dialect = dialect};
        level.textures = {
            {dialect == Dialect::quake3 ? "a" : "b"}, {"{c", {}, bytes}, {"sky", {}, bytes}};
        for (TextureName& texture : level.textures) {
            texture.is_drawn = true;
        }
        level.textures.back().is_sky = true;
        for (const Material& material : load_materials(level, files).materials) {
            if (material.image &&
                material.image->texels.size() != Image::area_of(material.image->size)) {
                std::abort();
            }
        }
    }
    return 0;
}
