// QuakeWorld's .qwd, which a client records, and .mvd, which a server does.

#include "base/text.hpp"
#include "config/tuning.hpp"
#include "run/demos/reading.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

namespace strafelab {
namespace {

class QuakeWorldDemoReader {
public:
    explicit QuakeWorldDemoReader(DemoBuilder& builder)
        : builder_(builder), is_mvd_(builder.demo.format == DemoFormat::mvd) {}

    void read() {
        while (builder_.in.has_more()) {
            is_mvd_ ? read_mvd_block() : read_qwd_block();
        }
        end_level();
    }

private:
    struct Slot {
        std::string name;
        std::optional<std::size_t> part;
        DemoFrame last;
    };

    // The extensions that change a message's layout.
    [[nodiscard]] bool has_wide_coords() const { return (fte_ & 0x8000U) != 0; }
    [[nodiscard]] bool has_float_origins() const {
        return has_wide_coords() || (mvd_flags_ & 1U) != 0;
    }
    [[nodiscard]] bool has_transparency() const { return (fte_ & 8U) != 0; }
    [[nodiscard]] std::size_t coord_size() const { return has_wide_coords() ? 4 : 2; }
    [[nodiscard]] std::size_t angle_size() const { return has_wide_coords() ? 2 : 1; }

    float coord(bool is_float) {
        return is_float ? in_.f32() : static_cast<float>(in_.i16()) / 8.0F;
    }
    glm::vec3 point(bool is_float) { return {coord(is_float), coord(is_float), coord(is_float)}; }
    Slot& slot() { return slots_[in_.u8() % slots_.size()]; }
    void disturb(Disturbance disturbance) { disturbance_ = std::max(disturbance_, disturbance); }

    void read_qwd_block() {
        ByteStream& file = builder_.in;
        time_ = file.f32();
        const unsigned kind = file.u8();
        if (kind == 0) {
            read_command(ByteStream{file.take(36)});
        } else if (kind == 2) {
            next_command_ = file.i32();
            file.skip(4);
        } else if (kind != 1) {
            builder_.refuse(
                fmt::format("a block is of kind {}, so the file is damaged or no .qwd", kind));
        } else if (const std::optional<std::string_view> packet = builder_.block();
                   packet && !packet->starts_with("\xFF\xFF\xFF\xFF")) {
            read_packet(*packet);
        }
    }

    void read_mvd_block() {
        ByteStream& file = builder_.in;
        time_ += file.u8() / 1000.0;
        const unsigned kind = file.u8() & 7U;
        if (kind == 2 || file.has_failed()) {
            file.skip(8);
            return;
        }
        if (kind == 0 || kind == 7) {
            builder_.refuse(
                fmt::format("a block is of kind {}, so the file is damaged or no .mvd", kind));
        }
        const bool has_messages = kind != 3 || file.u32() != 0;
        if (const std::optional<std::string_view> block = builder_.block(); block && has_messages) {
            in_ = ByteStream{*block};
            read_messages();
        }
    }

    void read_command(ByteStream bytes) {
        DemoCommand command{.milliseconds = static_cast<std::uint8_t>(bytes.u32())};
        command.pitch = bytes.f32();
        command.yaw = bytes.f32();
        bytes.skip(4);
        command.forward = static_cast<float>(bytes.i16());
        command.side = static_cast<float>(bytes.i16());
        command.up = static_cast<float>(bytes.i16());
        const unsigned buttons = bytes.u8();
        command.fire = has_bit(buttons, 0);
        command.jump = has_bit(buttons, 1);
        ++next_command_;
        if (has_level_ && !bytes.has_failed()) {
            builder_.add_command(part_of(slots_[own_slot_]), command);
        }
    }

