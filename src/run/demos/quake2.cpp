// Quake II's .dm2, in protocol 34.

#include "config/tuning.hpp"
#include "run/demos/reading.hpp"

#include <fmt/format.h>

#include <array>

namespace strafelab {
namespace {

class Quake2DemoReader {
public:
    explicit Quake2DemoReader(DemoBuilder& builder) : builder_(builder) {}

    void read() {
        while (builder_.in.has_more()) {
            const std::int32_t length = builder_.in.i32();
            if (length == -1) {
                return;
            }
            in_ = ByteStream{builder_.block_of(length).value_or("")};
            while (in_.has_more() && read_message(in_.u8())) {
            }
        }
    }

private:
    struct Numbered {
        std::int32_t number = -1;
        DemoFrame frame;
    };

    /// Returns false where the rest of the block is of no use.
    bool read_message(unsigned kind) {
        constexpr int map_setting = 33;
        if (kind == 4 || kind == 10 || kind == 11 || kind == 15) {
            in_.skip(kind == 10 ? 1 : 0);
            in_.text();
        } else if (kind == 5) {
            in_.skip(512);
        } else if (kind == 12) {
            read_level_start();
        } else if (kind == 13) {
            const int setting = in_.i16();
            if (const std::string_view text = in_.text(); setting == map_setting && part_) {
                builder_.part(*part_).map = map_stem(text);
            }
        } else if (kind == 20) {
            read_frame();
            return false;
        } else {
            return kind == 6;
        }
        return true;
    }

    void read_level_start() {
        const int protocol = builder_.demo.protocol = in_.i32();
        if (protocol != 34) {
            builder_.refuse(
                fmt::format("it is of Quake II's protocol {}; only 34 is read", protocol));
        }
        in_.skip(5);
        in_.text();
        const int slot = in_.i16();
        in_.text();
        builder_.next_level();
        DemoPart& part = builder_.part(part_.emplace(builder_.add_part("", slot)));
        part.tuning = tuning_of("quake2");
        part.why_no_proof = "it has only ten frames a second, and no commands";
        recent_.fill({});
    }

    glm::vec3 eighths() { return glm::vec3{glm::ivec3{in_.i16(), in_.i16(), in_.i16()}} / 8.0F; }

    Numbered& recent(std::int32_t number) {
        return recent_[static_cast<std::uint32_t>(number) % recent_.size()];
    }

    void read_frame() {
        const std::int32_t number = in_.i32();
        const std::int32_t base = in_.i32();
        if (!part_ || (base > 0 && recent(base).number != base)) {
            return;
        }
        DemoFrame frame = base > 0 ? recent(base).frame : DemoFrame{.on_ground = false};
        frame.time = number / 10.0;
        in_.skip(1);
        in_.skip(in_.u8());
        const bool has_player = in_.u8() == 17;
        const unsigned mask = in_.u16();
        if (has_bit(mask, 0)) {
            frame.disturbance = in_.u8() == 0 ? Disturbance::none : Disturbance::dead;
        }
        frame.origin = has_bit(mask, 1) ? eighths() : frame.origin;
        frame.velocity = has_bit(mask, 2) ? eighths() : frame.velocity;
        in_.skip_for(mask, bits_numbered(3));
        if (has_bit(mask, 4)) {
            const unsigned flags = in_.u8();
            frame.crouched = has_bit(flags, 0);
            frame.on_ground = has_bit(flags, 2);
        }
        frame.gravity = has_bit(mask, 5) ? static_cast<float>(in_.i16()) : frame.gravity;
        in_.skip((has_bit(mask, 6) ? 6U : 0U) + (has_bit(mask, 7) ? 3U : 0U));
        if (has_bit(mask, 8)) {
            frame.pitch = short_angle(in_.i16());
            frame.yaw = short_angle(in_.i16());
        }
        if (!has_player || in_.has_failed()) {
            builder_.skip_block();
            return;
        }
        recent(number) = {number, frame};
        builder_.add_frame(builder_.part(*part_), frame);
    }

    DemoBuilder& builder_;
    ByteStream in_{{}};  ///< The block that is being read.
    std::optional<std::size_t> part_;
    std::array<Numbered, 64> recent_{};
};

}  // namespace

void read_quake2_demo(DemoBuilder& builder) {
    Quake2DemoReader{builder}.read();
}

}  // namespace strafelab
