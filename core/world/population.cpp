#include "core/world/population.h"

#include <type_traits>

namespace shoal {
namespace {

std::vector<SpeciesIndex> speciesNamed(const Scenario& scenario, const Names& names) {
    std::vector<SpeciesIndex> found;
    for (std::size_t index = 0; index < scenario.species.size(); ++index) {
        if (std::ranges::count(names, scenario.species[index].name) > 0) {
            found.push_back(static_cast<SpeciesIndex>(index));
        }
    }
    return found;
}

}  // namespace

template <class T>
void Population::add(const std::string& name, Column<T>& column, ColumnRole role) {
    column.reserve(0);
    columns_.push_back({name, &column, role, std::is_floating_point_v<T>});
}

void Population::add(const std::string& name, Vec3Column& column, ColumnRole role) {
    add(name + ".x", column.x, role);
    add(name + ".y", column.y, role);
    add(name + ".z", column.z, role);
}

// The names are those in saved runs.
Population::Population(const Scenario& scenario, SpeciesIndex species) : index(species) {
    bind(scenario);
    add("id", id);
    add("position", position);
    add("velocity", velocity);
    add("heading", heading);
    add("urge", urge);
    add("state", state);
    add("born", born);
    add("next_decision", nextDecision);
    add("throttle", throttle);
    add("effort", effort);
    add("stroke", stroke);
    add("yaw_rate", yawRate);
    add("steering", steering, ColumnRole::Scratch);
    add("steering_weight", steeringWeight, ColumnRole::Scratch);
    add("decided", decided, ColumnRole::Scratch);
    add("dead", dead, ColumnRole::Scratch);
    if (params->swim.gait == Gait::BurstCoast) {
        add("gait_until", gaitUntil);
        add("burning", burning);
    }
    if (active(params->dash)) {
        add("dash_until", dashUntil);
        add("dash_ready", dashReady);
    }
    if (active(params->flock)) {
        add("school", school, ColumnRole::Observer);
        add("school_size", schoolSize, ColumnRole::Observer);
    }
    if (active(params->flee)) {
        add("escape", escape, ColumnRole::Scratch);
        add("threats", threats, ColumnRole::Scratch);
    }
    if (active(params->life)) {
        add("energy", energy);
        add("dies_at", diesAt);
        add("expecting", expecting, ColumnRole::Scratch);
    }
    if (active(params->life) && active(scenario.kelp)) {
        add("plant.x", plantX);
        add("plant.z", plantZ);
        add("grazing", grazing);
    }
    if (active(params->oxygen)) {
        add("oxygen", oxygen);
        add("dive_start", diveStart);
        add("dive_depth", diveDepth);
        add("dive_oxygen", diveOxygen);
        add("dive_hunts", diveHunts);
        add("dive_catches", diveCatches);
    }
    if (active(params->hunt)) {
        add("target", target);
        add("target_species", targetSpecies);
        add("target_row", targetRow);
        add("hunt_start", huntStart);
        add("strike_ready", strikeReady);
        add("rest_until", restUntil);
        add("hunt_oxygen", huntOxygen);
        add("hunt_place", huntPlace);
        add("hunt_school_size", huntSchoolSize, ColumnRole::Observer);
    }
    if (active(scenario.drafting)) {
        add("draft", draft);
        add("per_chord_squared", perChordSquared, ColumnRole::Scratch);
        add("trail_width_squared", trailWidthSquared, ColumnRole::Scratch);
        trail.resize(scenario.drafting->segments + 1);
        for (std::size_t node = 0; node < trail.size(); ++node)
            add("trail" + std::to_string(node), trail[node]);
    }
}

void Population::bind(const Scenario& scenario) {
    params = &scenario.species[index];
    predators = speciesNamed(scenario, active(params->flee) ? params->flee->from : Names{});
    prey = speciesNamed(scenario, active(params->hunt) ? params->hunt->prey : Names{});
    const auto eats = [&](const char* food) {
        return active(params->life) && std::ranges::count(params->life->diet, food) > 0;
    };
    eatsPlankton = eats("plankton") && active(scenario.plankton);
    eatsKelp = eats("kelp") && active(scenario.kelp);

    // Collisions may be switched on in mid-run.
    if (active(scenario.collisions) && !contacts.present()) {
        add("contacts", contacts, ColumnRole::Scratch);
        add("kick", kick, ColumnRole::Scratch);
        add("nudge", nudge, ColumnRole::Scratch);
        for (const ColumnEntry& entry : columns_) entry.column->reserve(capacity_);
    }

    // The costliest search sets the cell; the others filter its candidates by their own reach.
    const double side =
        active(params->flock) ? params->perceptionRadius() : std::max(2.0, 8 * params->body.radius);
    grid.configure(Space(scenario.world), static_cast<float>(side));
}

void Population::reserve(std::size_t rows) {
    if (rows <= capacity_) return;
    capacity_ = (std::max(rows, capacity_ + capacity_ / 2) / kBlockRows + 1) * kBlockRows;
    for (const ColumnEntry& entry : columns_) entry.column->reserve(capacity_);
}

void Population::resize(std::size_t rows) {
    reserve(rows);
    if (rows > size_) {
        for (const ColumnEntry& entry : columns_) entry.column->zero(size_, rows);
    }
    size_ = rows;
}

}  // namespace shoal
