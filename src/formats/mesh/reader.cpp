#include "formats/mesh/reader.hpp"

#include "files/failure.hpp"
#include "formats/mesh/import.hpp"

namespace strafelab {

#ifdef STRAFELAB_MESHES

MapData read_mesh(const MapText& file, double scale, bool with_render_data) {
    Import import{file, scale, with_render_data};
    if (file_type(file.name, file.text) == FileType::obj) {
        read_obj(file.text, import);
        return import.finish("obj");
    }
    read_gltf(file.text, import);
    return import.finish(is_glb(file.text) ? "glb" : "gltf");
}

#else

MapData read_mesh(const MapText& file, double /*scale*/, bool /*with_render_data*/) {
    fail_on(file.name, "is a mesh file, and strafelab was built without STRAFELAB_MESHES");
}

#endif

}  // namespace strafelab