    void read_packet(std::string_view packet) {
        in_ = ByteStream{packet};
        in_.skip(4);
        const std::int64_t acknowledged = in_.u32() & 0x7FFFFFFFU;
        own_frame_.reset();
        others_.clear();
        explosions_.clear();
        read_messages();
        if (!own_frame_ || !has_level_) {
            return;
        }
        const auto is_near = [origin = own_frame_->origin](const std::vector<glm::vec3>& points,
                                                           float reach) {
            return std::ranges::any_of(
                points, [&](glm::vec3 point) { return glm::distance(point, origin) < reach; });
        };
        disturb(is_near(others_, 80.0F) ? Disturbance::other_player : Disturbance::none);
        disturb(is_near(explosions_, 200.0F) ? Disturbance::hurt : Disturbance::none);
        DemoPart& part = part_of(slots_[own_slot_]);
        const std::int64_t command = acknowledged - next_command_ + std::ssize(part.commands);
        own_frame_->command =
            static_cast<std::int32_t>(std::clamp<std::int64_t>(command, -9, 1 << 30));
        own_frame_->disturbance = std::exchange(disturbance_, Disturbance::none);
        own_frame_->gravity = gravity_ * gravity_factor_;
        own_frame_->max_speed = max_speed_;
        builder_.add_frame(part, *own_frame_);
    }

    void read_messages() {
        while (in_.has_more()) {
            read_message(in_.u8());
        }
        if (in_.has_failed()) {
            builder_.skip_block();
        }
    }

    DemoPart& part_of(Slot& player) {
        if (!player.part) {
            player.part = builder_.add_part(map_, static_cast<int>(&player - slots_.data()));
        }
        return builder_.part(*player.part);
    }

    void end_level() {
        for (Slot& player : slots_) {
            if (!player.part) {
                continue;
            }
            DemoPart& part = part_of(player);
            part.map = map_;
            part.player = player.name;
            part.tuning = tuning_;
            // Servers that do not say have the fix in their game's code.
            part.tuning.settings.variants.jump_fix =
                server_.number("pm_ktjump").value_or(1.0F) > 0.0F;
            part.has_velocity = !is_mvd_;
            part.origin_precision = {has_float_origins() ? 0.0F : 0.125F,
                                     Precision::Rounding::toward_zero};
            part.velocity_precision = {1.0F, Precision::Rounding::toward_zero};
            part.why_no_proof = is_mvd_ ? "a server's recording has no commands, and its positions "
                                          "are not those of ticks"
                                : is_spectator_ ? "it is a spectator's"
                                                : "";
        }
        slots_.fill({});
    }

    void read_level_start() {
        end_level();
        fte_ = mvd_flags_ = 0;
        std::string_view tag = in_.take(4);
        for (; tag == "FTEX" || tag == "FTE2" || tag == "MVD1"; tag = in_.take(4)) {
            const std::uint32_t flags = in_.u32();
            fte_ = tag == "FTEX" ? flags : fte_;
            mvd_flags_ = tag == "MVD1" ? flags : mvd_flags_;
        }
        const int protocol = builder_.demo.protocol = ByteStream{tag}.i32();
        if (protocol != 28) {
            builder_.refuse(
                fmt::format("it is of QuakeWorld's protocol {}; only 28 is read", protocol));
        }
        in_.skip(4);
        in_.text();
        const unsigned own = is_mvd_ ? 0 : in_.u8();
        in_.skip(is_mvd_ ? 4 : 0);
        own_slot_ = own % slots_.size();
        is_spectator_ = own >= 128;
        in_.text();
        builder_.next_level();
        tuning_ = tuning_of("quakeworld");
        for (const std::string_view cvar :
             {"sv_gravity", "sv_stopspeed", "sv_maxspeed", "", "sv_accelerate", "",
              "sv_wateraccelerate", "sv_friction", "sv_waterfriction"}) {
            if (const float value = in_.f32(); !cvar.empty()) {
                set_from_demo(tuning_, cvar, value);
            }
        }
        gravity_factor_ = in_.f32();
        gravity_ = tuning_.settings.air.gravity;
        max_speed_ = 0.0F;
        map_.clear();
        has_level_ = true;
    }

