#pragma once

#include <cstddef>
#include <memory>

namespace shoal {

/// The threads of one simulation.
class Workers {
public:
    /// Waking a thread costs more than a smaller population does.
    static constexpr std::size_t kFewestSharedRows = 3000;

    /// 0 uses every core.
    explicit Workers(int threads, std::size_t fewestSharedRows = kFewestSharedRows);
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    /// How many threads share work on this many rows.
    std::size_t threadsFor(std::size_t rows) const { return rows < fewestSharedRows_ ? 1 : threads_; }

    /// Calls body(first, last) over pieces of [0, count), whose work covers `rows` rows in all. The pieces
    /// differ from call to call, so no result may depend on them.
    template <class Body>
    void share(std::size_t count, std::size_t rows, const Body& body) {
        if (count == 0) return;
        if (threadsFor(rows) == 1) {
            body(std::size_t{0}, count);
            return;
        }
        run(count, &body, [](const void* erased, std::size_t first, std::size_t last) {
            (*static_cast<const Body*>(erased))(first, last);
        });
    }

    /// Calls body(first, last) for each chunk of rows. A chunk fits in the cache and is whole SIMD blocks.
    template <class Body>
    void forChunks(std::size_t rows, const Body& body) {
        share((rows + kChunk - 1) / kChunk, rows, [&](std::size_t first, std::size_t last) {
            for (std::size_t row = first * kChunk; row < last * kChunk; row += kChunk) {
                body(row, row + kChunk < rows ? row + kChunk : rows);
            }
        });
    }

    static constexpr std::size_t kChunk = 512;

private:
    void run(std::size_t count, const void* body, void (*call)(const void*, std::size_t, std::size_t));

    struct Pool;
    std::size_t threads_;
    std::size_t fewestSharedRows_;
    std::unique_ptr<Pool> pool_;
};

/// How long this thread has spent, so far, on work that its Workers shared among threads. The rest is serial.
double secondsInSharedWork();

}  // namespace shoal
