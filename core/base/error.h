#pragma once

#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

namespace shoal {

/// What would mend a fault, so that a program need not read its message. All but Invalid ask for an option.
enum class FaultKind : std::uint8_t { Invalid, Columns, Rate, Scale, Video, DiveThreshold };

/// One fault in a user's input. Parts that do not apply are empty or 0.
struct Diagnostic {
    std::string file{};
    int line = 0;
    std::string key{};
    std::string message{};
    FaultKind kind = FaultKind::Invalid;

    /// "file:line: key: message"
    std::string text() const;
};

/// The user's input is at fault (exit status 2). Any other exception is a failure (exit status 1).
class InputError : public std::runtime_error {
public:
    explicit InputError(std::vector<Diagnostic> diagnostics);
    explicit InputError(const std::string& message);

    const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

private:
    std::vector<Diagnostic> diagnostics_;
};

/// Throws an InputError that names the file.
[[noreturn]] void refuseFile(const std::filesystem::path& path, const std::string& cause,
                             std::size_t line = 0, FaultKind kind = FaultKind::Invalid);

}  // namespace shoal
