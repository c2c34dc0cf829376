#include "lab/features/menu.hpp"
#include "support/catch.hpp"
#include "support/sitting.hpp"
#include "ui/input.hpp"

namespace strafelab::test {
namespace {

/// SDL's events, made by hand.
struct Desk : Sitting {
    Desk() { wait(0.5); }

    void key(SDL_Scancode place, bool down, SDL_Keycode printed = 0, Uint16 with = KMOD_NONE) {
        SDL_Event event{};
        event.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP, .keysym = {place, printed, with}};
        router.handle(event, claim);
    }
    void tap(SDL_Scancode place) {
        key(place, true);
        key(place, false);
    }
    void wheel(int y = -1, Uint32 direction = SDL_MOUSEWHEEL_NORMAL) {
        SDL_Event event{};
        event.wheel = {.type = SDL_MOUSEWHEEL, .y = y, .direction = direction};
        router.handle(event, claim);
    }
    bool click_fires(Uint32 timestamp) {
        for (const Uint32 type : {SDL_MOUSEBUTTONDOWN, SDL_MOUSEBUTTONUP}) {
            SDL_Event event{};
            event.button = {.type = type, .timestamp = timestamp, .button = SDL_BUTTON_LEFT};
            router.handle(event, claim);
        }
        return lab->session.controls.take_input().fire;
    }
    void mouse(int right) {
        SDL_Event event{};
        event.motion = {.type = SDL_MOUSEMOTION, .xrel = right};
        router.handle(event, claim);
    }
    void window(SDL_WindowEventID what) {
        SDL_Event event{};
        event.window = {.type = SDL_WINDOWEVENT, .event = static_cast<Uint8>(what)};
        router.handle(event, claim);
    }
    Command pump() {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            router.handle(event, claim);
        }
        router.poll_controllers(claim);
        return lab->session.controls.take_input().command;
    }

    InputClaim claim;
    InputRouter router{*lab};
};

}  // namespace

TEST_CASE("a key or a wheel notch between two ticks is one jump, every time") {
    Desk desk;
    execute(*desk.lab, std::string{"preset "} + EACH_MODEL);
    for (int time = 0; time < 10; ++time) {
        if (time % 2 == 0) {
            desk.wheel();
        } else {
            desk.key(SDL_SCANCODE_SPACE, true);
            desk.key(SDL_SCANCODE_SPACE, false);
        }
        CHECK(desk.wait(1.5) == 1);
    }
}

TEST_CASE("a thousand small mouse moves turn as far as one large one") {
    Desk desk;
    execute(*desk.lab, "sensitivity 0.5");
    for (int count = 0; count < 1000; ++count) {
        desk.mouse(1);
    }
    CHECK(desk.lab->session.controls.yaw() == near(-11, 1e-5));
    desk.mouse(1000);
    CHECK(desk.lab->session.controls.yaw() == near(-22, 1e-5));
    CHECK(centimetres_per_turn({}).value_or(0.0F) == near(17.32, 0.01));
}

TEST_CASE("after focus is lost and regained, the yaw is the same and no key is held") {
    Desk desk;
    desk.key(SDL_SCANCODE_W, true);
    desk.window(SDL_WINDOWEVENT_FOCUS_LOST);
    desk.mouse(500);
    desk.window(SDL_WINDOWEVENT_FOCUS_GAINED);
    const Command command = desk.lab->session.controls.take_input().command;
    CHECK(command.forward == 0.0F);
    CHECK(command.yaw == 0.0F);
}

TEST_CASE("a tap during a pause does nothing, and a key still down after it counts") {
    Desk desk;
    desk.tap(SDL_SCANCODE_P);
    desk.tap(SDL_SCANCODE_SPACE);
    desk.key(SDL_SCANCODE_W, true);
    desk.wait(GENERATE(0.0, 0.5));
    desk.tap(SDL_SCANCODE_P);
    CHECK(desk.wait(0.5) == 0);
    CHECK(desk.lab->session.game().last_input().command.forward == 1.0F);
}

TEST_CASE("an action holds until the last of its keys is up") {
    Desk desk;
    execute(*desk.lab, "bind c +crouch");
    desk.key(SDL_SCANCODE_RCTRL, true);
    desk.tap(GENERATE(SDL_SCANCODE_LCTRL, SDL_SCANCODE_C));
    desk.wait(0.1);
    CHECK(desk.lab->session.game().last_input().command.crouch);
    desk.key(SDL_SCANCODE_RCTRL, false);
    desk.wait(0.1);
    CHECK_FALSE(desk.lab->session.game().last_input().command.crouch);
}

