#include "shoal/shoal.h"

#include <algorithm>

#include "api/conversions.h"
#include "api/state.h"
#include "api/tables.h"
#include "core/base/error.h"
#include "core/history/saved_run.h"
#include "core/history/starting_scenario.h"
#include "core/scenario/policy/policy_source.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/schema/parameter_lists.h"
#include "core/scenario/text.h"
#include "core/scenario/validation/validation.h"
#include "core/sim/quantities.h"
#include "core/sim/simulation.h"

namespace shoal::api {
namespace {

Vector widened(Vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

std::optional<double> valueIn(std::span<const float> column, std::size_t row) {
    return column.empty() ? std::nullopt : std::optional<double>(column[row]);
}

SimulationOptions unrecorded(int threads) {
    return {.sampling = {.enabled = false}, .threads = std::max(threads, 0)};
}

RunOptions recorded(const Recording& recording, int threads) {
    if (!(recording.sampleSeconds >= 0 && recording.sampleSeconds <= kMaxSeconds))
        throw InputError("the time between samples must be from 0 to 1e9 seconds");
    return {.simulation = {.sampling = {.seconds = recording.sampleSeconds, .tracks = recording.tracks},
                           .threads = std::max(threads, 0)}};
}

/// A world that keeps no past, and so never grows.
struct Unrecorded {
    Simulation simulation;
    Scenario start;

    void step() {
        simulation.step();
        simulation.records().clear();
    }
    void apply(const shoal::Command& command) { simulation.apply(carryingItsPolicy(start, command)); }
};

}  // namespace

struct World::Parts {
    Parts(const ScenarioFile& file, int threads)
        : world(Unrecorded{Simulation(file.scenario, unrecorded(threads)), file.scenario}),
          threads(threads),
          warnings(file.warnings) {}
    Parts(const ScenarioFile& file, const Recording& recording, int threads)
        : world(Run(file.scenario, recorded(recording, threads))),
          threads(threads),
          warnings(file.warnings) {}
    Parts(std::variant<Unrecorded, Run> world, int threads) : world(std::move(world)), threads(threads) {}

    const Simulation& live() const {
        if (failed) throw std::runtime_error("this world ended when a step failed");
        const Run* run = std::get_if<Run>(&world);
        return run != nullptr ? run->simulation() : std::get<Unrecorded>(world).simulation;
    }

    Run& run() {
        live();
        if (Run* found = std::get_if<Run>(&world)) return *found;
        throw InputError("this world keeps no records; start it with a Recording");
    }

