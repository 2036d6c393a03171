#pragma once

#include <Random123/philox.h>

#include "core/base/math.h"

namespace shoal {

/// What a random number is for. Renumbering changes every run.
enum class Purpose : std::uint8_t {
    Spawn,
    Birth,
    Brain,
    Gait,
    Noise,
    Strike,
    Contact,
    Breed,
    Kelp,
    Command,
    Trait,
    Rule,
    Breath,
    Fishing,
    Startle
};

/// A stream of numbers that depends only on its key, so no draw depends on the order of the others.
class Random {
public:
    Random(std::uint64_t seed, std::uint64_t id, Tick tick, Purpose purpose)
        : key_{{low(seed), low(seed >> 32)}},
          counter_{{low(id), low(id >> 32) << 8 | static_cast<std::uint32_t>(purpose),
                    low(static_cast<std::uint64_t>(tick)), 0}} {}

    std::uint32_t bits() {
        if (used_ == block_.size()) {
            block_ = r123::Philox4x32()(counter_, key_);
            ++counter_[3];
            used_ = 0;
        }
        return block_[used_++];
    }

    /// In [0, 1).
    double uniform() { return bits() * 0x1p-32; }
    double between(double from, double to) { return from + (to - from) * uniform(); }
    /// In (0, 1], in steps fine enough to compare with the chance of a very rare event.
    double fineUniform() {
        const double coarse = uniform();
        return coarse + (uniform() + 0x1p-33) * 0x1p-32;
    }
    /// Right for chances far below 2^-32 too: a draw that is too close to call is refined.
    bool chance(double probability) {
        const double margin = probability * 0x1p32 - bits();
        return margin >= 1 || (margin > 0 && uniform() < margin);
    }
    /// One of the two nearest whole numbers, with `mean` as the mean.
    std::size_t wholeNumber(double mean) {
        const double whole = std::floor(mean);
        return static_cast<std::size_t>(whole) + (chance(mean - whole) ? 1 : 0);
    }

    double normal() {
        const double radius = std::sqrt(-2 * math::log(1 - uniform()) + 1e-9);
        return radius * math::sinCos(2 * math::kPi * uniform()).cos;
    }

    Vec3 levelDirection() {
        const math::SinCos turn = math::sinCos(2 * math::kPi * uniform());
        return {turn.cos, 0, turn.sin};
    }

    Vec3 direction() {
        const auto y = static_cast<float>(between(-1, 1));
        return levelDirection() * std::sqrt(1 - y * y) + math::kUp * y;
    }

private:
    static std::uint32_t low(std::uint64_t value) { return static_cast<std::uint32_t>(value); }

    r123::Philox4x32::key_type key_;
    r123::Philox4x32::ctr_type counter_;
    r123::Philox4x32::ctr_type block_{};
    std::size_t used_ = 4;
};

}  // namespace shoal
