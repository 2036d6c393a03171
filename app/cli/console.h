#pragma once

#include <chrono>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <thread>

#include "core/base/error.h"
#include "core/base/progress.h"

namespace shoal::cli {

/// A result, on standard output. Throws std::system_error when it cannot be written.
void printResult(std::string_view text);

/// With SHOAL_MESSAGES=json in the environment, as Python sets it, each message is a JSON object of this
/// kind.
enum class MessageKind : std::uint8_t { Text, Progress, Warning, Error, MissingRuns, FailedRuns };

/// A line on standard error.
void say(std::string_view message, MessageKind kind = MessageKind::Text);
inline void warn(std::string_view message) {
    say(message, MessageKind::Warning);
}
void sayFault(const Diagnostic& fault);
void sayWarnings(std::span<const Diagnostic> warnings);

/// "40 s", "12 min", "3.5 h"
std::string roughDuration(double seconds);

/// "0.3 MB", "85.0 GB"
std::string roughSize(double bytes);

/// Warns when the results in a folder are heading for a gigabyte, or for more than the disk has free.
void sayIfLarge(double bytes, const std::filesystem::path& folder, std::string_view remedy);

/// While it lives, Ctrl-C and a request to terminate only raise a flag.
class Interruption {
public:
    /// The token stops `grace` after the signal, for work that should get the chance to end by itself.
    explicit Interruption(std::chrono::milliseconds grace = {});
    ~Interruption();

    bool requested() const;
    std::stop_token token() const { return source_.get_token(); }

private:
    std::stop_source source_;
    std::jthread watcher_;
};

/// A bar with the time left on a terminal, and a plain line now and then in a log.
class ProgressDisplay {
public:
    ProgressDisplay();
    ~ProgressDisplay();

    /// Whether it is time to show something new.
    bool due() const { return Clock::now() >= next_; }
    /// `share` runs from 0 to 1 over the work that this process has to do.
    void show(double share, std::string_view status);
    /// Shows work under a status, and cancels it after Ctrl-C.
    Progress of(const Interruption& interruption, std::function<std::string(double)> status);
    Progress of(const Interruption& interruption, const char* status) {
        return of(interruption, [status](double) { return status; });
    }
    /// Makes room for a message.
    void clear();

private:
    using Clock = std::chrono::steady_clock;

    bool terminal_;
    std::size_t shown_ = 0;
    Clock::time_point start_ = Clock::now();
    Clock::time_point next_;
};

}  // namespace shoal::cli
