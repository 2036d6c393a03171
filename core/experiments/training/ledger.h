#pragma once

#include <functional>

#include "core/mechanisms/rules/batch_readings.h"

namespace shoal {

/// Keeps each creature's latest decision open until its outcome is known, and then scores it.
class Ledger final : public formula::Source {
public:
    /// The first inputs of a reward, in this order.
    static constexpr std::array kOutcomeNames{"seconds", "caught", "eaten", "drowned",
                                              "starved", "young",  "dashed"};

    /// Is given each decision's reward, in the order of their closing.
    using Payee = std::function<void(CreatureId, double)>;

    Ledger(const formula::Formula& formula, std::span<const formula::Input> inputs, Payee payee);

    /// Also closes those creatures' previous decisions.
    void open(const Observations& all, std::span<const Intent> intents);
    /// Credits catches and births, and closes the decisions of the dead.
    void note(std::span<const EventRecord> events, double time);
    /// Does nothing for a creature without an open decision.
    void close(CreatureId id, double time);
    /// Pays what is closed; that otherwise waits for a full batch.
    void score();
    /// Closes and pays all.
    void closeAll(double time);

    void gather(const formula::Request& request) override;

private:
    enum Outcome : std::uint8_t { Seconds, Caught, Eaten, Drowned, Starved, Young, Dashed, kOutcomes };
    static_assert(kOutcomes == kOutcomeNames.size());
    static constexpr double kClosed = -1;
    static constexpr std::size_t kBatch = 256;

    bool isOpen(CreatureId id) const { return id < since_.size() && since_[id] != kClosed; }
    std::span<double> entryOf(CreatureId id) { return std::span(open_).subspan(id * width_, width_); }
    void openBatch(const Observations& observations, std::span<const Intent> intents);
    void count(CreatureId id, Outcome outcome);

    const formula::Formula& formula_;
    std::span<const formula::Input> inputs_;
    Payee payee_;
    std::shared_ptr<const Scenario> scenario_;
    std::unique_ptr<Vocabulary> vocabulary_;
    std::vector<std::size_t> read_;    ///< the readings that the formula uses
    std::vector<std::size_t> places_;  ///< of each input within an entry
    std::size_t width_ = kOutcomes;
    std::vector<double> since_, open_;  ///< by id
    std::vector<double> readings_, closed_;
    std::vector<CreatureId> closedIds_;
};

}  // namespace shoal
