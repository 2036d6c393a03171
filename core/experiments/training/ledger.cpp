#include "core/experiments/training/ledger.h"

#include <numeric>
#include <utility>

#include "core/mechanisms/dash/readings.h"

namespace shoal {

Ledger::Ledger(const formula::Formula& formula, std::span<const formula::Input> inputs, Payee payee)
    : formula_(formula), inputs_(inputs), payee_(std::move(payee)), places_(inputs.size()) {
    std::iota(places_.begin(), places_.begin() + kOutcomes, 0);
    for (std::size_t input = kOutcomes; input < inputs.size(); ++input) {
        if (!formula.reads(input)) continue;
        read_.push_back(input);
        places_[input] = std::exchange(width_, width_ + 3);
    }
}

void Ledger::open(const Observations& all, std::span<const Intent> intents) {
    // A vocabulary points into its scenario, which an edit replaces.
    if (scenario_ != all.world.scenario) {
        vocabulary_ = std::make_unique<Vocabulary>(*all.world.scenario, all.population.species());
        scenario_ = all.world.scenario;
    }
    for (std::size_t first = 0; first < all.size(); first += Readings::kMostRows) {
        Observations batch = all;
        batch.rows = all.rows.subspan(first, std::min(Readings::kMostRows, all.size() - first));
        openBatch(batch, intents.subspan(first));
    }
}

void Ledger::openBatch(const Observations& observations, std::span<const Intent> intents) {
    const std::size_t count = observations.size();
    readings_.assign(3 * count * read_.size(), 0);
    const auto axis = [&](std::size_t index) { return std::span(readings_).subspan(index * count, count); };
    Readings source(*vocabulary_, observations);
    const std::vector<formula::Input>& known = vocabulary_->inputs;
    for (std::size_t index = 0; index < read_.size(); ++index) {
        const auto input = std::ranges::find(known, inputs_[read_[index]].name, &formula::Input::name);
        if (input == known.end()) continue;
        source.gather({static_cast<std::size_t>(input - known.begin()), 0, 0, axis(3 * index),
                       axis(3 * index + 1), axis(3 * index + 2)});
    }
    for (std::size_t row = 0; row < count; ++row) {
        const Senses senses = observations[row];
        close(senses.id(), senses.time());
        if (senses.id() >= since_.size()) {
            since_.resize(2 * senses.id(), kClosed);
            open_.resize(since_.size() * width_);
        }
        since_[senses.id()] = senses.time();
        const std::span entry = entryOf(senses.id());
        std::ranges::fill(entry, 0);
        entry[Dashed] = intents[row].dash && canDash(senses) ? 1 : 0;
        for (std::size_t index = kOutcomes; index < width_; ++index)
            entry[index] = axis(index - kOutcomes)[row];
    }
}

void Ledger::note(std::span<const EventRecord> events, double time) {
    for (const EventRecord& event : events) {
        if (event.kind == EventKind::Birth) count(event.other, Young);
        if (event.kind != EventKind::Death) continue;
        if (event.cause == DeathCause::Predation) count(event.other, Caught);
        if (event.cause == DeathCause::Predation) count(event.id, Eaten);
        if (event.cause == DeathCause::Drowning) count(event.id, Drowned);
        if (event.cause == DeathCause::Starvation) count(event.id, Starved);
        close(event.id, time);
    }
}

void Ledger::count(CreatureId id, Outcome outcome) {
    if (isOpen(id)) ++entryOf(id)[outcome];
}

void Ledger::close(CreatureId id, double time) {
    if (!isOpen(id)) return;
    const std::span entry = entryOf(id);
    entry[Seconds] = time - std::exchange(since_[id], kClosed);
    closed_.insert(closed_.end(), entry.begin(), entry.end());
    closedIds_.push_back(id);
    if (closedIds_.size() == kBatch) score();
}

void Ledger::score() {
    std::array<double, kBatch> rewards{};
    formula_.run(*this, std::span(rewards).first(closedIds_.size()));
    for (std::size_t index = 0; index < closedIds_.size(); ++index) payee_(closedIds_[index], rewards[index]);
    closed_.clear();
    closedIds_.clear();
}

void Ledger::closeAll(double time) {
    for (CreatureId id = 0; id < since_.size(); ++id) close(id, time);
    score();
}

void Ledger::gather(const formula::Request& request) {
    std::size_t place = places_[request.input];
    for (const std::span<double> axis : {request.x, request.y, request.z}) {
        for (std::size_t row = 0; row < axis.size(); ++row)
            axis[row] = closed_[(request.first + row) * width_ + place];
        if (request.input < kOutcomes) break;
        ++place;
    }
}

}  // namespace shoal
