#include "core/sim/simulation.h"

#include <fmt/format.h>

#include <chrono>
#include <stdexcept>

#include "core/control/controller.h"
#include "core/mechanisms/list.h"
#include "core/scenario/edit.h"
#include "core/sim/agenda.h"
#include "core/sim/capture.h"
#include "core/sim/commands.h"
#include "core/sim/sampler.h"
#include "core/world/checkpoint.h"
#include "core/world/spawning.h"

namespace shoal {

struct Simulation::Parts {
    Parts(const Scenario& scenario, const SimulationOptions& options)
        : world(scenario, allMechanisms()),
          unedited(world.scenario),
          agenda(scenario, 0),
          workers(options.threads, options.fewestSharedRows),
          sampling(options.sampling),
          simd(options.simd),
          minds(scenario.species.size()) {
        std::generate_n(std::back_inserter(sorters), minds.size(), [&] { return RowSorter(simd); });
        for (Population& population : world.populations) population.simd = simd;
        for (const Mechanism& mechanism : world.mechanisms) {
            for (const Stage& stage : mechanism.stages)
                stages.at(static_cast<std::size_t>(stage.phase)).push_back(stage);
        }
    }

    Step stepWith(const std::stop_token& stop) {
        return {world, workers, groups, sorters, sampling, simd, stop};
    }

    void findWatched();
    void run(const Step& step, Phase phase);
    void settle(const Step& step);
    void sample(const Step& step);
    void runSchedule();
    void apply(const Command& command, const std::string& words);

    /// Runs the body unless the step was stopped.
    template <class Body>
    void timed(const Step& step, const char* name, const Body& body) {
        using Clock = std::chrono::steady_clock;
        if (step.stop.stop_requested()) return;
        if (!timing) return body();
        const Clock::time_point start = Clock::now();
        body();
        auto time = std::ranges::find(times, name, &StageTime::name);
        if (time == times.end()) time = times.insert(time, {name, 0});
        time->seconds += std::chrono::duration<double>(Clock::now() - start).count();
    }

    void requireMidStep(bool wanted) const {
        if (midStep != wanted)
            throw std::logic_error(wanted ? "sense() comes first" : "the step is unfinished; advance() it");
    }

    struct Mind {
        Decisions decisions;
        std::shared_ptr<const Controller> installed;
        std::shared_ptr<const Controller>
            own;  ///< the scenario's; null until it is needed, and after an edit
    };

