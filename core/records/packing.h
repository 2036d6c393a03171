#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

namespace shoal {

/// Stored bytes are not what was written. The message is the cause, as a clause.
class DamagedData : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

template <class Value>
concept Packable = std::is_arithmetic_v<Value> || std::is_enum_v<Value>;

static_assert(std::endian::native == std::endian::little, "saved runs need byte swapping on this platform");

/// Writes values as little-endian bytes.
class Packer {
public:
    template <Packable Value>
    void put(Value value) {
        bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    }
    void putCount(std::size_t count) { put(static_cast<std::uint64_t>(count)); }
    void putText(std::string_view text) {
        putCount(text.size());
        bytes_ += text;
    }

    std::string& bytes() { return bytes_; }

private:
    std::string bytes_;
};

/// Reads what a Packer wrote, and throws DamagedData rather than read past the end.
class Unpacker {
public:
    explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

    template <Packable Value>
    Value get() {
        std::conditional_t<std::is_same_v<Value, bool>, std::uint8_t, Value> value{};
        std::memcpy(&value, take(sizeof value).data(), sizeof value);
        return static_cast<Value>(value);
    }
    /// A count of items that follow, each of at least `itemBytes`.
    std::size_t getCount(std::size_t itemBytes = 1) {
        const auto count = get<std::uint64_t>();
        if (count > rest_.size() / itemBytes) throw DamagedData("a list is longer than its data");
        return static_cast<std::size_t>(count);
    }
    std::string getText() { return std::string(take(getCount())); }

    std::string_view take(std::size_t size) {
        if (size > rest_.size()) throw DamagedData("a block ends too soon");
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return taken;
    }
    std::size_t left() const { return rest_.size(); }
    void expectEnd() const {
        if (!rest_.empty()) throw DamagedData("a block has bytes left over");
    }

private:
    std::string_view rest_;
};

}  // namespace shoal
