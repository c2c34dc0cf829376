#pragma once

#include "lab/lab.hpp"
#include "tools/teach/courses.hpp"

namespace strafelab {

/// Opens the built-in courses. A course lends its own tuning, as set B, until the player leaves it.
class Courses : public Feature {
public:
    explicit Courses(Lab& its_lab);
    [[nodiscard]] static std::vector<ConsoleCommand> commands();

    /// Null on any other map.
    [[nodiscard]] const BuiltInCourse* current() const { return current_; }

    /// The one after the current one; null after the last, and on any other map.
    [[nodiscard]] const BuiltInCourse* next() const;

    /// Whether a course is being played in its own tuning.
    [[nodiscard]] bool has_own_tuning() const {
        return current_ != nullptr && lab.session.tuning() == own_tuning_;
    }

    void open(const BuiltInCourse& course);

    /// The player's saved best time in the course's own tuning, of the laps that can earn a medal.
    [[nodiscard]] std::optional<double> best_time(const BuiltInCourse& course) const;

    /// Leaves the tuning alone for the open map.
    void keep_present_tuning() { is_new_map_ = false; }

    void on_reset(const Reset& reset) override;
    void on_frame(double seconds) override;
    bool go_to_next() override;

private:
    void identify_map();
    void enter_new_map();

    const BuiltInCourse* current_ = nullptr;
    Tuning own_tuning_;
    bool is_new_map_ = true;
};

}  // namespace strafelab
