#include "core/scenario/policy/policy.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/base/math.h"
#include "core/scenario/text.h"
#include "core/scenario/toml/text_file.h"

namespace shoal {
namespace {

constexpr std::array<std::string_view, 3> kActivationNames{"softsign", "tanh", "relu"};

/// With the limits on layers and units, this keeps every sum finite.
constexpr double kLargestWeight = 1e6;

float activate(Policy::Activation activation, float sum) {
    if (activation == Policy::Activation::Softsign) return sum / (1 + std::abs(sum));
    if (activation == Policy::Activation::Relu) return std::max(0.0F, sum);
    return static_cast<float>(1 - 2 / (1 + math::exp(2.0 * std::clamp(sum, -20.0F, 20.0F))));
}

class PolicyReader {
public:
    using Json = nlohmann::json;

    explicit PolicyReader(const std::string& label) : label_(label) {}

    Policy read(const std::string& text) const {
        const Json root = parse(text);
        if (!root.is_object() || !root.contains("format") || root["format"] != "shoal-policy")
            refuse("format", "this is not a policy file; one starts with {\"format\": \"shoal-policy\"");
        const Json& version = member(root, "", "version");
        if (!version.is_number() || version < 1) refuse("version", "write 1");
        if (version > kPolicyVersion) {
            refuse("version", fmt::format("{} is newer than this Shoal, which reads version {}; update Shoal",
                                          version.dump(), kPolicyVersion));
        }
        Policy policy{.inputs = signals<Observed>(root, "inputs", kObservations),
                      .outputs = signals<Chosen>(root, "outputs", kActions)};
        const Json& layers = list(member(root, "", "layers"), "layers", kMaxPolicyLayers);
        if (layers.size() > 1 || root.contains("activation")) {
            policy.activation = static_cast<Policy::Activation>(
                indexOf(member(root, "", "activation"), "activation", kActivationNames));
        }
        if (root.contains("clip")) {
            const Json& clip = root["clip"];
            if (!clip.is_number() || clip <= 0 || clip > kLargestWeight)
                refuse("clip", fmt::format("expected a number above 0, up to {}", kLargestWeight));
            policy.clip = clip.get<float>();
        }
        std::size_t width = policy.inputs.size();
        for (const Json& each : layers) {
            policy.layers.push_back(layer(each, fmt::format("layers.{}.", policy.layers.size() + 1), width));
            width = policy.layers.back().biases.size();
        }
        if (width != policy.outputs.size()) {
            refuse("layers", fmt::format("the last layer has {} units, but there are {} outputs", width,
                                         policy.outputs.size()));
        }
        return policy;
    }

private:
    [[noreturn]] void refuse(const std::string& key, const std::string& message, int line = 0) const {
        throw InputError({{label_, line, key, message}});
    }

    Json parse(const std::string& text) const {
        const auto cause = [](std::string_view what) {
            return std::string(what.substr(what.find("] ") + 2, 200));
        };
        try {
            return Json::parse(text, nullptr, true, true);
        } catch (const Json::parse_error& error) {
            const auto before = std::ranges::count(std::string_view(text).substr(0, error.byte - 1), '\n');
            refuse({}, "not valid JSON: " + cause(error.what()), static_cast<int>(before) + 1);
        } catch (const Json::exception& error) {
            refuse({}, "not valid JSON: " + cause(error.what()));
        }
    }

    const Json& member(const Json& object, const std::string& prefix, const char* name) const {
        if (!object.contains(name)) refuse(prefix + name, "missing; add it");
        return object[name];
    }

    const Json& list(const Json& node, const std::string& key, std::size_t most) const {
        if (!node.is_array() || node.empty() || node.size() > most)
            refuse(key, fmt::format("expected a list of 1 to {} entries", most));
        return node;
    }

    std::size_t indexOf(const Json& node, const std::string& key,
                        std::span<const std::string_view> names) const {
        if (!node.is_string()) refuse(key, "expected a name in quotes; use " + listOfChoices(names));
        const auto& word = node.get_ref<const std::string&>();
        const auto found =
            std::ranges::find_if(names, [&](std::string_view name) { return sameWord(name, word); });
        if (found == names.end()) refuse(key, cited(word) + " is unknown; " + suggestion(word, names));
        return static_cast<std::size_t>(found - names.begin());
    }

    template <class Enum>
    std::vector<Enum> signals(const Json& root, const char* key, std::span<const Signal> known) const {
        std::vector<std::string_view> names;
        for (const Signal& signal : known) names.push_back(signal.name);
        std::vector<Enum> found;
        for (const Json& name : list(member(root, "", key), key, known.size())) {
            const std::size_t index = indexOf(name, key, names);
            if (std::ranges::count(found, static_cast<Enum>(index)) > 0)
                refuse(key, cited(names[index]) + " is listed twice; list it once");
            found.push_back(static_cast<Enum>(index));
        }
        return found;
    }

