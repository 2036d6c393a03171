#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace shoal::validation {

/// Quick checks have fewer seeds and, for long runs, a coarser step. Their criteria are the same.
enum class Effort : std::uint8_t { Quick, Full };

struct Finding {
    std::string quantity;
    std::string expected;
    std::string measured;
    bool passed = false;
};

struct Report {
    std::string method{};
    std::vector<Finding> findings{};
    std::string figure{};  ///< a gnuplot script, data included
};

struct Check {
    std::string_view name;
    Report (*measure)(Effort effort);

    /// One check at a time.
    Report run(Effort effort) const;
};

std::span<const Check> allChecks();

/// How many runs the checks make at once; 0, as at first, is one for each core.
void setJobs(int jobs);

Report checkCouzin(Effort effort);
Report checkLeaders(Effort effort);
Report checkSpiral(Effort effort);
Report checkBaitBall(Effort effort);
Report checkSardineRun(Effort effort);
Report checkLockRate(Effort effort);
Report checkAlarm(Effort effort);
Report checkHolling(Effort effort);
Report checkDrafting(Effort effort);
Report checkMechanics(Effort effort);
Report checkFairness(Effort effort);
Report checkCoexistence(Effort effort);
Report checkDependence(Effort effort);
Report checkLessons(Effort effort);
Report checkLagoon(Effort effort);
Report checkLagoonDay(Effort effort);
Report checkBreathing(Effort effort);
Report checkRecovery(Effort effort);
Report checkSurfaceTime(Effort effort);
Report checkReserve(Effort effort);
Report checkLearning(Effort effort);
Report checkEvolution(Effort effort);

}  // namespace shoal::validation
