#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#if !defined(_WIN32)
#define SHOAL_EXPORT __attribute__((visibility("default")))
#elif defined(shoal_api_EXPORTS)
#define SHOAL_EXPORT __declspec(dllexport)
#else
#define SHOAL_EXPORT __declspec(dllimport)
#endif

/// Shoal as a library: load a scenario, step it, observe it and change it. Needs C++17. Text is UTF-8.
namespace shoal::api {

/// Meters, or meters a second. y points up, the surface is y = 0, and x and z are centered on 0.
using Vector = std::array<double, 3>;

/// Keys and values, as --set takes them: {{"seed", "7"}, {"species.fish.count", "500"}}.
using Settings = std::vector<std::pair<std::string, std::string>>;

/// A world or a batch as strings of bytes, from which the same release goes on bit for bit, in any process.
using State = std::vector<std::string>;

/// A scenario, a name or a command is not valid. The message has one line for each fault.
class SHOAL_EXPORT InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct Creature {
    std::uint64_t id = 0;     ///< never reused
    std::size_t species = 0;  ///< an index into World::species()
    Vector position{};
    Vector velocity{};
    Vector heading{};                ///< unit length
    std::string state{};             ///< cruise, forage, flee, hunt, surface, breathe or rest
    std::optional<double> energy{};  ///< 0 to 1, for a species with a life table
    std::optional<double> oxygen{};  ///< 0 to 1, for a species that breathes air
};

/// A change to a running world. The fields are those of a scenario's [[schedule]] entry.
struct Command {
    enum class Action { Set, Add, Remove, DropFood, ClearKelp, PlantKelp, SetOxygen, HoldBreath, Startle };

    Action action = Action::Set;
    std::string key{};
    std::string value{};
    std::string species{};
    std::uint64_t id = 0;
    std::optional<int> count{};
    std::optional<double> fraction{};
    std::optional<Vector> position{};
    double radius = 3;
    double amount = 1;
    double duration = 0;
};

/// The action that a [[schedule]] entry calls so, such as "drop_food". Throws InputError.
SHOAL_EXPORT Command::Action actionNamed(const std::string& word);

/// Asks a world to keep its records and its past, as `shoal-cli run --save` does.
struct Recording {
    double sampleSeconds = 1;  ///< 0 samples every step
    bool tracks = false;
};

/// A column of a result file, as numbers or as text. An empty cell is NaN or "".
struct Column {
    std::string name{};
    std::variant<std::vector<double>, std::vector<std::string>> cells{};
    bool whole = false;  ///< its numbers are ids or counts
};

/// The caller's own copy of a result file's rows.
struct SHOAL_EXPORT Table {
    std::vector<Column> columns{};

    // These throw InputError when there is no such column of that type.
    const std::vector<double>& numbers(const std::string& column) const;
    const std::vector<std::string>& texts(const std::string& column) const;
};

/// One simulation. It gives the same bits as shoal-cli for the same scenario, seed and commands.
/// Use each World from one thread at a time.
class SHOAL_EXPORT World {
public:
    /// Starts a built-in scenario, by name, or a TOML file. With 0 threads it uses every core.
    static World load(const std::filesystem::path& nameOrPath, const Settings& settings = {},
                      int threads = 0);
    /// Starts a scenario from its text.
    static World parse(const std::string& toml, const Settings& settings = {}, int threads = 0);
    /// The same two, for a world that has tables and can be saved.
    static World load(const std::filesystem::path& nameOrPath, const Settings& settings,
                      const Recording& recording, int threads = 0);
    static World parse(const std::string& toml, const Settings& settings, const Recording& recording,
                       int threads = 0);
    /// Continues a .shoal file from the end of the branch that was on show, with all of its records.
    static World open(const std::filesystem::path& path, int threads = 0);

    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    ~World();

    /// Throws std::runtime_error when the run outgrows a limit; every later call then throws too.
    /// It asks `goOn`, if there is one, before each step.
    void step(std::int64_t count = 1, const std::function<bool()>& goOn = {});
    /// Takes the nearest whole number of steps, and carries the rest over to the next call.
    void runFor(double seconds, const std::function<bool()>& goOn = {});
    /// Applies a command now. One that does not fit throws InputError and changes nothing.
    void send(const Command& command);

    std::int64_t steps() const;
    double seconds() const;
    /// In the scenario's order.
    std::vector<std::string> species() const;
    std::size_t count(const std::string& species) const;
    /// The living creatures, by rising id.
    std::vector<Creature> creatures() const;
    /// The keys of the numbers that creatures have, such as "oxygen", and "flee.radius" where it differs
    /// among them.
    std::vector<std::string> quantities() const;
    /// One of those for each of creatures(), in the same order; empty for a creature that lacks it.
    std::vector<std::optional<double>> values(const std::string& quantity) const;
    /// The living creatures of a species, or with "" of all, by rising id: id, species, x, y, z, vx, vy, vz,
    /// heading_x, heading_y, heading_z, state, and each of quantities().
    Table census(const std::string& species = {}) const;
    /// The state_hash of run.json.
    std::string stateHash() const;
    /// What shoal-cli warns of in the scenario that load() or parse() read.
    std::vector<std::string> warnings() const;

