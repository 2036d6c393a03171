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
/// The prey of the hunt under way, or else the nearest.
std::optional<Sighting> preyOf(const Senses& it);
/// The nearest in range of those that it flees from or that hunt it.
std::optional<Sighting> nearestPredator(const Senses& it, float range);
/// The same within rules.sight.
std::optional<Sighting> predatorInSight(const Senses& it);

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
