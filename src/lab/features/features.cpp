#include "lab/features/features.hpp"

#include "lab/console/commands.hpp"
#include "lab/features/coaching.hpp"
#include "lab/features/courses.hpp"
#include "lab/features/demos.hpp"
#include "lab/features/drops.hpp"
#include "lab/features/map_presets.hpp"
#include "lab/features/medals.hpp"
#include "lab/features/menu.hpp"
#include "lab/features/racing.hpp"
#include "lab/features/reach_survey.hpp"
#include "lab/features/recorder.hpp"
#include "lab/features/route_finder.hpp"
#include "lab/features/ruler.hpp"
#include "lab/features/school.hpp"
#include "lab/features/spots.hpp"
#include "lab/features/stations.hpp"
#include "lab/features/zone_editor.hpp"

#include <algorithm>
#include <iterator>

namespace strafelab {
namespace {

template <class Kind>
std::unique_ptr<Feature> make_feature(Lab& lab) {
    return std::make_unique<Kind>(lab);
}

template <class... Kinds>
FeatureList list_of() {
    FeatureList list{{make_feature<Kinds>...}, core_commands()};
    (std::ranges::copy(Kinds::commands(), std::back_inserter(list.commands)), ...);
    return list;
}

}  // namespace

const FeatureList& all_features() {
    // They hear of events in this order. `Stations` may change the tuning, so it comes last.
    static const FeatureList list =
        list_of<Recorder, Racing, Spots, Ruler, RouteFinder, ReachSurvey, Coaching, School, Drops,
                Demos, ZoneEditor, Courses, Medals, Menu, MapPresets, Stations>();
    return list;
}

bool is_lab_command(std::string_view name) {
    return button_named(name) || find_command(all_features().commands, name) != nullptr;
}

}  // namespace strafelab
