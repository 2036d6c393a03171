#pragma once

// Writes and reads the parts of a State.

#include <span>
#include <utility>

#include "core/scenario/scenario_file.h"
#include "core/scenario/text.h"
#include "core/sim/simulation.h"
#include "shoal/shoal.h"

namespace shoal::api {

inline std::string releaseOfState() {
    return version() + " with model " + std::to_string(kModelVersion);
}

struct StateWriter {
    explicit StateWriter(const Scenario& start)
        : state{releaseOfState(), pathToUtf8(start.directory), toToml(start)} {}

    void operator()(const std::string& text) { state.push_back(text); }
    template <class Number>
    void operator()(const std::vector<Number>& numbers) {
        state.emplace_back(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number));
    }
    template <class Number>
    void operator()(Number number) {
        state.emplace_back(reinterpret_cast<const char*>(&number), sizeof number);
    }

    State state;
};

/// Takes the parts in the order of their writing.
class StateReader {
public:
    explicit StateReader(const State& state) : left_(state) {
        if (const std::string& release = next(); release != releaseOfState()) {
            throw InputError("this state is of Shoal " + release + ", but this is " + releaseOfState() +
                             "; only a .shoal file opens in another release");
        }
        directory_ = next();
        toml_ = next();
    }

    Scenario start() const { return parseScenario(toml_, {}, pathFromUtf8(directory_)).scenario; }

    void operator()(std::string& text) { text = next(); }
    /// A list that is not empty must keep its length.
    template <class Number>
    void operator()(std::vector<Number>& numbers) {
        const std::string& bytes = next();
        if (numbers.empty()) numbers.resize(bytes.size() / sizeof(Number));
        fill(std::as_writable_bytes(std::span(numbers)), bytes);
    }
    template <class Number>
    void operator()(Number& number) {
        fill(std::as_writable_bytes(std::span(&number, 1)), next());
    }

private:
    const std::string& next() {
        if (left_.empty()) throw InputError("the state is damaged: it ends early");
        return std::exchange(left_, left_.subspan(1)).front();
    }

    static void fill(std::span<std::byte> into, const std::string& bytes) {
        if (bytes.size() != into.size())
            throw InputError("the state is damaged: a part has the wrong length");
        std::ranges::copy(std::as_bytes(std::span(bytes)), into.begin());
    }

    std::span<const std::string> left_;
    std::string_view directory_, toml_;
};

}  // namespace shoal::api