    void read_qwd_player() {
        const Slot& player = slot();
        unsigned mask = in_.u16();
        mask |= has_transparency() && has_bit(mask, 15) ? in_.u8() << 16U : 0;
        DemoFrame frame{time_, point(has_float_origins())};
        in_.skip(has_bit(mask, 0) ? 2 : 1);
        if (has_bit(mask, 1)) {
            const unsigned sent = in_.u8();
            in_.skip_for(sent, bits_numbered(0, 1, 2, 3, 4, 7), 2);
            in_.skip_for(sent, bits_numbered(5, 6));
            in_.skip(1);
        }
        for (int axis = 0; axis < 3; ++axis) {
            frame.velocity[axis] = has_bit(mask, 2 + axis) ? static_cast<float>(in_.i16()) : 0.0F;
        }
        in_.skip_for(mask, bits_numbered(5, 6, 7, 8, 17));
        const bool is_out_of_play = has_bit(mask, 9) || (mask >> 11U & 7U) > 1;
        if (&player == &slots_[own_slot_] && !in_.has_failed()) {
            own_frame_ = frame;
            disturb(is_out_of_play ? Disturbance::dead : Disturbance::none);
        } else if (!is_out_of_play) {
            others_.push_back(frame.origin);
        }
    }

    void read_mvd_player() {
        Slot& player = slot();
        DemoFrame& frame = player.last;
        const unsigned mask = in_.u16();
        in_.skip(1);
        for (int axis = 0; axis < 3; ++axis) {
            frame.origin[axis] =
                has_bit(mask, axis) ? coord(has_wide_coords()) : frame.origin[axis];
        }
        frame.pitch = has_bit(mask, 3) ? short_angle(in_.i16()) : frame.pitch;
        frame.yaw = has_bit(mask, 4) ? short_angle(in_.i16()) : frame.yaw;
        in_.skip_for(mask, bits_numbered(5), 2);
        in_.skip_for(mask, bits_numbered(6, 7, 10, 11));
        frame.time = time_;
        frame.disturbance = has_bit(mask, 8) ? Disturbance::dead : Disturbance::none;
        if (has_level_ && !in_.has_failed()) {
            builder_.add_frame(part_of(player), frame);
        }
    }

    /// Returns false at the zero that ends a list.
    bool skip_entity() {
        const unsigned first = in_.u16();
        const unsigned mask = (first & ~511U) | (has_bit(first, 15) ? in_.u8() : 0);
        unsigned more = fte_ != 0 && has_bit(mask, 7) ? in_.u8() : 0;
        more |= has_bit(more, 7) ? in_.u8() << 8U : 0;
        if (!has_bit(mask, 14)) {
            in_.skip_for(mask, bits_numbered(2, 3, 4, 5, 13));
            in_.skip_for(mask, bits_numbered(9, 10, 11), has_float_origins() ? 4 : 2);
            in_.skip_for(mask, bits_numbered(0, 1, 12), angle_size());
            in_.skip(has_bit(more, 3) && !has_bit(mask, 2) ? 2 : 0);
            in_.skip(has_bit(more, 1) && has_transparency() ? 1 : 0);
            in_.skip(has_bit(more, 10) && (fte_ & 0x80000U) != 0 ? 3 : 0);
        }
        return first != 0;
    }

    void read_effect() {
        const unsigned kind = in_.u8();
        const bool is_beam = kind == 5 || kind == 6 || kind == 9;
        in_.skip(is_beam ? 2 + 3 * coord_size() : (kind == 2 || kind == 12 ? 1 : 0));
        if (const glm::vec3 place = point(has_wide_coords()); kind == 3 && !is_mvd_) {
            explosions_.push_back(place);
        }
    }

    void read_names(unsigned kind) {
        const bool is_first_list = (kind == 60 ? in_.u16() : in_.u8()) == 0;
        std::string_view name = in_.text();
        if (kind == 45 && is_first_list && map_.empty()) {
            map_ = map_stem(name);
        }
        for (; !name.empty(); name = in_.text()) {
        }
        in_.skip(1);
    }

    void read_console_text() {
        const std::string_view text = in_.text();
        if (text.starts_with("fullserverinfo \"")) {
            const std::string_view info = text.substr(text.find('"') + 1);
            server_.add(info.substr(0, info.find('"')));
        }
    }