    World world;
    std::shared_ptr<const Scenario> unedited;
    Agenda agenda;
    Workers workers;
    Groups groups;
    Sampling sampling;
    SimdTarget simd;
    std::vector<RowSorter> sorters;
    std::vector<Mind> minds;
    std::array<std::vector<Stage>, static_cast<std::size_t>(Phase::Sample) + 1> stages;
    CreatureId watched = kNoCreature;  ///< the last snapshot's focus, whose pulls each step notes
    CreatureId noted = kNoCreature;    ///< whose pulls its population holds
    bool midStep = false;
    bool timing = false;
    std::vector<StageTime> times;
};

void Simulation::Parts::findWatched() {
    noted = kNoCreature;
    for (Population& each : world.populations) {
        each.pulls.clear();
        const std::span ids(each.id.data(), watched != kNoCreature ? each.size() : 0);
        const auto found = std::ranges::find(ids, watched);
        each.watched = found != ids.end() ? found - ids.begin() : Population::kNoRow;
        if (found != ids.end()) noted = watched;
    }
}

void Simulation::Parts::run(const Step& step, Phase phase) {
    const std::vector<Stage>& ofPhase = stages.at(static_cast<std::size_t>(phase));
    for (Population& population : world.populations) {
        for (const Stage& stage : ofPhase) {
            if (stage.each != nullptr && population.size() > 0)
                timed(step, stage.name, [&] { stage.each(step, population); });
        }
    }
    for (const Stage& stage : ofPhase) {
        if (stage.whole != nullptr) timed(step, stage.name, [&] { stage.whole(step); });
    }
}

/// Drops the dead, and sorts the living into their cells.
void Simulation::Parts::settle(const Step& step) {
    run(step, Phase::Bury);
    timed(step, "sort", [&] {
        for (Population& each : world.populations) sorters[each.index].sort(each, workers);
    });
    run(step, Phase::Sorted);
#ifndef NDEBUG
    const std::string fault = step.stop.stop_requested() ? "" : world.findFault();
    if (!fault.empty()) fmt::print(stderr, "at step {}, {}\n", world.tick, fault);
    assert(fault.empty());
#endif
}

void Simulation::Parts::sample(const Step& step) {
    if (!sampling.enabled || world.tick % sampling.interval(*world.scenario) != 0) return;
    run(step, Phase::Sample);
    // Tracks name the schools that were just found.
    timed(step, "measure", [&] { sampleWorld(step); });
}

void Simulation::Parts::apply(const Command& command, const std::string& words) {
    applyCommand(world, command, words);
    if (command.action == Action::Set) {
        for (Mind& mind : minds) mind.own.reset();
    }
    settle(stepWith({}));
}

void Simulation::Parts::runSchedule() {
    while (const auto due = agenda.takeDue(*world.scenario, world.tick)) {
        requirePossible(*world.scenario, due->command);
        apply(due->command, due->words);
    }
}

Simulation::Simulation(const Scenario& scenario, const SimulationOptions& options)
    : parts_(std::make_unique<Parts>(scenario, options)) {
    populate(parts_->world, scenario.place);
    parts_->settle(parts_->stepWith({}));
    parts_->sample(parts_->stepWith({}));
    parts_->runSchedule();
}

Simulation::Simulation(const Scenario& scenario, std::span<const std::byte> checkpoint,
                       const SimulationOptions& options)
    : parts_(std::make_unique<Parts>(scenario, options)) {
    readCheckpoint(parts_->world, checkpoint);
    parts_->agenda = Agenda(scenario, tick() + 1);
    parts_->settle(parts_->stepWith({}));
}

Simulation Simulation::sensed(const Scenario& scenario, std::span<const std::byte> checkpoint,
                              const SimulationOptions& options) {
    Simulation simulation(scenario, checkpoint, options);
    Parts& parts = *simulation.parts_;
    parts.agenda = Agenda(scenario, simulation.tick());
    parts.midStep = true;
    for (Population& each : parts.world.populations)
        parts.minds[each.index].decisions.begin(parts.world, each);
    return simulation;
}

Simulation::Simulation(Simulation&&) noexcept = default;
Simulation& Simulation::operator=(Simulation&&) noexcept = default;
Simulation::~Simulation() = default;

bool Simulation::sense(const std::stop_token& stop) {
    parts_->requireMidStep(false);
    World& world = parts_->world;
    if (world.tick >= World::kLastTick) {
        throw std::runtime_error(fmt::format("the run reached the limit of {} steps", World::kLastTick));
    }
    ++world.tick;
    world.agentSteps += world.headCount();
    parts_->midStep = true;
    parts_->findWatched();
    const Step step = parts_->stepWith(stop);
    parts_->timed(step, "decide", [&] {
        for (Population& each : world.populations) parts_->minds[each.index].decisions.begin(world, each);
    });
    parts_->run(step, Phase::Sense);
    return !stop.stop_requested();
}

bool Simulation::decide(const std::stop_token& stop) {
    parts_->requireMidStep(true);
    const Step step = parts_->stepWith(stop);
    parts_->timed(step, "decide", [&] {
        for (const Population& each : step.world.populations) {
            Parts::Mind& mind = parts_->minds[each.index];
            if (!mind.installed && !mind.own) mind.own = controllerOf(step.world, each);
            mind.decisions.ask(step, each, mind.installed ? *mind.installed : *mind.own);
        }
    });
    return !stop.stop_requested();
}

bool Simulation::advance(const std::stop_token& stop) {
    parts_->requireMidStep(true);
    const Step step = parts_->stepWith(stop);
    parts_->timed(step, "decide", [&] {
        for (Population& each : step.world.populations)
            parts_->minds[each.index].decisions.carryOut(step, each);
    });
    using enum Phase;
    for (const Phase phase : {Steer, Swim, Collide, Strike, Move, Breathe, Eat, Breed, Grow})
        parts_->run(step, phase);
    parts_->settle(step);
    parts_->sample(step);
    if (!stop.stop_requested()) parts_->runSchedule();
    parts_->midStep = false;
    return !stop.stop_requested();
}

Observations Simulation::observations(SpeciesIndex species) const {
    parts_->requireMidStep(true);
    return parts_->minds.at(species).decisions.observations(parts_->world,
                                                            parts_->world.populations[species]);
}

std::span<Intent> Simulation::intents(SpeciesIndex species) {
    parts_->requireMidStep(true);
    return parts_->minds.at(species).decisions.intents();
}

void Simulation::setController(SpeciesIndex species, std::shared_ptr<const Controller> controller) {
    parts_->minds.at(species).installed = std::move(controller);
}

void Simulation::decideTogether(SpeciesIndex species, Tick when) {
    parts_->requireMidStep(false);
    Population& population = parts_->world.populations.at(species);
    std::fill_n(population.nextDecision.data(), population.size(), parts_->world.afterSteps(when - tick()));
}

void Simulation::apply(const Command& command) {
    parts_->requireMidStep(false);
    validateCommand(*scenario(), command);
    parts_->apply(command, describe(command));
    parts_->noted = kNoCreature;
}

void Simulation::replay(const Command& command) {
    parts_->requireMidStep(false);
    requirePossible(*scenario(), command);
    parts_->apply(command, describe(command));
    parts_->noted = kNoCreature;
}

Tick Simulation::tick() const {
    return parts_->world.tick;
}
double Simulation::time() const {
    return scenario()->seconds(tick());
}
std::size_t Simulation::headCount() const {
    return parts_->world.headCount();
}
std::size_t Simulation::count(SpeciesIndex species) const {
    return parts_->world.populations.at(species).size();
}
std::uint64_t Simulation::agentSteps() const {
    return parts_->world.agentSteps;
}
const std::shared_ptr<const Scenario>& Simulation::scenario() const {
    return parts_->world.scenario;
}
RecordBatch& Simulation::records() {
    return parts_->world.records;
}

void Simulation::snapshot(Snapshot& into, CreatureId focus) const {
    capture(parts_->world, focus, into);
    parts_->watched = focus;
    if (!into.focus) return;
    if (parts_->noted != focus) previewPulls(into.focus->creature.species);
    const std::vector<SteeringTerm> noted = steeringOf(parts_->world, into.focus->creature);
    into.focus->steering.insert(into.focus->steering.begin(), noted.begin(), noted.end());
}

/// No step has noted the pulls of a creature that was chosen since the last one, so a copy takes the next
/// step.
void Simulation::previewPulls(SpeciesIndex species) const {
    auto& pulls = parts_->world.populations[species].pulls;
    pulls.clear();
    parts_->noted = parts_->watched;
    try {
        Simulation copy(*parts_->unedited, checkpoint(),
                        {.sampling = {.enabled = false}, .threads = 1, .simd = parts_->simd});
        copy.parts_->watched = parts_->watched;
        for (std::size_t index = 0; index < parts_->minds.size(); ++index)
            copy.parts_->minds[index].installed = parts_->minds[index].installed;
        copy.step();
        pulls = copy.parts_->world.populations[species].pulls;
    } catch (const std::runtime_error&) {
        // The run has reached a limit, which its own next step reports.
        return;
    }
}

Snapshot Simulation::snapshot(CreatureId focus) const {
    Snapshot result;
    snapshot(result, focus);
    return result;
}

std::vector<std::byte> Simulation::checkpoint() const {
    parts_->requireMidStep(false);
    return writeCheckpoint(parts_->world);
}
std::vector<std::byte> Simulation::sensedCheckpoint() const {
    parts_->requireMidStep(true);
    return writeCheckpoint(parts_->world, true);
}
std::string Simulation::stateHash() const {
    return fmt::format("{:016x}", hashState(parts_->world));
}

void Simulation::timeStages(bool on) {
    parts_->timing = on;
    if (on) parts_->times.clear();
}

std::vector<StageTime> Simulation::stageTimes() const {
    return parts_->times;
}

}  // namespace shoal
