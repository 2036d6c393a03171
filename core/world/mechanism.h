#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/base/random.h"
#include "core/scenario/scenario.h"

namespace shoal {

class Controller;
class Population;
struct Decided;
struct Newcomer;
struct Step;
struct World;

/// The parts of a step, in their order. Whatever searches for neighbors comes before Move, which outdates the
/// grid, or after the sort.
enum class Phase : std::uint8_t {
    Sense,  ///< the controllers decide after this
    Steer,
    Swim,
    Collide,
    Strike,
    Move,
    Breathe,
    Eat,
    Breed,
    Grow,
    Bury,    ///< lets go of the dead, whose rows the sort then drops; also after each command
    Sorted,  ///< follows rows to their new places; also after each command
    Sample,  ///< only on the ticks that are sampled
};

/// Has one of the two functions. Within a phase, every `each` runs before any `whole`.
struct Stage {
    Phase phase;
    const char* name;                                  ///< under which the benchmark reports its time
    void (*each)(const Step&, Population&) = nullptr;  ///< for each population that is not empty
    void (*whole)(const Step&) = nullptr;
};

using PullNames = std::vector<const char*>;

/// What a mechanism does, all of it optional. core/mechanisms/NAME/NAME.cpp returns one from NAMEMechanism().
/// Its readings and its part of the snapshot are in files of their own; see docs/architecture.md.
struct Mechanism {
    /// Attaches its component to an empty world.
    void (*setUp)(World&) = nullptr;
    /// Attaches its columns to a species that needs them. Runs again after each live edit.
    void (*bind)(World&, Population&) = nullptr;
    /// Adds what a scenario starts with, after the creatures.
    void (*populate)(World&) = nullptr;
    /// Draws what is left to chance in a new creature, before any mechanism starts it.
    void (*draw)(const World&, Population&, std::size_t row, Newcomer&, Random&) = nullptr;
    void (*start)(const World&, Population&, std::size_t row, const Newcomer&, Random&) = nullptr;
    std::vector<Stage> stages{};
    /// The names under which it may steer a species, as Population::notePull gets them.
    PullNames (*pulls)(const World&, const Population&) = nullptr;
    /// Works out what all of a species' decisions in one step need.
    void (*prepareDecisions)(const World&, Population&) = nullptr;
    /// Wraps the controller of a species, to change what that decides.
    std::shared_ptr<const Controller> (*amend)(const Scenario&, const Species&,
                                               std::shared_ptr<const Controller>) = nullptr;
    /// Starts what an intent's state asks of it, or else sets that state to Cruise. It runs on any thread.
    void (*admitIntents)(const Decided&) = nullptr;
    /// Does its part of the intents, after every mechanism has admitted them. It runs on any thread.
    void (*carryOut)(const Decided&) = nullptr;
    /// Ends what it has a creature do, for World::interrupt.
    void (*interrupt)(World&, Population&, std::size_t row, bool byAlarm) = nullptr;
    /// The commands that it carries out, each with its function.
    std::vector<std::pair<Action, void (*)(World&, const Command&)>> commands{};
    /// Fits a restored state to this model, where an earlier one allowed more. It may be damaged.
    void (*mend)(World&) = nullptr;
    /// What is wrong with its state between steps, or null. Whatever a step would index with, loop on or
    /// convert to an integer must be sound, since a saved state may be damaged.
    const char* (*findFault)(const World&) = nullptr;
};

}  // namespace shoal