    /// A world that goes on from this moment by itself, on any thread.
    World copy() const;
    /// The present moment, without any records.
    State state() const;
    /// Goes on from it. It has a Recording if `saved` names a file that save() wrote at the same moment.
    static World restore(const State& state, const std::filesystem::path& saved = {}, int threads = 0);
    /// The names of the result files without .csv, such as "hunts"; none without a Recording.
    std::vector<std::string> tables() const;
    /// The rows since time 0.
    Table table(const std::string& name) const;
    /// Writes a .shoal file, all at once. Needs a Recording. Throws std::system_error when it cannot.
    void save(const std::filesystem::path& path) const;

private:
    struct Parts;
    explicit World(std::unique_ptr<Parts> parts);
    std::unique_ptr<Parts> parts_;
};

/// A network that steers a species: a policy file.
class SHOAL_EXPORT Policy {
public:
    /// A built-in policy, by name, or a file.
    static Policy load(const std::filesystem::path& nameOrPath);
    static Policy parse(const std::string& json);

    std::vector<std::string> inputs() const;
    std::vector<std::string> outputs() const;
    /// A row of outputs for each row of inputs, with the bits that a run would compute.
    std::vector<float> act(const std::vector<float>& observations) const;
    std::string json() const;
    /// Writes it all at once. Throws std::system_error when it cannot.
    void save(const std::filesystem::path& path) const;

private:
    struct Parts;
    explicit Policy(std::shared_ptr<const Parts> parts);
    std::shared_ptr<const Parts> parts_;
};

/// Whom a caller steers in place of a policy, and to what end. Empty or 0 takes the default.
struct Task {
    std::string species{};
    bool alone = false;     ///< one animal, among others of its species that behave as the scenario says
    std::string reward{};   ///< a formula, as for `shoal-cli train --reward`
    double seconds = 0;     ///< of an episode
    int creatures = 0;      ///< shrinks the world, as `shoal-cli train --creatures` does
    std::size_t seats = 0;  ///< the most animals that a world may have to steer at once
};

/// What the animals of a Batch meet at one decision. An animal keeps its seat for life.
struct Turn {
    std::vector<float> observations{};       ///< [world][seat][observation]
    std::vector<float> rewards{};            ///< [world][seat], for the decision before
    std::vector<std::uint64_t> ids{};        ///< [world][seat]; 0 for an empty seat
    std::vector<std::uint8_t> alive{};       ///< [world][seat]
    std::vector<std::uint8_t> terminated{};  ///< [world][seat]: has just died, and has its last observation
    std::vector<std::uint8_t> truncated{};   ///< [world]: it has run out of time, or of seats
    std::vector<std::uint8_t> done{};        ///< [world]: truncated, or all are dead; it waits for a reset
    std::vector<double> seconds{};           ///< [world]
};

/// Worlds in which the caller makes the decisions of one species. Use it from one thread at a time.
class SHOAL_EXPORT Batch {
public:
    /// World n starts with seedOf(the scenario's seed, n). No result depends on the number of threads.
    static Batch load(const std::filesystem::path& nameOrPath, const Task& task, std::size_t worlds = 1,
                      const Settings& settings = {}, int threads = 0);

    /// The seed itself for world 0, and for the others unrelated ones, so that no two batches share a world.
    static std::uint64_t seedOf(std::uint64_t seed, std::size_t world);
    /// Goes on from a state().
    static Batch restore(const State& state, int threads = 0);

    Batch(Batch&&) noexcept;
    Batch& operator=(Batch&&) noexcept;
    ~Batch();

    /// Starts each of these worlds afresh, with the seed beside it.
    void reset(const std::vector<std::pair<std::size_t, std::uint64_t>>& worldsAndSeeds);
    /// Takes [world][seat][action], `count` numbers in all, and runs each world to its next decision.
    void step(const float* actions, std::size_t count);
    /// Its arrays never move; step() and reset() overwrite them.
    const Turn& turn() const;
    State state() const;

    std::vector<std::string> observations() const;
    std::vector<std::string> actions() const;
    /// With its defaults filled in.
    const Task& task() const;
    /// The complete scenario of the worlds, as TOML.
    std::string scenario() const;
    /// As World::census().
    Table census(std::size_t world, const std::string& species = {}) const;

private:
    struct Parts;
    explicit Batch(std::unique_ptr<Parts> parts);
    std::unique_ptr<Parts> parts_;
};

/// The names of the built-in scenarios.
SHOAL_EXPORT std::vector<std::string> scenarios();

/// Such as "0.1.0".
SHOAL_EXPORT std::string version();

}  // namespace shoal::api
