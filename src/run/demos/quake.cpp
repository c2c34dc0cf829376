// Quake's .dem, in protocols 15, 666 and 999.

#include "base/text.hpp"
#include "config/tuning.hpp"
#include "run/demos/reading.hpp"

#include <fmt/format.h>

namespace strafelab {
namespace {

class QuakeDemoReader {
public:
    explicit QuakeDemoReader(DemoBuilder& builder) : builder_(builder) {}

    void read() {
        ByteStream& file = builder_.in;
        std::string first_line;
        while (first_line.size() < 16 && file.has_more() && !first_line.ends_with('\n')) {
            first_line += file.take(1);
        }
        if (!first_line.ends_with('\n') || !parse_number<float>(trimmed(first_line))) {
            builder_.refuse("this is no demo of Quake, Half-Life or Source");
        }
        while (file.has_more() && !has_ended_) {
            const std::int32_t length = file.i32();
            const glm::vec3 angles = file.vector();
            if (const std::optional<std::string_view> block = builder_.block_of(length)) {
                read_block(*block, angles);
            }
        }
    }

private:
    [[nodiscard]] bool is_extended() const { return builder_.demo.protocol != 15; }
    [[nodiscard]] bool has_flag(unsigned flag) const { return (flags_ & flag) != 0; }
    [[nodiscard]] std::size_t angle_size() const { return has_flag(4) ? 4 : (has_flag(2) ? 2 : 1); }

    float coord() {
        if (has_flag(16)) {
            return in_.f32();
        }
        if (has_flag(128)) {
            return static_cast<float>(in_.i32()) / 16.0F;
        }
        const auto whole = static_cast<float>(in_.i16());
        return has_flag(8) ? whole + static_cast<float>(in_.u8()) / 255.0F : whole / 8.0F;
    }

    void skip_coords(int count, std::size_t bytes_before = 0, std::size_t bytes_after = 0) {
        in_.skip(bytes_before);
        for (; count > 0; --count) {
            coord();
        }
        in_.skip(bytes_after);
    }

    unsigned extended_mask(unsigned mask) {
        mask |= is_extended() && has_bit(mask, 15) ? in_.u8() << 16U : 0;
        return mask | (has_bit(mask, 23) ? in_.u8() << 24U : 0);
    }

    void read_block(std::string_view block, glm::vec3 angles) {
        in_ = ByteStream{block};
        frame_ = {.pitch = angles.x, .yaw = angles.y, .disturbance = frame_.disturbance};
        has_data_ = has_origin_ = false;
        while (in_.has_more() && !has_ended_) {
            read_message(in_.u8());
        }
        if (in_.has_failed()) {
            builder_.skip_block();
        }
        if (part_ && has_data_ && has_origin_) {
            frame_.time = time_;
            builder_.add_frame(builder_.part(*part_), frame_);
            frame_.disturbance = Disturbance::none;
        }
    }

    void disturb(Disturbance disturbance) {
        frame_.disturbance = std::max(frame_.disturbance, disturbance);
    }

    void read_level_start() {
        const int protocol = builder_.demo.protocol = in_.i32();
        if (protocol != 15 && protocol != 666 && protocol != 999) {
            builder_.refuse(fmt::format(
                "it is of Quake's protocol {}; only 15, 666 and 999 are read", protocol));
        }
        flags_ = protocol == 999 ? in_.u32() : 0;
        in_.skip(2);
        in_.text();
        const std::string_view map = in_.text();
        for (int lists = map.empty() ? 1 : 2; lists > 0; lists -= in_.text().empty() ? 1 : 0) {
        }
        builder_.next_level();
        DemoPart& part = builder_.part(part_.emplace(builder_.add_part(map, 0)));
        part.tuning = tuning_of("quake");
        part.origin_precision.step = has_flag(16) ? 0.0F : (has_flag(128) ? 1.0F / 16.0F : 0.125F);
        part.velocity_precision = {16.0F, Precision::Rounding::toward_zero};
        part.angle_step = is_extended() ? part.angle_step : 360.0F / 256.0F;
        baselines_.clear();
    }

    glm::vec3 read_baseline(bool is_wide) {
        const unsigned mask = is_wide ? in_.u8() : 0;
        in_.skip(4);
        in_.skip_for(mask, bits_numbered(0, 1));
        glm::vec3 origin{0.0F};
        for (int axis = 0; axis < 3; ++axis) {
            origin[axis] = coord();
            in_.skip(angle_size());
        }
        in_.skip_for(mask, bits_numbered(2, 3));
        return origin;
    }

