#include "core/world/checkpoint.h"

#include <bit>
#include <map>
#include <string_view>

#include "core/base/error.h"
#include "core/scenario/schema/parameters.h"
#include "core/scenario/validation/rules.h"

namespace shoal {
namespace {

static_assert(std::endian::native == std::endian::little, "checkpoints need byte swapping on this platform");

using StateBytes = std::span<const std::byte>;

std::string arrayName(const Population& population, std::string_view column) {
    return std::to_string(population.index) + "/" + std::string(column);
}

/// Calls visit(name, bytes, role) for each array of the state.
template <class AnyWorld, class Visit>
void forEachArray(AnyWorld& world, const Visit& visit, bool withScratch = false) {
    for (const StateArray& array : world.arrays) visit(array.name, array.bytes(), array.role);
    for (auto& population : world.populations) {
        for (const ColumnEntry& entry : population.columns()) {
            if (entry.role == ColumnRole::Scratch && !withScratch) continue;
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
    const StateBytes prefix = std::as_bytes(std::span(&size, 1));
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

}  // namespace

std::vector<std::byte> writeCheckpoint(const World& world, bool withScratch) {
    std::vector<std::byte> edits;
    for (const auto& [key, value] : world.edits) {
        appendSized(edits, key);
        appendSized(edits, value);
    }
    std::size_t size = edits.size() + 32;
    forEachArray(
        world,
        [&](const std::string& name, StateBytes bytes, ColumnRole) {
            size += name.size() + bytes.size() + 16;
        },
        withScratch);
    std::vector<std::byte> out;
    out.reserve(size);
    const auto append = [&](const std::string& name, StateBytes bytes, ColumnRole) {
        appendSized(out, name);
        appendSized(out, bytes);
    };
    append("edits", edits, ColumnRole::State);
    forEachArray(world, append, withScratch);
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
        const std::string key = takeText(edits);
        const ParameterRef ref = findParameter(*world.scenario, key);
        requireIntact(
            ref.parameter->live && (isPresent(*world.scenario, ref) || ref.parameter->name == "enabled"),
            key + " cannot have changed");
        world.edit(key, takeText(edits));
    }
    std::vector<Diagnostic> clashes;
    checkCombinations(*world.scenario, clashes);
    requireIntact(clashes.empty(), "its edits clash");
    for (const auto& [name, read] : world.formerArrays) {
        if (arrays.contains(name)) read(array(name));
    }
    for (const StateArray& list : world.arrays) {
        if (list.resize && arrays.contains(list.name)) list.resize(array(list.name).size());
    }
    for (Population& population : world.populations) {
        const std::size_t rows = array(arrayName(population, "id")).size() / sizeof(CreatureId);
        requireIntact(array(arrayName(population, "position.x")).size() == rows * sizeof(float),
                      "columns differ in length");
        population.resize(rows);
        for (const ColumnEntry& entry : population.columns()) {
            // An earlier release may have kept it in floats.
            const auto stored = arrays.find(arrayName(population, entry.name));
            if (!entry.floating || entry.column->valueSize() != sizeof(double) || stored == arrays.end() ||
                stored->second.size() != rows * sizeof(float))
                continue;
            std::ranges::copy(valuesIn<float>(stored->second),
                              static_cast<Column<double>*>(entry.column)->data());
            arrays.erase(stored);
        }
    }
    forEachArray(
        world,
        [&](const std::string& name, std::span<std::byte> into, ColumnRole) {
            // An array that an older model did not have starts at zero.
            if (!arrays.contains(name)) return;
            const StateBytes stored = array(name);
            requireIntact(stored.size() == into.size(), name + " has the wrong length");
            std::ranges::copy(stored, into.begin());
        },
        true);
    world.callEach(&Mechanism::mend, world);
    const std::string fault = world.findFault();
    requireIntact(fault.empty(), fault);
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
