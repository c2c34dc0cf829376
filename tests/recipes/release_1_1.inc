// The recipes of release 1.1's manual, as users have copied them. Never change them.

struct Platform {
    Mover mover{1, World{{Brush::box({{-64, -64, -16}, {64, 64, 0}})}}};
    float clock = 0;

    Events tick(Player& player, Command& command, const Settings& settings, const World& level) {
        const float next = clock + tick_length(settings);
        mover.move_to({.position = {0, 0, 100 - 100 * std::cos(next)}, .degrees = 20 * next});
        const Events events = step(player, command, settings, level, {&mover, 1});
        command.yaw += events.turned;
        if (events.squeezed_by == mover.body()) {
            mover.to = mover.from;  // Or hurt the player.
        } else {
            clock = next;
        }
        return events;
    }
};

World tower() {
    return World{{Brush::box({{-512, -512, -16}, {512, 512, 0}}),
                  Brush::box({{100, -64, 0}, {512, 64, 200}}),
                  Brush::box({{98, -16, 0}, {100, 16, 200}}).with_surface({.ladder = true})}};
}

void dash(Player& player, float yaw) {
    const float angle = glm::radians(yaw);
    launch(player, {700 * std::cos(angle), 700 * std::sin(angle), 100});
}

bool pass_portal(Player& player, Command& command, glm::vec3 exit, float degrees,
                 const Settings& settings, const Collider& level) {
    if (!teleport(player, exit, settings, level)) {
        return false;
    }
    const float cos = std::cos(glm::radians(degrees));
    const float sin = std::sin(glm::radians(degrees));
    const glm::vec3 v = player.velocity;
    player.velocity = {cos * v.x - sin * v.y, sin * v.x + cos * v.y, v.z};
    command.yaw += degrees;
    return true;
}

glm::vec3 over(glm::vec3 v) {
    return {v.x, -v.y, -v.z};
}

struct UpsideDown final : Collider {
    explicit UpsideDown(const Collider& upright) : level(upright) {}

    Hit sweep(const Sweep& sweep) const override {
        const glm::vec3 a = over(sweep.box.min);
        const glm::vec3 b = over(sweep.box.max);
        Hit hit = level.sweep({over(sweep.from), over(sweep.to), {glm::min(a, b), glm::max(a, b)},
                               sweep.blockers, sweep.margin});
        hit.end = over(hit.end);
        hit.normal = over(hit.normal);
        return hit;
    }
    Contents contents(glm::vec3 point, Margin margin) const override {
        return level.contents(over(point), margin);
    }

    const Collider& level;
};

bool flip(Player& player, const Settings& settings, const Collider& other_way_up) {
    const Box box = player_box(settings, player.crouched);
    const glm::vec3 middle = (box.min + box.max) / 2.0F;
    if (!teleport(player, over(player.origin + middle) - middle, settings, other_way_up)) {
        return false;
    }
    player.velocity = over(player.velocity);
    return true;
}

struct Crate {
    Box box{{-24, -24, 0}, {24, 24, 48}};
    Mover mover{2, World{{Brush::box(box)}}, {.position = {100, 0, 0.125F}}};
    glm::vec3 velocity{0};

    void tick(Player& player, const Command& command, const Settings& settings, const World& level) {
        const glm::vec3 at = mover.to.position;
        mover.move_to({level.sweep({at, at + velocity * tick_length(settings), box}).end});
        velocity *= 1 - 8 * tick_length(settings);
        for (const Contact& contact : step(player, command, settings, level, {&mover, 1}).contacts) {
            if (contact.body == mover.body() && contact.normal.z == 0) {
                velocity = -100.0F * contact.normal;
            }
        }
    }
};

struct Prediction {
    Player player;
    std::deque<Command> unconfirmed;

    void tick(const Command& command, const Settings& settings, const World& level) {
        unconfirmed.push_back(command);
        step(player, command, settings, level);
    }

    void correct(std::span<const std::uint8_t> bytes, std::size_t ticks_since,
                 const Settings& settings, const World& level) {
        player = load_player(bytes);
        while (unconfirmed.size() > ticks_since) {
            unconfirmed.pop_front();
        }
        for (const Command& command : unconfirmed) {
            step(player, command, settings, level);
        }
    }
};

struct Frames {
    Player player;
    View view{};
    Player last_player = player;
    View last_view{};
    float spare = 0;  // Seconds that no tick has covered yet.

    Camera frame(float seconds, const Command& command, const Settings& settings, const World& level) {
        const float dt = tick_length(settings);
        for (spare += std::min(seconds, 0.25F); spare >= dt; spare -= dt) {
            last_player = player;
            last_view = view;
            follow(view, player, step(player, command, settings, level), settings);
        }
        const Camera last = camera_of(last_view, last_player, command.pitch, command.yaw, settings);
        Camera camera = camera_of(view, player, command.pitch, command.yaw, settings);
        camera.eye = glm::mix(last.eye, camera.eye, spare / dt);
        return camera;
    }
};