TEST_CASE("the click that gives focus does not fire, and any other does") {
    Desk desk;
    const auto frames = [&desk](int count) {
        while (count-- > 0) {
            desk.router.poll_controllers({});
        }
    };
    desk.window(SDL_WINDOWEVENT_FOCUS_LOST);
    CHECK_FALSE(desk.click_fires(0));
    desk.window(SDL_WINDOWEVENT_FOCUS_GAINED);
    SECTION("on a fast machine") {
        frames(5);
        CHECK_FALSE(desk.click_fires(20));
    }
    SECTION("on a slow one") {
        frames(1);
        CHECK_FALSE(desk.click_fires(400));
    }
    SECTION("after focus by the keyboard") {
        frames(30);
    }
    CHECK(desk.click_fires(500));
}

TEST_CASE("a wheel's binds follow the way it turns, also with natural scrolling") {
    Desk desk;
    execute(*desk.lab, "bind mwheelup +forward; bind mwheeldown +back");
    desk.wheel(1, SDL_MOUSEWHEEL_FLIPPED);
    CHECK(desk.lab->session.controls.take_input().command.forward == -1.0F);
}

TEST_CASE("on AZERTY the keys in the WASD position move, also while the panel has the mouse") {
    Desk desk;
    desk.claim.mouse = GENERATE(false, true);
    desk.key(SDL_SCANCODE_W, true, SDLK_z);
    desk.key(SDL_SCANCODE_A, true, SDLK_q);
    const Command command = desk.lab->session.controls.take_input().command;
    CHECK(command.forward == 1.0F);
    CHECK(command.side == -1.0F);
}

TEST_CASE("Ctrl+Z and Ctrl+Y go by the printed letter, and leave a crouching walk alone") {
    Desk desk;
    execute(*desk.lab, "sv_friction 9");
    desk.key(SDL_SCANCODE_W, true, SDLK_z, KMOD_LCTRL);
    CHECK(desk.settings().ground.friction == 9.0F);
    desk.key(SDL_SCANCODE_Y, true, SDLK_z, KMOD_LCTRL);
    CHECK(desk.settings() == preset("default"));
    CHECK(desk.lab->session.map().file() == desk.folder / "a.map");
    desk.key(SDL_SCANCODE_Z, true, SDLK_y, KMOD_LCTRL);
    CHECK(desk.settings().ground.friction == 9.0F);
}

TEST_CASE("a dropped file is opened") {
    Desk desk;
    const std::string map = desk.folder.write("b; quit.map", world_text()).string();
    SDL_Event event{};
    event.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(map.c_str())};
    desk.router.handle(event, {});
    CHECK(desk.lab->session.game().level().source == map);
    CHECK_FALSE(desk.lab->wants_quit);
}

TEST_CASE("a controller is plugged in, moves by degrees past its dead zone, and is pulled out") {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    REQUIRE(SDL_Init(SDL_INIT_GAMECONTROLLER) == 0);
    {
        Desk desk;
        const int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0);
        SDL_Joystick* const pad = SDL_JoystickOpen(index);
        desk.pump();
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, -5000);
        CHECK(desk.pump().forward == 0.0F);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, -19333);
        SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
        const Command pushed = desk.pump();
        CHECK(pushed.forward == near(0.5, 0.001));
        CHECK(pushed.jump);
        SDL_JoystickDetachVirtual(index);
        const Command after = desk.pump();
        CHECK(after.forward == 0.0F);
        CHECK_FALSE(after.jump);
    }
    SDL_Quit();
}

TEST_CASE("in the menu, each push of a controller's stick moves the selection by one") {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    REQUIRE(SDL_Init(SDL_INIT_GAMECONTROLLER) == 0);
    {
        Desk desk;
        SDL_Joystick* const pad =
            SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0));
        const auto press = [&](SDL_GameControllerButton button) {
            for (const bool down : {true, false}) {
                SDL_JoystickSetVirtualButton(pad, button, down ? SDL_PRESSED : SDL_RELEASED);
                desk.pump();
            }
        };
        const auto push = [&](SDL_GameControllerAxis axis) {
            for (const Sint16 position : std::to_array<Sint16>({9000, 25000, 32000, 32000, 0})) {
                SDL_JoystickSetVirtualAxis(pad, axis, position);
                CHECK(desk.pump().forward == 0.0F);
            }
        };
        desk.pump();
        press(SDL_CONTROLLER_BUTTON_START);
        REQUIRE(desk.lab->panes.menu_open);
        auto& menu = desk.lab->feature<Menu>();
        menu.select({0, 0});
        push(SDL_CONTROLLER_AXIS_LEFTY);
        push(SDL_CONTROLLER_AXIS_LEFTY);
        push(SDL_CONTROLLER_AXIS_LEFTX);
        CHECK(menu.selection() == Menu::Place{1, 2});
        const std::string chosen = menu.selected().command.back();
        press(SDL_CONTROLLER_BUTTON_A);
        CHECK_FALSE(desk.lab->panes.menu_open);
        CHECK(desk.lab->session.map().file() == built_in_name(chosen));
    }
    SDL_Quit();
}

}  // namespace strafelab::test