    std::variant<Unrecorded, Run> world;
    int threads;
    std::vector<Diagnostic> warnings;
    double secondsOwed = 0;  ///< what runFor() was asked for beyond its whole steps
    bool failed = false;
};

World::World(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

World World::load(const std::filesystem::path& nameOrPath, const Settings& settings, int threads) {
    return withPublicErrors([&] {
        return World(std::make_unique<Parts>(loadScenario(nameOrPath, coreSettings(settings)), threads));
    });
}

World World::parse(const std::string& toml, const Settings& settings, int threads) {
    return withPublicErrors([&] {
        return World(std::make_unique<Parts>(parseScenario(toml, {}, {}, coreSettings(settings)), threads));
    });
}

World World::load(const std::filesystem::path& nameOrPath, const Settings& settings,
                  const Recording& recording, int threads) {
    return withPublicErrors([&] {
        return World(
            std::make_unique<Parts>(loadScenario(nameOrPath, coreSettings(settings)), recording, threads));
    });
}

World World::parse(const std::string& toml, const Settings& settings, const Recording& recording,
                   int threads) {
    return withPublicErrors([&] {
        return World(
            std::make_unique<Parts>(parseScenario(toml, {}, {}, coreSettings(settings)), recording, threads));
    });
}

World World::open(const std::filesystem::path& path, int threads) {
    return withPublicErrors(
        [&] { return World(std::make_unique<Parts>(Run(loadRun(path), recorded({}, threads)), threads)); });
}

World World::copy() const {
    const int threads = parts_->threads;
    const Simulation& now = parts_->live();
    std::unique_ptr<Parts> parts;
    if (const Unrecorded* bare = std::get_if<Unrecorded>(&parts_->world)) {
        parts = std::make_unique<Parts>(
            Unrecorded{Simulation(bare->start, now.checkpoint(), unrecorded(threads)), bare->start}, threads);
    } else {
        parts = std::make_unique<Parts>(Run(parts_->run().capture(), recorded({}, threads)), threads);
    }
    parts->secondsOwed = parts_->secondsOwed;
    return World(std::move(parts));
}

State World::state() const {
    const Unrecorded* bare = std::get_if<Unrecorded>(&parts_->world);
    StateWriter write(bare != nullptr ? bare->start : parts_->run().scenario());
    write(parts_->secondsOwed);
    write(parts_->live().checkpoint());
    return std::move(write.state);
}

World World::restore(const State& state, const std::filesystem::path& saved, int threads) {
    return withPublicErrors([&] {
        StateReader read(state);
        std::vector<std::byte> checkpoint;
        double secondsOwed = 0;
        read(secondsOwed);
        read(checkpoint);
        const auto bare = [&](const Scenario& start) {
            return World(std::make_unique<Parts>(
                Unrecorded{Simulation(start, checkpoint, unrecorded(threads)), start}, threads));
        };
        World world = saved.empty() ? bare(read.start()) : open(saved, threads);
        world.parts_->secondsOwed = secondsOwed;
        return world;
    });
}

std::vector<std::string> World::tables() const {
    return std::holds_alternative<Run>(parts_->world) ? tableNames(parts_->run())
                                                      : std::vector<std::string>();
}

Table World::table(const std::string& name) const {
    const std::vector<std::string> names = tableNames(parts_->run());
    if (std::ranges::count(names, name) > 0) return tableOf(parts_->run(), name);
    throw InputError("there is no table " + cited(name) + "; " +
                     suggestion(name, std::vector<std::string_view>(names.begin(), names.end())));
}

void World::save(const std::filesystem::path& path) const {
    if (!isSavedRunPath(path)) throw InputError(pathToUtf8(path) + ": the name must end in .shoal");
    withPublicErrors([&] { saveRun(parts_->run().capture(), path); });
}

void World::step(std::int64_t count, const std::function<bool()>& goOn) {
    if (count < 0) throw InputError("a world cannot step backward");
    const Simulation& simulation = parts_->live();
    const Scenario& scenario = *simulation.scenario();
    withPublicErrors([&] {
        checkDuration(scenario, std::min(scenario.seconds(count), 2 * kMaxSeconds), {}, simulation.tick());
    });
    for (; count > 0 && (!goOn || goOn()); --count) {
        parts_->failed = true;
        std::visit([](auto& world) { world.step(); }, parts_->world);
        parts_->failed = false;
    }
}

void World::runFor(double seconds, const std::function<bool()>& goOn) {
    if (!(seconds >= 0 && seconds <= kMaxSeconds))
        throw InputError("a duration must be from 0 to 1e9 seconds");
    const Scenario& scenario = *parts_->live().scenario();
    const double wanted = parts_->secondsOwed + seconds;
    const Tick steps = std::max<Tick>(0, scenario.nearestTick(wanted));
    const double owed = wanted - scenario.seconds(steps);
    step(steps, goOn);
    parts_->secondsOwed = owed;
}

void World::send(const Command& command) {
    static_assert(static_cast<int>(Command::Action::Startle) == static_cast<int>(Action::Startle));
    const shoal::Command core{.action = static_cast<Action>(command.action),
                              .key = command.key,
                              .value = command.value,
                              .species = command.species,
                              .id = command.id,
                              .count = command.count,
                              .fraction = command.fraction,
                              .position = command.position,
                              .radius = command.radius,
                              .amount = command.amount,
                              .duration = command.duration};
    parts_->live();
    withPublicErrors([&] { std::visit([&](auto& world) { world.apply(core); }, parts_->world); });
}

std::int64_t World::steps() const {
    return parts_->live().tick();
}

double World::seconds() const {
    return parts_->live().time();
}

std::vector<std::string> World::species() const {
    std::vector<std::string> names;
    for (const Species& each : parts_->live().scenario()->species) names.push_back(each.name);
    return names;
}

std::size_t World::count(const std::string& species) const {
    const std::optional<SpeciesIndex> index = parts_->live().scenario()->findSpecies(species);
    if (!index) throw InputError(unknownSpeciesMessage(*parts_->live().scenario(), species));
    return parts_->live().count(*index);
}

std::vector<Creature> World::creatures() const {
    const Snapshot snapshot = parts_->live().snapshot();
    std::vector<Creature> creatures;
    creatures.reserve(snapshot.headCount());
    for (std::size_t species = 0; species < snapshot.species.size(); ++species) {
        const SpeciesSnapshot& rows = snapshot.species[species];
        for (std::size_t row = 0; row < rows.size(); ++row) {
            creatures.push_back({.id = rows.id[row],
                                 .species = species,
                                 .position = widened(rows.position[row]),
                                 .velocity = widened(rows.velocity[row]),
                                 .heading = widened(rows.heading[row]),
                                 .state = std::string(nameOf(rows.state[row])),
                                 .energy = valueIn(rows.energy, row),
                                 .oxygen = valueIn(rows.oxygen, row)});
        }
    }
    std::ranges::sort(creatures, {}, &Creature::id);
    return creatures;
}

std::vector<std::string> World::quantities() const {
    std::vector<std::string> keys;
    for (const Quantity& quantity : quantitiesOf(*parts_->live().scenario())) keys.push_back(quantity.key);
    return keys;
}

std::vector<std::optional<double>> World::values(const std::string& quantity) const {
    if (std::ranges::count(quantities(), quantity) == 0)
        throw InputError("the creatures have no quantity \"" + quantity + "\"");
    std::vector<std::pair<CreatureId, std::optional<double>>> byId;
    for (const SpeciesSnapshot& rows : parts_->live().snapshot().species) {
        const std::span column = rows.values(quantity);
        for (std::size_t row = 0; row < rows.size(); ++row)
            byId.emplace_back(rows.id[row], valueIn(column, row));
    }
    std::ranges::sort(byId);
    std::vector<std::optional<double>> values(byId.size());
    std::ranges::transform(byId, values.begin(), [](const auto& entry) { return entry.second; });
    return values;
}

std::string World::stateHash() const {
    return parts_->live().stateHash();
}

Table World::census(const std::string& species) const {
    return censusOf(parts_->live(), species);
}

std::vector<std::string> World::warnings() const {
    std::vector<std::string> texts;
    for (const Diagnostic& warning : parts_->warnings) texts.push_back(warning.text());
    return texts;
}

Command::Action actionNamed(const std::string& word) {
    const auto& words = kChoiceWords<Action>;
    const auto found =
        std::ranges::find_if(words, [&](std::string_view each) { return sameWord(each, word); });
    if (found == words.end())
        throw InputError("there is no action " + cited(word) + "; " + suggestion(word, words));
    return static_cast<Command::Action>(found - words.begin());
}

std::vector<std::string> scenarios() {
    std::vector<std::string> names;
    for (const BuiltInScenario& each : builtInScenarios()) names.emplace_back(each.name);
    return names;
}

std::string version() {
    return SHOAL_VERSION;
}

}  // namespace shoal::api
