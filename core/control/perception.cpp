#include "core/control/perception.h"

namespace shoal {
namespace {

Vec3 unitOrZero(Vec3 vector) {
    return math::directionOr(vector, Vec3(0));
}

double nearness(Vec3 offset, double range) {
    return std::max(0.0, 1 - glm::length(offset) / range);
}

}  // namespace

Perception::Perception(const Observations& observations, std::size_t index) : senses_(observations[index]) {
    const Species& species = senses_.species();
    const Traits own = senses_.traits();
    note(Observed::Speed,
         std::min(1.0, glm::length(senses_.velocity()) / (2 * own(&SwimParams::speed) + 1e-9)));
    note(Observed::Climb, senses_.heading().y);
    note(Observed::DashReady, senses_.canDash() ? 1 : 0);
    offer(Chosen::Up, math::kUp);
    offer(Chosen::Level, math::kUp * -senses_.heading().y);
    offer(Chosen::Wander, senses_.random().direction());
    if (observations.world.space.hasFloor()) seeWalls(observations.world);
    if (!active(species.flee) || senses_.seesPredator()) {
        if (const auto predator = senses_.nearestPredator(static_cast<float>(own(&FleeParams::radius))))
            seePredator(*predator);
    }
    if (active(species.hunt)) {
        const bool hunting = senses_.state() == State::Hunt;
        note(Observed::Hunting, hunting ? 1 : 0);
        note(Observed::Resting, senses_.isResting() ? 1 : 0);
        prey_ = hunting ? senses_.target() : senses_.nearestPrey();
        if (prey_) seePrey(*prey_);
    }
    if (active(species.flock)) seeSchool(static_cast<float>(own.perceptionRadius()));
    if (const std::optional<double> oxygen = senses_.oxygen()) {
        note(Observed::Breathless, 1 - 2 * *oxygen);
        note(Observed::AtSurface, senses_.depth() <= own(&BodyParams::radius) ? 1 : 0);
    }
    if (const std::optional<double> energy = senses_.energy()) note(Observed::Hungry, 1 - 2 * *energy);
    if (senses_.eatsPlankton()) offer(Chosen::ToFood, unitOrZero(senses_.planktonGradient()));
}

void Perception::seeWalls(const World& world) {
    const auto range = static_cast<float>(2 * world.scenario->world.wall_margin);
    const auto nearnessAt = [&](float distance) { return std::max(1.0F - distance / range, 0.0F); };
    const Vec3 place = senses_.position();
    // The surface is no wall.
    const Gap floor = world.gapToFloor(place, range);
    note(Observed::Depth, std::max(0.0F, senses_.depth() / -std::min(world.floorAt(place), kShoreline)));
    note(Observed::WallNear, nearnessAt(std::min(world.space.distanceToSide(place), floor.distance)));
    offer(Chosen::FromWall,
          world.space.awayFromSides(place, range) + floor.away * nearnessAt(floor.distance));
}

void Perception::seePredator(const Sighting& predator) {
    const Vec3 away = -unitOrZero(predator.offset);
    const Vec3 path = unitOrZero(predator.velocity);
    threatened_ = true;
    note(Observed::PredatorNear, nearness(predator.offset, senses_.traits()(&FleeParams::radius)));
    note(Observed::PredatorAhead, -glm::dot(senses_.heading(), away));
    note(Observed::PredatorClosing, glm::dot(path, away));
    offer(Chosen::FromPredator, away);
    offer(Chosen::WithPredator, path);
    offer(Chosen::Sidestep, unitOrZero(away - path * glm::dot(path, away)));
}

void Perception::seePrey(const Sighting& prey) {
    const Vec3 toward = unitOrZero(prey.offset);
    const Vec3 path = unitOrZero(prey.velocity);
    note(Observed::PreyNear, nearness(prey.offset, senses_.traits()(&HuntParams::radius)));
    note(Observed::PreyAhead, glm::dot(senses_.heading(), toward));
    note(Observed::PreyClosing, -glm::dot(path, toward));
    offer(Chosen::ToPrey, toward);
    offer(Chosen::WithPrey, path);
}

void Perception::seeSchool(float radius) {
    const Neighborhood school = senses_.schoolmates(radius);
    if (school.count == 0) return;
    note(Observed::Crowd, school.count / (school.count + 5.0));
    note(Observed::MateNear, nearness(school.nearest, radius));
    offer(Chosen::ToSchool, unitOrZero(school.center));
    offer(Chosen::WithSchool, school.heading);
    offer(Chosen::FromMate, -unitOrZero(school.nearest));
}

Intent Perception::intent(const Choices& chosen) const {
    // Only a written rule sends it up for air, and that trip runs its course.
    if (senses_.state() == State::Surface || senses_.state() == State::Breathe)
        return {.state = senses_.state()};
    const auto wants = [&](Chosen signal) { return chosen[static_cast<std::size_t>(signal)] > 0; };
    Intent intent{.dash = wants(Chosen::Dash)};
    for (std::size_t index = 0; index < directions_.size(); ++index)
        intent.urge += directions_[index] * (kUrgeGain * std::clamp(chosen[index], -1e6F, 1e6F));
    intent.urge *= kUrgeCap / std::max(kUrgeCap, glm::length(intent.urge));

    if (wants(Chosen::Hunt) && prey_ && !senses_.isResting()) {
        intent.state = State::Hunt;
        intent.lockOn = prey_;
    } else if (const Plant* plant = wants(Chosen::Graze) ? senses_.plantToGraze() : nullptr) {
        intent.state = State::Forage;
        intent.plant = plant;
    } else if (threatened_) {
        intent.state = State::Flee;
    } else if (senses_.isResting()) {
        intent.state = State::Rest;
    }
    return intent;
}

void PolicyController::decide(const Observations& observations, std::span<Intent> intents) const {
    for (std::size_t index = 0; index < observations.size(); ++index) {
        const Perception perception(observations, index);
        Perception::Choices chosen{};
        policy_->evaluate(perception.observed(), chosen);
        intents[index] = perception.intent(chosen);
    }
}

}  // namespace shoal
