#pragma once

#include "run/levels.hpp"
#include "support/mesh_files.hpp"

namespace strafelab::test {

inline Level mesh_level(const std::string& name, const std::string& bytes,
                        std::map<std::string, std::string> beside = {}) {
    return open_level({name, bytes, Files::memory(std::move(beside)), name}, Purpose::draw);
}

}  // namespace strafelab::test