    void read_user() {
        Slot& player = slot();
        in_.skip(4);
        InfoStrings info;
        info.add(in_.text());
        if (std::string name{info.text("name")}; !name.empty()) {
            // The game's letters from 128 up are the same ones in another colour.
            std::ranges::transform(name, name.begin(),
                                   [](char c) { return static_cast<char>(c & 127); });
            player.name = one_line(name.substr(0, 32));
        }
    }

    void read_message(unsigned kind) {
        switch (kind) {
        case 9:
            return read_console_text();
        case 10:
            disturb(Disturbance::teleport);
            return in_.skip((is_mvd_ || (mvd_flags_ & 2U) != 0 ? 1 : 0) + 3 * angle_size());
        case 11:
            return read_level_start();
        case 19:
            disturb(Disturbance::hurt);
            return in_.skip(2 + 3 * coord_size());
        case 23:
            return read_effect();
        case 40:
            return read_user();
        case 42:
            return is_mvd_ ? read_mvd_player() : read_qwd_player();
        case 45:
        case 46:
        case 60:
            return read_names(kind);
        case 49:
            max_speed_ = in_.f32();
            break;
        case 50:
            gravity_factor_ = in_.f32();
            break;
        case 52: {
            const std::string_view key = in_.text();
            return server_.set(key, in_.text());
        }
        default:
            return skip_message(kind);
        }
    }

    /// These say nothing of the player's movement. None says how long it is, so each needs a case.
    void skip_message(unsigned kind) {
        switch (kind) {
        case 1:
        case 27:
        case 28:
        case 33:
        case 34:
        case 35:
            break;
        case 2:
            return in_.skip(in_.left());
        case 3:
        case 16:
        case 39:
        case 53:
            return in_.skip(2);
        case 6:
            in_.skip_for(in_.u16(), bits_numbered(14, 15));
            return in_.skip(1 + 3 * coord_size());
        case 51:
            in_.skip(1);
            in_.text();
            in_.text();
            break;
        case 8:
        case 12:
            in_.skip(1);
            [[fallthrough]];
        case 26:
        case 31:
            in_.text();
            break;
        case 14:
        case 36:
            return in_.skip(3);
        case 20:
        case 22:
            return in_.skip((kind == 22 ? 6 : 4) + 3 * (coord_size() + angle_size()));
        case 21:
        case 66:
            skip_entity();
            break;
        case 24:
        case 32:
        case 44:
            return in_.skip(1);
        case 29:
            return in_.skip(3 * coord_size() + 3);
        case 30:
            return in_.skip(3 * (coord_size() + angle_size()));
        case 37:
        case 38:
            return in_.skip(5);
        case 41:
            return in_.skip(1 + static_cast<std::size_t>(std::max(in_.i16(), 0)));
        case 43:
        case 54:
            return in_.skip(std::size_t{in_.u8()} * (kind == 54 ? 7 : 6));
        case 47:
        case 48:
            for (in_.skip(kind == 48 ? 1 : 0); skip_entity();) {
            }
            break;
        case 83:
            return in_.skip(34);
        case 84:
            in_.skip(3);
            return in_.skip(in_.u16());
        default:
            return in_.fail();
        }
    }

    DemoBuilder& builder_;
    const bool is_mvd_;
    ByteStream in_{{}};  ///< The packet that is being read.
    double time_ = 0.0;
    std::int64_t next_command_ = 0;
    InfoStrings server_;

    // Of the level.
    bool has_level_ = false;
    std::uint32_t fte_ = 0;
    std::uint32_t mvd_flags_ = 0;
    std::string map_;
    Tuning tuning_;
    std::array<Slot, 32> slots_{};
    std::size_t own_slot_ = 0;
    bool is_spectator_ = false;
    float gravity_ = 0.0F;
    float gravity_factor_ = 1.0F;
    float max_speed_ = 0.0F;

    // Of the packet.
    std::optional<DemoFrame> own_frame_;
    std::vector<glm::vec3> others_;
    std::vector<glm::vec3> explosions_;
    Disturbance disturbance_ = Disturbance::none;
};

}  // namespace

void read_quakeworld_demo(DemoBuilder& builder) {
    QuakeWorldDemoReader{builder}.read();
}

}  // namespace strafelab
