#include "core/tracks/numpy_file.h"

#include <fmt/format.h>
#include <zip.h>

#include <charconv>
#include <cstring>
#include <map>

#include "core/scenario/text.h"
#include "core/tracks/text_table.h"
#include "core/tracks/track_options.h"

namespace shoal {
namespace {

/// Fills the buffer, or returns false.
using ByteSource = std::function<bool(std::span<char>)>;

template <class Number>
double storedAs(const char* bytes) {
    Number number{};
    std::memcpy(&number, bytes, sizeof number);
    return static_cast<double>(number);
}

double storedAsHalf(const char* bytes) {
    const auto bits = static_cast<int>(storedAs<std::uint16_t>(bytes));
    const int exponent = bits >> 10 & 31;
    const double size = std::ldexp((bits & 1023) + (exponent > 0 ? 1024 : 0), std::max(exponent, 1) - 25);
    return exponent == 31 ? NAN : bits >> 15 != 0 ? -size : size;
}

/// What follows a key in the header, which is a Python dictionary.
std::string_view afterKey(std::string_view header, std::string_view key) {
    const std::size_t colon = header.find(':', header.find(key));
    return colon == std::string_view::npos ? "" : trimmed(header.substr(colon + 1));
}

std::vector<std::size_t> shapeOf(std::string_view header) {
    std::string_view text = afterKey(header, "shape");
    text = text.substr(0, text.find(')'));
    std::vector<std::size_t> shape;
    for (std::size_t at = 0; (at = text.find_first_of("0123456789", at)) != std::string_view::npos;) {
        at = std::from_chars(&text[at], text.data() + text.size(), shape.emplace_back(SIZE_MAX)).ptr -
             text.data();
    }
    return shape;
}

NumpyArray readArray(const std::filesystem::path& path, const ByteSource& source) {
    static const std::map<std::string_view, double (*)(const char*)> decoders{
        {"f4", storedAs<float>},         {"f8", storedAs<double>},        {"i2", storedAs<std::int16_t>},
        {"i4", storedAs<std::int32_t>},  {"i8", storedAs<std::int64_t>},  {"u2", storedAs<std::uint16_t>},
        {"u4", storedAs<std::uint32_t>}, {"u8", storedAs<std::uint64_t>}, {"u1", storedAs<std::uint8_t>},
        {"i1", storedAs<std::int8_t>},   {"b1", storedAs<std::uint8_t>},  {"f2", storedAsHalf}};
    const auto take = [&](std::size_t count) {
        std::string bytes(count, '\0');
        if (!source(bytes)) refuseFile(path, "the array is cut short or damaged");
        return bytes;
    };
    const std::string magic = take(8);
    if (!magic.starts_with("\x93NUMPY")) refuseFile(path, "this is not a NumPy array");
    // A header of plain numbers is short, so the two low bytes of its length are all of it.
    const auto length = static_cast<std::size_t>(storedAs<std::uint16_t>(take(magic[6] == 1 ? 2 : 4).data()));
    const std::string header = take(length);
    const std::string_view type = afterKey(header, "descr");
    if (type.starts_with("'|O")) {
        refuseFile(
            path,
            "this is a Python pickle, which could run code and is never loaded; export CSV instead, with "
            "`idtrackerai_format SESSION --formats csv` for idtracker.ai, or save the plain array of frames "
            "× animals × 2");
    }
    const auto decoder = decoders.find(type.size() > 4 && type[4] == '\'' ? type.substr(2, 2) : "");
    if (decoder == decoders.end()) refuseFile(path, "the array is not of plain numbers; save it as float64");

    NumpyArray array{.shape = shapeOf(header),
                     .firstAxisFastest = afterKey(header, "fortran").starts_with('T')};
    double count = 1;
    for (const std::size_t extent : array.shape) count *= static_cast<double>(extent);
    if (count > 3.0 * kMaxSightings)
        refuseFile(path, fmt::format("the array is larger than the limit of {} positions", kMaxSightings));
    const auto width = static_cast<std::size_t>(type[3] - '0');
    for (auto left = static_cast<std::size_t>(count); left > 0;) {
        std::string bytes = take(std::min<std::size_t>(left, 1 << 16) * width);
        for (std::size_t at = 0; at < bytes.size(); at += width, --left) {
            if (type[1] == '>') std::reverse(bytes.data() + at, bytes.data() + at + width);
            array.values.push_back(decoder->second(&bytes[at]));
        }
    }
    return array;
}

}  // namespace

NumpyArray readNpy(const std::filesystem::path& path) {
    std::ifstream stream = openForReading(path);
    return readArray(
        path, [&](std::span<char> bytes) { return !stream.read(bytes.data(), std::ssize(bytes)).fail(); });
}

NumpyArray readNpz(const std::filesystem::path& path, const std::string& name) {
    openForReading(path);
    const std::unique_ptr<zip_t, decltype(&zip_discard)> archive(
        zip_open(pathToUtf8(path).c_str(), ZIP_RDONLY, nullptr), zip_discard);
    if (!archive) refuseFile(path, "this is not a NumPy archive, or it is damaged");
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> entry(
        zip_fopen(archive.get(), (name + ".npy").c_str(), 0), zip_fclose);
    if (!entry) return {};
    NumpyArray array = readArray(path, [&](std::span<char> bytes) {
        return zip_fread(entry.get(), bytes.data(), bytes.size()) == std::ssize(bytes);
    });
    // Reading past the end has the library compare the checksum.
    if (char beyond = 0; zip_fread(entry.get(), &beyond, 1) < 0) refuseFile(path, "the archive is damaged");
    return array;
}

}  // namespace shoal
