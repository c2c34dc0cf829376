// The library's entry point, and the names under which GDScript sees its classes.

#include "classes.hpp"

namespace strafelab::godot {
namespace {

void register_classes() {
    Class<Failure>{}.method<&Failure::get_message>("get_message");

    Class<Settings>{}
        .method<&Settings::reset>("reset", {"preset"})
        .method<&Settings::set_cvar>("set_cvar", {"cvar", "value"})
        .method<&Settings::get_cvar>("get_cvar", {"cvar"})
        .method<&Settings::get_preset_names>("get_preset_names")
        .method<&Settings::get_cvar_names>("get_cvar_names")
        .method<&Settings::is_read>("is_read", {"index"})
        .method<&Settings::load>("load", {"text", "file"})
        .method<&Settings::get_warnings>("get_warnings")
        .method<&Settings::get_tick_length>("get_tick_length");

    Class<World>{}
        .method<&World::add_shape>("add_shape",
                                   {"kind", "points", "contents", "body", "surface", "friction"})
        .method<&World::build>("build", {"metres_per_unit"})
        .method<&World::add_mover>("add_mover", {"body", "shape", "position", "rotation"})
        .method<&World::remove_mover>("remove_mover", {"body"})
        .method<&World::move>("move", {"body", "position", "rotation", "pushes"});

    using State = strafelab_state;
    using Contact = strafelab_contact;
    Class<Player>{}
        .method<&Player::spawn>("spawn", {"world", "feet"})
        .method<&Player::set_settings>("set_settings", {"settings"})
        .method<&Player::step>("step", {"forward", "side", "pitch", "yaw", "held"})
        .method<&Player::launch>("launch", {"velocity"})
        .method<&Player::teleport>("teleport", {"feet", "reach"})
        .method<&Player::get_camera>("get_camera", {"pitch", "yaw", "blend"})
        .method<&Player::save>("save")
        .method<&Player::load>("load", {"bytes"})
        .method<&Player::get_hash>("get_hash")
        .method<&Player::get<&State::feet>>("get_feet")
        .method<&Player::get<&State::velocity>>("get_velocity")
        .method<&Player::get<&State::on_ground>>("get_on_ground")
        .method<&Player::get<&State::crouched>>("get_crouched")
        .method<&Player::get<&State::water_level>>("get_water_level")
        .method<&Player::get<&State::landing_speed>>("get_landing_speed")
        .method<&Player::get<&State::impact_speed>>("get_impact_speed")
        .method<&Player::get<&State::turned>>("get_turned")
        .method<&Player::get<&State::squeezed_by>>("get_squeezed_by")
        .method<&Player::get<&State::contact_count>>("get_contact_count")
        .method<&Player::get_contact<&Contact::normal>>("get_contact_normal", {"index"})
        .method<&Player::get_contact<&Contact::body>>("get_contact_body", {"index"});
}

template <void (*action)()>
void at_scene_level(void* /*user*/, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        action();
    }
}

}  // namespace
}  // namespace strafelab::godot

// On Linux, exports.map hides all else.
extern "C" STRAFELAB_API GDExtensionBool
strafelab_godot_init(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library,
                     GDExtensionInitialization* initialization) {
    using namespace strafelab::godot;
    *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, at_scene_level<register_classes>,
                       at_scene_level<unregister_classes>};
    return static_cast<GDExtensionBool>(connect(find, library));
}
