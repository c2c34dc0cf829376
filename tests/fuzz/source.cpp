// Any bytes, as a .vpk directory, a zone file, or a prop's .phy or .mdl, are refused with an
// `Error` or give what can be used.

#include "files/vpk.hpp"
#include "game/entities/load.hpp"
#include "run/zone_file.hpp"

#include <strafelab/error.hpp>

#include <cstdlib>
#include <tuple>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* start, std::size_t size) try {
    using namespace strafelab;
    const std::string bytes{start, size};
    const std::string map = R"(world { "classname" "worldspawn" }
        entity { "classname" "info_player_start" "origin" "0 0 999" }
        entity { "classname" "prop_static" "model" "a.mdl" "solid" "6" "angles" "0 30 0" }
        entity { "classname" "prop_static" "model" "a.mdl" "solid" "2" })";
    const MapText text{"a.vmf", map, Files::memory({{"a.phy", bytes}, {"a.mdl", bytes}})};
    if (bytes.starts_with('[')) {
        const TimerZones zones = parse_zones(bytes, "fuzz.json");
        if (parse_zones(zone_file_text(zones), "").size() != zones.size()) {
            std::abort();
        }
        std::ignore = load_level(text, Purpose::draw, usual_mesh_scale, zones);
    } else if (bytes.starts_with("\x34\x12")) {
        const Vpk archive{{"fuzz_dir.vpk", size, [&](std::uint64_t offset, std::size_t length) {
                               return bytes.substr(offset, length);
                           }}};
        std::ignore = archive.bytes("materials/near.vmt", 1);
    } else {
        std::ignore = load_level(text, Purpose::draw);
    }
    return 0;
} catch (const strafelab::Error&) {
    return 0;
}
