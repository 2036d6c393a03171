#include "core/mechanisms/list.h"

#include "core/mechanisms/all_headers.h"
#include "core/mechanisms/all_readings.h"
#include "core/mechanisms/all_stages.h"
#include "core/scenario/policy/signals.h"

namespace shoal {
namespace {

template <formula::Type Type, class Read>
void fillRequest(std::span<const Senses> batch, const formula::Request& request, const Read& read) {
    for (std::size_t place = 0; place < request.x.size(); ++place) {
        const auto value = read(batch[request.first + place]);
        if constexpr (Type == formula::Type::Vector) {
            request.x[place] = value.x;
            request.y[place] = value.y;
            request.z[place] = value.z;
        } else {
            request.x[place] = static_cast<double>(value);
        }
    }
}

}  // namespace

// clang-format off
#define SHOAL_DECLARE_MECHANISM(function) Mechanism function();
SHOAL_ALL_MECHANISMS(SHOAL_DECLARE_MECHANISM)

std::span<const Mechanism> allMechanisms() {
#define SHOAL_MAKE_MECHANISM(function) function(),
    static const std::vector<Mechanism> mechanisms{SHOAL_ALL_MECHANISMS(SHOAL_MAKE_MECHANISM)};
    return mechanisms;
}

void gatherReading(std::size_t reading, std::span<const Senses> batch, const formula::Request& request) {
#define SHOAL_READER(name, type, help, ...) \
    +[](std::span<const Senses> all, const formula::Request& wanted) { \
        fillRequest<formula::Type::type>(all, wanted, [](const Senses& it) { return __VA_ARGS__; }); \
    },
    static constexpr std::array kReaders{SHOAL_ALL_READINGS(SHOAL_READER, SHOAL_SKIP, SHOAL_SKIP)};
    kReaders.at(reading)(batch, request);
}

void perceive(const Senses& it, std::span<float> observed, std::span<Vec3> directions) {
#define SHOAL_OBSERVE(Name, name, applies, help, ...) \
    observed[static_cast<std::size_t>(Observed::Name)] = static_cast<float>(__VA_ARGS__);
#define SHOAL_OFFER(Name, name, applies, help, ...) directions[static_cast<std::size_t>(Chosen::Name)] = __VA_ARGS__;
    SHOAL_ALL_READINGS(SHOAL_SKIP, SHOAL_OBSERVE, SHOAL_OFFER)
}
// clang-format on

}  // namespace shoal
