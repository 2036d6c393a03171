#include "core/scenario/policy/policy_copy.h"

#include <mutex>

#include "core/scenario/policy/policy.h"

namespace shoal {

struct PolicyCopy::Shared {
    std::string text;
    std::mutex mutex;
    std::shared_ptr<const Policy> policy;
};

PolicyCopy::PolicyCopy(std::string text) : shared_(std::make_shared<Shared>()) {
    shared_->text = std::move(text);
}

const std::string& PolicyCopy::text() const {
    return shared_->text;
}

std::shared_ptr<const Policy> PolicyCopy::policy(const std::string& label) const {
    const std::scoped_lock lock(shared_->mutex);
    if (!shared_->policy) shared_->policy = std::make_shared<Policy>(parsePolicy(shared_->text, label));
    return shared_->policy;
}

}  // namespace shoal
