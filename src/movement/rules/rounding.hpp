#pragma once

// Traced through a map's own hulls, a run can follow QuakeWorld to the last bit, but only if it
// also rounds as the game does. Among brushes an exact match is impossible anyway, so we keep our
// own rounding there.

#include "movement/rules/tick.hpp"

namespace strafelab {

enum class Rounding : std::uint8_t { own, quakeworld };

/// The floats nearest the sine and cosine of the float nearest the angle in radians. So a right
/// angle's cosine is not quite 0.
[[nodiscard]] inline SinCos sin_cos_by_radians(float degrees) {
    if (!(std::abs(degrees) < 1e7F)) {
        return sin_cos(degrees);
    }
    // A quarter turn in two parts, the first so short that its multiples are exact.
    constexpr double coarse = 0x1.921FB544p0;
    constexpr double fine = 0x1.0B4611A626331p-34;
    const double radians = static_cast<float>(degrees * (std::numbers::pi / 180.0));
    const auto quarters =
        static_cast<std::int32_t>(degrees * (1.0 / 90.0) + std::copysign(0.5, radians));
    const double x = (radians - coarse * quarters) - fine * quarters;

    // Taylor series, to a double's last bit.
    const double x2 = x * x;
    const double x4 = x2 * x2;
    const double x8 = x4 * x4;
    const double sine = x * ((1.0 - x2 * (1.0 / 6)) + x4 * (1.0 / 120 - x2 * (1.0 / 5040)) +
                             x8 * ((1.0 / 362880 - x2 * (1.0 / 39916800)) +
                                   x4 * (1.0 / 6227020800 - x2 * (1.0 / 1307674368000))));
    const double cosine =
        (1.0 - x2 * 0.5) + x4 * (1.0 / 24 - x2 * (1.0 / 720)) +
        x8 * ((1.0 / 40320 - x2 * (1.0 / 3628800)) +
              x4 * (1.0 / 479001600 - x2 * (1.0 / 87178291200)) + x8 * (1.0 / 20922789888000));
    return plus_quarter_turns({static_cast<float>(sine), static_cast<float>(cosine)}, quarters);
}

[[nodiscard]] inline Axes view_axes(const Tick& tick, Rounding rounding) {
    if (rounding == Rounding::own) {
        return view_axes(tick.command.pitch, tick.yaw);
    }
    const SinCos turn = sin_cos_by_radians(tick.command.yaw);
    const SinCos tilt = sin_cos_by_radians(tick.command.pitch);
    return {{tilt.cos * turn.cos, tilt.cos * turn.sin, -tilt.sin}, {turn.sin, -turn.cos, 0.0F}};
}

/// The game flattens and normalizes the view's axes, so the pitch affects their last bit. It never
/// allowed a pitch of 90 degrees, at which that would turn the player round.
[[nodiscard]] inline Axes horizontal_axes(const Tick& tick, Rounding rounding) {
    if (rounding == Rounding::own || std::abs(tick.command.pitch) >= 90.0F) {
        return yaw_axes(tick.yaw);
    }
    const Axes view = view_axes(tick, rounding);
    return {unit(horizontal(view.forward)), unit(view.right)};
}

}  // namespace strafelab
