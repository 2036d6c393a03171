#include "app/cli/console.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <condition_variable>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <nlohmann/json.hpp>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace shoal::cli {
namespace {

using namespace std::chrono_literals;

std::atomic<bool> signalArrived = false;

void noteSignal(int /*number*/) {
    signalArrived = true;
}

void writeToStandardError(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

bool standardErrorIsTerminal() {
#ifdef _WIN32
    return _isatty(_fileno(stderr)) != 0;
#else
    return isatty(fileno(stderr)) != 0;
#endif
}

/// Returns whether messages are wanted as JSON.
bool sayAsJson(const nlohmann::json& message) {
    const char* wanted = std::getenv("SHOAL_MESSAGES");
    if (wanted == nullptr || std::string_view(wanted) != "json") return false;
    writeToStandardError(message.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n');
    return true;
}

}  // namespace

void printResult(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
    }
}

void say(std::string_view message, MessageKind kind) {
    constexpr std::array kNames{"text", "progress", "warning", "error", "missing_runs", "failed_runs"};
    if (sayAsJson({{"is", kNames.at(static_cast<std::size_t>(kind))}, {"text", message}})) return;
    const char* label = kind == MessageKind::Warning ? "warning: "
                        : kind == MessageKind::Error ? "error: "
                                                     : "";
    writeToStandardError(fmt::format("{}{}\n", label, message));
}

void sayFault(const Diagnostic& fault) {
    constexpr std::array kNames{"invalid", "columns", "rate", "scale", "video", "dive_threshold"};
    if (!sayAsJson({{"is", "fault"},
                    {"text", fault.text()},
                    {"kind", kNames.at(static_cast<std::size_t>(fault.kind))},
                    {"file", fault.file},
                    {"line", fault.line},
                    {"key", fault.key},
                    {"message", fault.message}}))
        say(fault.text(), MessageKind::Error);
}

void sayWarnings(std::span<const Diagnostic> warnings) {
    for (const Diagnostic& warning : warnings) warn(warning.text());
}

std::string roughDuration(double seconds) {
    if (seconds < 10) return fmt::format("{:.1f} s", seconds);
    if (seconds < 120) return fmt::format("{:.0f} s", seconds);
    if (seconds < 7200) return fmt::format("{:.0f} min", seconds / 60);
    return fmt::format("{:.1f} h", seconds / 3600);
}

std::string roughSize(double bytes) {
    return bytes < 1e9 ? fmt::format("{:.1f} MB", std::max(0.1, bytes / 1e6))
                       : fmt::format("{:.1f} GB", bytes / 1e9);
}

void sayIfLarge(double bytes, const std::filesystem::path& folder, std::string_view remedy) {
    std::error_code unknown;
    const auto free = static_cast<double>(space(folder, unknown).available);
    if (bytes < std::min(1e9, free)) return;
    warn(fmt::format("the results will take about {}{}; {}", roughSize(bytes),
                     bytes > free ? ", and the disk has only " + roughSize(free) + " free" : "", remedy));
}

ProgressDisplay::ProgressDisplay()
    : terminal_(standardErrorIsTerminal()), next_(start_ + (terminal_ ? 300ms : 2s)) {}

ProgressDisplay::~ProgressDisplay() {
    clear();
}

void ProgressDisplay::show(double share, std::string_view status) {
    const Clock::duration elapsed = Clock::now() - start_;
    std::string line = fmt::format("{:3}%  {}", static_cast<int>(share * 100), status);
    if (share > 0) {
        line += ", " + roughDuration(std::chrono::duration<double>(elapsed).count() * (1 - share) / share) +
                " left";
    }
    if (!terminal_) {
        next_ = start_ + elapsed + std::clamp<Clock::duration>(elapsed / 2, 2s, 60s);
        return say(line, MessageKind::Progress);
    }
    constexpr std::size_t kBarWidth = 24;
    const std::string filled(static_cast<std::size_t>(std::clamp(share, 0.0, 1.0) * kBarWidth), '#');
    line = fmt::format("[{:-<{}}] {}", filled, kBarWidth, line);
    shown_ = std::max(shown_, line.size());
    writeToStandardError(fmt::format("\r{:<{}}", line, shown_));
    next_ = start_ + elapsed + 200ms;
}

Progress ProgressDisplay::of(const Interruption& interruption, std::function<std::string(double)> status) {
    return {interruption.token(), [this, status = std::move(status)](double share) {
                if (due()) show(share, status(share));
            }};
}

void ProgressDisplay::clear() {
    if (shown_ > 0) writeToStandardError(fmt::format("\r{:{}}\r", "", shown_));
    shown_ = 0;
}

Interruption::Interruption(std::chrono::milliseconds grace) {
    std::signal(SIGINT, noteSignal);
    std::signal(SIGTERM, noteSignal);
    // A signal handler may do no more than set a flag, so a thread passes it on.
    watcher_ = std::jthread([this, grace](const std::stop_token& closing) {
        std::mutex mutex;
        std::condition_variable_any sleeper;
        std::unique_lock lock(mutex);
        const auto pause = [&](auto time) { sleeper.wait_for(lock, closing, time, [] { return false; }); };
        while (!signalArrived && !closing.stop_requested()) pause(50ms);
        pause(grace);
        source_.request_stop();
    });
}

Interruption::~Interruption() {
    std::signal(SIGINT, SIG_DFL);
    std::signal(SIGTERM, SIG_DFL);
}

bool Interruption::requested() const {
    return signalArrived;
}

}  // namespace shoal::cli
