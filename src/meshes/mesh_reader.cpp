#include "meshes/mesh_reader.hpp"

#include "meshes/readers.hpp"

namespace strafelab {

MapData read_mesh(const MapText& file, double scale, bool with_looks) {
    Import import{file, scale, with_looks};
    if (file_type(file.name, file.text) == FileType::obj) {
        read_obj(file.text, import);
        return import.finish("obj");
    }
    read_gltf(file.text, import);
    return import.finish(is_glb(file.text) ? "glb" : "gltf");
}

}  // namespace strafelab
