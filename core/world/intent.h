#pragma once

#include <glm/vec2.hpp>

#include "core/world/senses.h"

namespace shoal {

/// What one creature does until its next decision. What its body cannot do is left out: a dash that is not
/// ready, a hunt without a hunt table or prey, a trip for air without lungs, an urge that is no number.
struct Intent {
    State state = State::Cruise;  ///< any but Hunt gives up the hunt under way
    bool dash = false;
    Vec3 urge{};                         ///< weight × direction
    std::optional<Sighting> lockOn{};    ///< starts a hunt, with State::Hunt
    std::optional<glm::vec2> grazeAt{};  ///< the x and z of a plant
};

/// A batch of creatures that have decided, with an intent for each.
struct Decided {
    const World& world;
    Population& population;
    std::span<const std::uint32_t> rows;
    std::span<Intent> intents;

    /// Calls body(row, intent) for each.
    template <class Body>
    void forEach(const Body& body) const {
        for (std::size_t index = 0; index < rows.size(); ++index) body(rows[index], intents[index]);
    }
};

/// How a species decides. It changes nothing, and is called from several threads at once with batches that
/// differ from run to run, so each intent may depend only on its own creature's senses.
class Controller {
public:
    virtual ~Controller() = default;
    virtual void decide(const Observations& observations, std::span<Intent> intents) const = 0;
};

}  // namespace shoal
