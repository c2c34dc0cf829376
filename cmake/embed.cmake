# Writes OUTPUT, a C++ file in which FUNCTION returns the contents of FILES (separated by "|").

string(REPLACE "|" ";" files "${FILES}")
set(arrays "")
set(entries "")
set(count 0)
foreach(file IN LISTS files)
    file(READ "${file}" bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    get_filename_component(name "${file}" NAME)
    string(APPEND arrays "const unsigned char file${count}[] = {${bytes}0};\n")
    string(APPEND entries "        {\"${name}\", {reinterpret_cast<const char*>(file${count}), "
                          "sizeof(file${count}) - 1}},\n")
    math(EXPR count "${count} + 1")
endforeach()

file(WRITE "${OUTPUT}" "#include \"files/file.hpp\"

#include <span>

namespace strafelab {
namespace {
${arrays}}

std::span<const EmbeddedFile> ${FUNCTION}() {
    static const EmbeddedFile files[] = {
${entries}    };
    return files;
}

}
")
