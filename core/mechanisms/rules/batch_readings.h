#pragma once

#include <boost/container/static_vector.hpp>

#include "core/scenario/formula/vocabulary.h"
#include "core/world/intent.h"

namespace shoal {

/// Gives formulas the values of a vocabulary's names, for a batch of creatures. Each search for neighbors,
/// predators, prey or food is made once, and only if a formula needs it.
class Readings : public formula::Source {
public:
    static constexpr std::size_t kMostRows = 128;

    /// The vocabulary must be of the population's own species, and the batch no longer than kMostRows.
    Readings(const Vocabulary& vocabulary, const Observations& observations);
    /// One row for each prey that a hunter considers.
    Readings(const Vocabulary& vocabulary, const Senses& hunter, std::span<const Sighting> prey);

    void gather(const formula::Request& request) override;

    /// Formulas with another stream draw other random numbers.
    std::uint64_t stream = 0;
    /// The step whose random numbers are drawn; at first, the current one.
    Tick tick;
    /// Whether a creature's own memories are those that it has just worked out.
    bool remembersAnew = false;

private:
    const Vocabulary& vocabulary_;
    Observations seen_;
    boost::container::static_vector<Senses, kMostRows> senses_;  ///< they keep what their searches found
};

}  // namespace shoal
