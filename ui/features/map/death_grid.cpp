#include "ui/features/map/death_grid.h"

#include <cmath>

#include "ui/scene/overlays/overlays.h"

namespace shoal::ui {
namespace {

constexpr double kFewestSquaresAcross = 20;
constexpr std::size_t kEventsAtOnce = 100'000;

int squaresOver(double length, double side) {
    return std::max(1, static_cast<int>(std::ceil(length / side - 1e-9)));
}

}  // namespace

DeathGrid::DeathGrid(const Scenario& scenario, DeathChoice choice)
    : choice_(choice),
      world_(scenario.world.size),
      side_(roundLength(std::max(world_[0], world_[2]) / kFewestSquaresAcross)),
      columns_(squaresOver(world_[0], side_)),
      counts_(static_cast<std::size_t>(columns_) * squaresOver(world_[2], side_)) {}

bool DeathGrid::catchUp(const Table<EventRecord>& events, Tick tick) {
    const std::size_t wanted = events.upperBound(tick);
    const std::size_t reached =
        std::clamp(wanted, counted_ - std::min(counted_, kEventsAtOnce), counted_ + kEventsAtOnce);
    const int change = reached > counted_ ? 1 : -1;
    events.forBlocks(std::min(counted_, reached), std::max(counted_, reached),
                     [&](std::span<const EventRecord> block) {
                         for (const EventRecord& event : block) count(event, change);
                     });
    counted_ = reached;
    return reached == wanted;
}

void DeathGrid::count(const EventRecord& event, int change) {
    if (event.kind != EventKind::Death || choice_.cause.value_or(event.cause) != event.cause) return;
    if (choice_.species != kNoSpecies && choice_.species != event.species) return;
    total_ += change;
    if (!std::isfinite(event.place.x + event.place.z)) {
        unplaced_ += change;
        return;
    }
    const auto square = [&](float place, double length, int squares) {
        return static_cast<std::size_t>(std::clamp((place + length / 2) / side_, 0.0, squares - 1.0));
    };
    counts_[square(event.place.z, world_[2], rows()) * columns_ +
            square(event.place.x, world_[0], columns_)] += change;
}

}  // namespace shoal::ui
