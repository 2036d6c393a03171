#include "core/world/checkpoint.h"

#include <bit>
#include <map>
#include <string_view>

#include "core/base/error.h"
#include "core/scenario/edit.h"

namespace shoal {
namespace {

static_assert(std::endian::native == std::endian::little, "checkpoints need byte swapping on this platform");
static_assert(sizeof(Plant) == 20, "plants are stored as five 32-bit values");

using StateBytes = std::span<const std::byte>;

template <class T>
auto bytesOfValue(T& value) {
    if constexpr (std::is_const_v<T>) {
        return std::as_bytes(std::span(&value, 1));
    } else {
        return std::as_writable_bytes(std::span(&value, 1));
    }
}

std::string arrayName(const Population& population, std::string_view column) {
    return std::to_string(population.index) + "/" + std::string(column);
}

/// Calls visit(name, bytes, role) for each array of the state; the bytes are writable unless the world is
/// const.
template <class AnyWorld, class Visit>
void forEachArray(AnyWorld& world, const Visit& visit) {
    const auto bytesOfList = [](auto& list) {
        return decltype(bytesOfValue(list.front()))(
            reinterpret_cast<decltype(bytesOfValue(list.front()).data())>(list.data()),
            list.size() * sizeof(list.front()));
    };
    visit("tick", bytesOfValue(world.tick), ColumnRole::State);
    visit("next_id", bytesOfValue(world.nextId), ColumnRole::State);
    visit("commands", bytesOfValue(world.commandsApplied), ColumnRole::State);
    visit("agent_steps", bytesOfValue(world.agentSteps), ColumnRole::Observer);
    visit("next_school", bytesOfValue(world.nextSchool), ColumnRole::Observer);
    visit("next_plant", bytesOfValue(world.kelp.nextId), ColumnRole::State);
    visit("kelp", bytesOfList(world.kelp.plants), ColumnRole::State);
    visit("plankton", bytesOfList(world.plankton.amount), ColumnRole::State);
    for (auto& population : world.populations) {
        visit(arrayName(population, "census"), bytesOfValue(population.censusTick), ColumnRole::Observer);
        for (const ColumnEntry& entry : population.columns()) {
            if (entry.role == ColumnRole::Scratch) continue;
            const std::span bytes(entry.column->bytes(), population.size() * entry.column->valueSize());
            visit(arrayName(population, entry.name), bytes, entry.role);
        }
    }
}

void requireIntact(bool condition, std::string_view fault) {
    if (!condition) throw InputError("the saved state is damaged: " + std::string(fault));
}

void appendSized(std::vector<std::byte>& out, StateBytes bytes) {
    const std::uint64_t size = bytes.size();
    const StateBytes prefix = bytesOfValue(size);
    out.insert(out.end(), prefix.begin(), prefix.end());
    out.insert(out.end(), bytes.begin(), bytes.end());
}

void appendSized(std::vector<std::byte>& out, std::string_view text) {
    appendSized(out, std::as_bytes(std::span(text)));
}

StateBytes takeSized(StateBytes& bytes) {
    std::uint64_t size = 0;
    requireIntact(bytes.size() >= sizeof size, "it ends early");
    std::memcpy(&size, bytes.data(), sizeof size);
    requireIntact(size <= bytes.size() - sizeof size, "it ends early");
    const StateBytes taken = bytes.subspan(sizeof size, size);
    bytes = bytes.subspan(sizeof size + size);
    return taken;
}

std::string takeText(StateBytes& bytes) {
    const StateBytes taken = takeSized(bytes);
    return {reinterpret_cast<const char*>(taken.data()), taken.size()};
}

template <class T>
bool allPlausible(const T* values, std::size_t count) {
    return std::all_of(values, values + count, [](T value) { return std::abs(value) < 1e8; });
}

/// Whatever a step would index with, loop on or convert to an integer must be sound.
void checkPopulation(const World& world, const Population& population) {
    const std::size_t rows = population.size();
    for (const ColumnEntry& entry : population.columns()) {
        if (!entry.floating) continue;
        const std::byte* bytes = entry.column->bytes();
        requireIntact(entry.column->valueSize() == sizeof(float)
                          ? allPlausible(reinterpret_cast<const float*>(bytes), rows)
                          : allPlausible(reinterpret_cast<const double*>(bytes), rows),
                      entry.name + " is out of range");
    }
    requireIntact(population.censusTick >= -1 && population.censusTick <= world.tick,
                  "a census is out of range");
    for (std::size_t row = 0; row < rows; ++row) {
        requireIntact(static_cast<std::size_t>(population.state[row]) < kStateNames.size(), "unknown state");
        const bool hunts = population.target.present() && population.target[row] != kNoCreature;
        requireIntact(hunts == (population.state[row] == State::Hunt), "a hunter has no prey");
        if (!hunts) continue;
        const std::uint32_t species = population.targetSpecies[row];
        requireIntact(species < world.populations.size() &&
                          population.targetRow[row] < world.populations[species].size(),
                      "a hunter's prey is missing");
    }
}

void checkWorld(const World& world) {
    requireIntact(world.tick >= 0 && world.tick <= World::kLastTick, "the time is out of range");
    requireIntact(
        std::ranges::all_of(world.plankton.amount, [](float amount) { return std::isfinite(amount); }),
        "plankton is out of range");
    for (const Plant& plant : world.kelp.plants) {
        const Vec3 place(plant.x, 0, plant.z);
        requireIntact(world.space.nearestInWater(place) == place && plant.biomass >= 0 && plant.biomass <= 1,
                      "a plant is out of range");
    }
    for (const Population& population : world.populations) checkPopulation(world, population);
}

}  // namespace

std::vector<std::byte> writeCheckpoint(const World& world) {
    std::vector<std::byte> edits;
    for (const auto& [key, value] : world.edits) {
        appendSized(edits, key);
        appendSized(edits, value);
    }
    std::size_t size = edits.size() + 32;
    forEachArray(world, [&](const std::string& name, StateBytes bytes, ColumnRole) {
        size += name.size() + bytes.size() + 16;
    });
    std::vector<std::byte> out;
    out.reserve(size);
    const auto append = [&](const std::string& name, StateBytes bytes, ColumnRole) {
        appendSized(out, name);
        appendSized(out, bytes);
    };
    append("edits", edits, ColumnRole::State);
    forEachArray(world, append);
    return out;
}

void readCheckpoint(World& world, std::span<const std::byte> bytes) {
    std::map<std::string, StateBytes> arrays;
    while (!bytes.empty()) {
        const std::string name = takeText(bytes);
        arrays[name] = takeSized(bytes);
    }
    const auto array = [&](const std::string& name) {
        const auto found = arrays.find(name);
        if (found == arrays.end())
            throw InputError("the saved state does not fit its scenario: it lacks " + name);
        return found->second;
    };

    for (StateBytes edits = array("edits"); !edits.empty();) {
        Command edit{.action = Action::Set, .key = takeText(edits), .value = takeText(edits)};
        validateCommand(*world.scenario, edit);
        world.edit(edit.key, edit.value);
    }
    world.kelp.plants.resize(array("kelp").size() / sizeof(Plant));
    requireIntact(world.kelp.plants.empty() || active(world.scenario->kelp),
                  "it has kelp, and its scenario none");
    for (Population& population : world.populations) {
        const std::size_t rows = array(arrayName(population, "id")).size() / sizeof(CreatureId);
        requireIntact(array(arrayName(population, "position.x")).size() == rows * sizeof(float),
                      "columns differ in length");
        population.resize(rows);
    }
    forEachArray(world, [&](const std::string& name, std::span<std::byte> into, ColumnRole) {
        // An array that an older model did not have starts at zero.
        if (!arrays.contains(name)) return;
        const StateBytes stored = array(name);
        requireIntact(stored.size() == into.size(), name + " has the wrong length");
        std::ranges::copy(stored, into.begin());
    });
    checkWorld(world);
}

std::uint64_t hashState(const World& world) {
    std::uint64_t hash = 0;
    const auto mix = [&](std::uint64_t word) {
        hash = (hash ^ word) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 29;
    };
    forEachArray(world, [&](const std::string&, StateBytes bytes, ColumnRole role) {
        if (role != ColumnRole::State) return;
        for (std::size_t at = 0; at < bytes.size(); at += sizeof hash) {
            std::uint64_t word = 0;
            std::memcpy(&word, &bytes[at], std::min(sizeof word, bytes.size() - at));
            mix(word);
        }
        mix(bytes.size());
    });
    return hash;
}

}  // namespace shoal