    void read_entity(unsigned first_byte) {
        const unsigned mask =
            extended_mask((first_byte & 127U) | (has_bit(first_byte, 0) ? in_.u8() << 8U : 0));
        const unsigned entity = has_bit(mask, 14) ? in_.u16() : in_.u8();
        in_.skip_for(mask, bits_numbered(6, 10, 11, 12, 13));
        glm::vec3 origin = entity == player_ ? baselines_.try_emplace(entity, 0.0F).first->second
                                             : glm::vec3{0.0F};
        for (const auto& [axis, angle_bit] : {std::pair{0, 8}, {1, 4}, {2, 9}}) {
            origin[axis] = has_bit(mask, axis + 1) ? coord() : origin[axis];
            in_.skip_for(mask, bits_numbered(angle_bit), angle_size());
        }
        in_.skip_for(mask, bits_numbered(16, 17, 18, 19, 20));
        if (entity == player_ && !in_.has_failed()) {
            frame_.origin = origin;
            has_origin_ = true;
        }
    }

    void read_player_data() {
        const unsigned mask = extended_mask(in_.u16());
        in_.skip_for(mask, bits_numbered(0, 1));
        for (int axis = 0; axis < 3; ++axis) {
            in_.skip_for(mask, bits_numbered(2 + axis));
            frame_.velocity[axis] =
                has_bit(mask, 5 + axis) ? 16.0F * static_cast<float>(in_.i8()) : 0.0F;
        }
        in_.skip(4);
        in_.skip_for(mask, bits_numbered(12, 13, 14));
        disturb(in_.i16() <= 0 ? Disturbance::dead : Disturbance::none);
        in_.skip(6);
        in_.skip_for(mask, bits_numbered(16, 17, 18, 19, 20, 21, 22, 24, 25));
        frame_.on_ground = has_bit(mask, 10);
        has_data_ = !in_.has_failed();
    }

    void skip_sound() {
        const unsigned mask = in_.u8();
        in_.skip_for(mask, bits_numbered(0, 1, 3, 4));
        skip_coords(3, 3);
    }

    void skip_effect() {
        const unsigned kind = in_.u8();
        const bool is_beam = kind == 5 || kind == 6 || kind == 9 || kind == 13;
        skip_coords(is_beam ? 6 : 3, is_beam ? 2 : 0, kind == 12 ? 2 : 0);
    }

    /// A message does not say how long it is, so each kind needs a case, if only to be skipped.
    void read_message(unsigned kind) {
        switch (kind) {
        case 1:
        case 27:
        case 28:
        case 30:
        case 33:
        case 40:
            break;
        case 2:
            has_ended_ = true;
            break;
        case 3:
            return in_.skip(5);
        case 4:
            return in_.skip(4);
        case 5:
            player_ = in_.u16();
            break;
        case 6:
            return skip_sound();
        case 7:
            time_ = in_.f32();
            break;
        case 12:
        case 13:
            in_.skip(1);
            [[fallthrough]];
        case 8:
        case 9:
        case 26:
        case 31:
        case 34:
        case 37:
        case 52:
            in_.text();
            break;
        case 10:
            disturb(Disturbance::teleport);
            return in_.skip(3 * angle_size());
        case 11:
            return read_level_start();
        case 14:
            return in_.skip(3);
        case 15:
            return read_player_data();
        case 16:
        case 17:
        case 32:
            return in_.skip(2);
        case 18:
            return skip_coords(3, 0, 5);
        case 19:
            disturb(Disturbance::hurt);
            return skip_coords(3, 2);
        case 20:
        case 43:
            read_baseline(kind == 43);
            break;
        case 22:
        case 42: {
            const unsigned entity = in_.u16();
            baselines_[entity] = read_baseline(kind == 42);
            break;
        }
        case 23:
            return skip_effect();
        case 24:
        case 25:
            return in_.skip(1);
        case 29:
            return skip_coords(3, 0, 3);
        case 41:
            return in_.skip(6);
        case 44:
            return skip_coords(3, 0, 4);
        default:
            return kind >= 128 ? read_entity(kind) : in_.fail();
        }
    }

    DemoBuilder& builder_;
    ByteStream in_{{}};  ///< The block that is being read.
    std::optional<std::size_t> part_;
    unsigned flags_ = 0;
    unsigned player_ = 1;
    std::map<unsigned, glm::vec3> baselines_;
    double time_ = 0.0;
    DemoFrame frame_;
    bool has_data_ = false;
    bool has_origin_ = false;
    bool has_ended_ = false;
};

}  // namespace

void read_quake_demo(DemoBuilder& builder) {
    QuakeDemoReader{builder}.read();
}

}  // namespace strafelab
