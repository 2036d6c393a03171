#include "core/base/error.h"

#include "core/base/atomic_file.h"

namespace shoal {
namespace {

std::string oneLineEach(const std::vector<Diagnostic>& diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) text += (text.empty() ? "" : "\n") + diagnostic.text();
    return text;
}

}  // namespace

std::string Diagnostic::text() const {
    std::string place = file;
    if (line > 0) place += (place.empty() ? "line " : ":") + std::to_string(line);
    if (!place.empty()) place += ": ";
    return place + (key.empty() ? "" : key + ": ") + message;
}

InputError::InputError(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(oneLineEach(diagnostics)), diagnostics_(std::move(diagnostics)) {}

InputError::InputError(const std::string& message)
    : InputError(std::vector{Diagnostic{.message = message}}) {}

void refuseFile(const std::filesystem::path& path, const std::string& cause, std::size_t line,
                FaultKind kind) {
    throw InputError({{pathText(path), static_cast<int>(line), {}, cause, kind}});
}

}  // namespace shoal