    void append(const Json& row, const std::string& key, std::size_t length, const char* ofWhat,
                std::vector<float>& numbers) const {
        if (!row.is_array() || row.size() != length)
            refuse(key, fmt::format("expected a list of {} numbers, one for each {}", length, ofWhat));
        for (const Json& number : row) {
            if (!number.is_number() || std::abs(number.get<double>()) > kLargestWeight)
                refuse(key, fmt::format("expected numbers from -{0} to {0}", kLargestWeight));
            numbers.push_back(number.get<float>());
        }
    }

    Policy::Layer layer(const Json& node, const std::string& prefix, std::size_t width) const {
        Policy::Layer result;
        std::size_t units = 0;
        for (const Json& row : list(member(node, prefix, "weights"), prefix + "weights", kMaxPolicyUnits))
            append(row, fmt::format("{}weights.{}", prefix, ++units), width, "of its inputs", result.weights);
        append(member(node, prefix, "biases"), prefix + "biases", units, "row of weights", result.biases);
        return result;
    }

    const std::string& label_;
};

template <class Enum>
std::string signalList(const std::vector<Enum>& signals, std::span<const Signal> known) {
    std::vector<std::string_view> names;
    names.reserve(signals.size());
    for (const Enum signal : signals) names.push_back(known[static_cast<std::size_t>(signal)].name);
    return fmt::format("[\"{}\"]", fmt::join(names, "\", \""));
}

std::string numberList(std::span<const float> numbers) {
    return fmt::format("[{}]", fmt::join(numbers, ", "));
}

}  // namespace

void Policy::evaluate(std::span<const float> observed, std::span<float> chosen) const {
    std::array<float, kMaxPolicyUnits> first;
    std::array<float, kMaxPolicyUnits> second;
    float* from = first.data();
    float* to = second.data();
    std::size_t width = inputs.size();
    for (std::size_t index = 0; index < width; ++index)
        from[index] = observed[static_cast<std::size_t>(inputs[index])];
    for (const Layer& layer : layers) {
        const float* weight = layer.weights.data();
        for (std::size_t unit = 0; unit < layer.biases.size(); ++unit) {
            float sum = layer.biases[unit];
            for (std::size_t index = 0; index < width; ++index) sum += *weight++ * from[index];
            to[unit] = &layer == &layers.back() ? sum : activate(activation, sum);
        }
        width = layer.biases.size();
        std::swap(from, to);
    }
    for (std::size_t index = 0; index < width; ++index) {
        chosen[static_cast<std::size_t>(outputs[index])] =
            clip > 0 ? std::clamp(from[index], -clip, clip) : from[index];
    }
}

Policy parsePolicy(std::string_view bytes, const std::string& label) {
    return PolicyReader(label).read(withPlainLineEnds(decodeText(bytes, label).text));
}

std::string furtherMembers(std::string_view bytes, const std::string& label) {
    using Json = nlohmann::ordered_json;
    constexpr int kDeepest = 100;
    const auto shallow = [&](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
        if (depth <= kDeepest) return true;
        throw InputError({{.file = label, .message = fmt::format("nest at most {} levels deep", kDeepest)}});
    };
    Json root = Json::parse(withPlainLineEnds(decodeText(bytes, label).text), shallow, true, true);
    for (const char* known : {"format", "version", "inputs", "outputs", "activation", "layers", "clip"})
        root.erase(known);
    std::vector<std::string> members;
    for (const auto& each : root.items())
        members.push_back(Json(each.key()).dump() + ": " + each.value().dump());
    return fmt::format("{}", fmt::join(members, ",\n "));
}

std::string policyToJson(const Policy& policy, std::string_view more) {
    std::vector<std::string> layers;
    for (const Policy::Layer& layer : policy.layers) {
        const std::size_t width = layer.weights.size() / layer.biases.size();
        std::vector<std::string> rows;
        for (std::size_t first = 0; first < layer.weights.size(); first += width)
            rows.push_back(numberList(std::span(layer.weights).subspan(first, width)));
        layers.push_back(fmt::format("  {{\"weights\": [\n    {}],\n   \"biases\": {}}}",
                                     fmt::join(rows, ",\n    "), numberList(layer.biases)));
    }
    return fmt::format(
        "{{\"format\": \"shoal-policy\", \"version\": {},\n \"inputs\": {},\n \"outputs\": {},\n"
        " \"activation\": \"{}\",\n \"layers\": [\n{}]{}{}{}}}\n",
        kPolicyVersion, signalList(policy.inputs, kObservations), signalList(policy.outputs, kActions),
        kActivationNames.at(static_cast<std::size_t>(policy.activation)), fmt::join(layers, ",\n"),
        policy.clip > 0 ? fmt::format(",\n \"clip\": {}", policy.clip) : "", more.empty() ? "" : ",\n ",
        more);
}

}  // namespace shoal
