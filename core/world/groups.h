#pragma once

#include <span>
#include <stop_token>
#include <vector>

#include "core/world/population.h"

namespace shoal {

/// Splits a population into groups that are linked within its perception radius.
class Groups {
public:
    struct Member {
        std::uint32_t row;
        Vec3 position;  ///< unwrapped, so that a group across a periodic edge stays in one piece
    };

    void find(const Population& population, const std::stop_token& stop);

    std::size_t count() const { return starts_.size() - 1; }
    std::span<const Member> members(std::size_t group) const {
        return std::span(members_).subspan(starts_[group], starts_[group + 1] - starts_[group]);
    }

private:
    std::uint32_t firstUnclaimed(std::uint32_t row);

    std::vector<Member> members_;
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> skipTo_;
};

}  // namespace shoal
