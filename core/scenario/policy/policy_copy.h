#pragma once

#include <memory>
#include <string>

namespace shoal {

struct Policy;

/// The text of a policy file. Every live edit copies and checks its scenario, so copies share the text, and
/// it is parsed once.
class PolicyCopy {
public:
    PolicyCopy(std::string text = {});

    const std::string& text() const;
    /// Throws InputError, naming `label`.
    std::shared_ptr<const Policy> policy(const std::string& label) const;

    bool operator==(const PolicyCopy& other) const {
        return shared_ == other.shared_ || text() == other.text();
    }

private:
    struct Shared;
    std::shared_ptr<Shared> shared_;
};

}  // namespace shoal
