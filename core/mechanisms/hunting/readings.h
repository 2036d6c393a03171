#pragma once

#include "core/scenario/formula/reading.h"

namespace shoal {

/// Whether its instinct starts hunts at hunt.rate, and neither a policy nor a written rule does.
bool huntsByRate(const Species& species);
bool hasPredators(const Scenario& scenario, const Species& species);

bool isResting(const Senses& it);
/// The time since a hunter's last turn to lock on that it has spent neither chasing nor resting.
double secondsIdle(const Senses& it);
/// Of the prey within its hunt radius and out of cover, the nearest to where it strikes from.
std::optional<Sighting> nearestPrey(const Senses& it);
/// The prey that it considers, or else that of the hunt under way, or else the nearest.
std::optional<Sighting> preyOf(const Senses& it);
/// The nearest in range of those that it flees from or that hunt it.
std::optional<Sighting> nearestPredator(const Senses& it, float range);
/// The same within rules.sight.
std::optional<Sighting> predatorInSight(const Senses& it);

/// What a strike at preyOf() would meet.
struct Prospect {
    std::uint32_t neighbors = 0;
    double chance = 0;
};
Prospect prospectOf(const Senses& it);

struct SeenSchool {
    std::uint32_t size = 0;
    Vec3 offset{};
};
SeenSchool schoolOfPrey(const Senses& it);

/// The others of its species within rules.sight.
struct Pod {
    std::uint32_t count = 0;
    std::uint32_t hunting = 0;
    std::uint32_t surfacing = 0;
    std::uint32_t resting = 0;
};
Pod podOf(const Senses& it);
/// Those of them that chase preyOf().
std::uint32_t pursuersOf(const Senses& it);

/// Of the hunt under way, and its catches in all.
struct HuntTally {
    double seconds = 0;
    std::uint32_t strikes = 0;
    std::uint32_t catches = 0;
};
HuntTally tallyOfHunts(const Senses& it);

/// Another creature as a policy sees it; all zero when there is none.
struct Encounter {
    bool seen = false;
    float nearness = 0;
    float ahead = 0;
    float closing = 0;
    Vec3 toward{};
    Vec3 path{};

    Vec3 sidestep() const;
};
Encounter predatorEncounter(const Senses& it);
Encounter preyEncounter(const Senses& it);

// clang-format off
#define SHOAL_HUNTING_READINGS(READING, INPUT, ACTION) \
    READING("hunting", Number, "Whether it is chasing prey.", it.state() == State::Hunt) \
    READING("resting", Number, "Whether it rests after a hunt.", isResting(it)) \
    READING("predator.seen", Number, "Whether one that it flees from, or that hunts it, is within rules.sight.", it.once(predatorInSight).has_value()) \
    READING("predator.distance", Number, "Meters to the nearest; 1e9 when it sees none.", distanceOf(it.once(predatorInSight))) \
    READING("predator.offset", Vector, "From it to that predator.", offsetOf(it.once(predatorInSight))) \
    READING("predator.velocity", Vector, "That predator's velocity.", velocityOf(it.once(predatorInSight))) \
    READING("prey.seen", Number, "Whether it is chasing prey, or has some within hunt.radius and out of cover.", it.once(preyOf).has_value()) \
    READING("prey.distance", Number, "Meters to the chased prey, or else the nearest; 1e9 when it sees none.", distanceOf(it.once(preyOf))) \
    READING("prey.offset", Vector, "From it to that prey.", offsetOf(it.once(preyOf))) \
    READING("prey.velocity", Vector, "That prey's velocity.", velocityOf(it.once(preyOf))) \
    READING("prey.neighbors", Number, "How many others are within hunt.confusion_radius of that prey.", it.once(prospectOf).neighbors) \
    READING("prey.chance", Number, "The usual chance that a strike at that prey succeeds.", it.once(prospectOf).chance) \
    READING("prey.pursuers", Number, "How many of its pod chase that prey.", pursuersOf(it)) \
    READING("prey.school.size", Number, "How many are in that prey's school; 1 for a loner.", it.once(schoolOfPrey).size) \
    READING("prey.school.center", Vector, "That school's mean position; its own when it sees no prey.", it.position() + it.once(schoolOfPrey).offset) \
    READING("prey.school.offset", Vector, "From it to that center.", it.once(schoolOfPrey).offset) \
    READING("chase.time", Number, "Seconds since its hunt began; 0 between hunts.", tallyOfHunts(it).seconds) \
    READING("chase.strikes", Number, "Its strikes so far in this hunt.", tallyOfHunts(it).strikes) \
    READING("catches", Number, "How many it has caught in its life.", tallyOfHunts(it).catches) \
    READING("pod.count", Number, "How many others of its species are within rules.sight.", it.once(podOf).count) \
    READING("pod.hunting", Number, "How many of them are chasing prey.", it.once(podOf).hunting) \
    READING("pod.surfacing", Number, "How many of them are going for air or breathing.", it.once(podOf).surfacing) \
    READING("pod.resting", Number, "How many of them rest after a hunt.", it.once(podOf).resting) \
    INPUT(PredatorNear, "predator_near", hasPredators(scenario, species), "1 at the nearest predator, falling to 0 at `flee.radius`", it.once(predatorEncounter).nearness) \
    INPUT(PredatorAhead, "predator_ahead", hasPredators(scenario, species), "1 when that predator is straight ahead, and -1 behind", it.once(predatorEncounter).ahead) \
    INPUT(PredatorClosing, "predator_closing", hasPredators(scenario, species), "1 when that predator swims straight at it, and -1 away", it.once(predatorEncounter).closing) \
    INPUT(PreyNear, "prey_near", active(species.hunt), "1 at its target, or else the nearest prey, falling to 0 at `hunt.radius`", it.once(preyEncounter).nearness) \
    INPUT(PreyAhead, "prey_ahead", active(species.hunt), "1 when that prey is straight ahead, and -1 behind", it.once(preyEncounter).ahead) \
    INPUT(PreyClosing, "prey_closing", active(species.hunt), "1 when that prey swims straight at it, and -1 away", it.once(preyEncounter).closing) \
    INPUT(Hunting, "hunting", active(species.hunt), "1 during a hunt", it.state() == State::Hunt) \
    INPUT(Resting, "resting", active(species.hunt), "1 during the rest after a hunt", isResting(it)) \
    ACTION(FromPredator, "from_predator", hasPredators(scenario, species), "away from the nearest predator", -it.once(predatorEncounter).toward) \
    ACTION(WithPredator, "with_predator", hasPredators(scenario, species), "the way that predator swims", it.once(predatorEncounter).path) \
    ACTION(Sidestep, "sidestep", hasPredators(scenario, species), "out of that predator's path", it.once(predatorEncounter).sidestep()) \
    ACTION(ToPrey, "to_prey", active(species.hunt), "toward its target, or else the nearest prey", it.once(preyEncounter).toward) \
    ACTION(WithPrey, "with_prey", active(species.hunt), "the way that prey swims", it.once(preyEncounter).path) \
    ACTION(Hunt, "hunt", active(species.hunt), "above 0, starts or keeps up a hunt, unless it is resting", Vec3(0))
// clang-format on

}  // namespace shoal
