#include "meshes/mesh_reader.hpp"

#include "files/names.hpp"
#include "meshes/readers.hpp"

namespace strafelab {

MapData read_mesh(const MapText& file, double scale, bool with_looks) {
    Import import{file, scale, with_looks};
    if (extension_of(file.name) == ".obj") {
        read_obj(file.text, import);
        return import.finish("obj");
    }
    read_gltf(file.text, import);
    return import.finish(is_glb(file.text) ? "glb" : "gltf");
}

}  // namespace strafelab
