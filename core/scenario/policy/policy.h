#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/scenario/policy/signals.h"

namespace shoal {

inline constexpr int kPolicyVersion = 1;
inline constexpr std::size_t kMaxPolicyLayers = 4;
inline constexpr std::size_t kMaxPolicyUnits = 256;

/// A feed-forward network from observations to actions.
struct Policy {
    enum class Activation : std::uint8_t { Softsign, Tanh, Relu };

    struct Layer {
        std::vector<float> weights;  ///< a row for each unit, with a weight for each unit of the layer before
        std::vector<float> biases;

        bool operator==(const Layer&) const = default;
    };

    std::vector<Observed> inputs{};
    std::vector<Chosen> outputs{};
    Activation activation = Activation::Softsign;  ///< of every layer but the last
    std::vector<Layer> layers{};
    float clip = 0;  ///< above 0, no output goes beyond this on either side

    /// Both are indexed by signal. The actions that it does not name are left alone.
    void evaluate(std::span<const float> observed, std::span<float> chosen) const;

    bool operator==(const Policy&) const = default;
};

/// Reads a policy file's bytes. Throws InputError, naming `label`.
Policy parsePolicy(std::string_view bytes, const std::string& label);

/// The members of a valid policy file that are no part of the network, such as `training`, as JSON.
std::string furtherMembers(std::string_view bytes, const std::string& label);

/// The text of a policy file, which reads back exactly. `more` is further members of its object, as JSON.
std::string policyToJson(const Policy& policy, std::string_view more = {});

}  // namespace shoal
