#pragma once

#include <filesystem>
#include <unordered_map>

#include "core/measures/tracks.h"
#include "core/tracks/track_options.h"

namespace shoal {

/// Reorders the values; 0 if there are none.
double medianOf(std::vector<double>& values);

/// Refuses a path of several recordings. `unknown` is the choice, if there was one, that is none of them.
[[noreturn]] void refuseVideos(const std::filesystem::path& path, std::vector<std::string_view> videos,
                               std::string_view unknown);

/// Gathers positions as a file gives them, in any order, and then puts them in frames.
class RawTracks {
public:
    /// What the file says of its own numbers.
    struct Units {
        bool hasFrames = true;
        bool hasTimes = false;
        bool hasScale = false;
        bool asTheyAre = false;  ///< on Shoal's axes already, or depths
        bool yUp = false;
        bool timeMayBeFrames = false;

        bool operator==(const Units&) const = default;
    };
    struct Row {
        double when;    ///< the time, or else the frame
        Vec3 position;  ///< from the origin, so that map coordinates keep their digits
        std::uint32_t animal;
        std::uint32_t line;
        std::int32_t frame;  ///< beside a time
    };
    struct Animal {
        std::string name;
        std::string species;
        std::string video;
        std::size_t rows = 0;
    };

    RawTracks(std::filesystem::path path, const TrackOptions& options)
        : path_(std::move(path)), options_(options) {}

    /// Comes before the positions of each file. Throws InputError when it lacks a rate or a scale.
    void declare(const Units& units);
    const Units& units() const { return units_; }
    std::uint32_t animal(std::string_view name, std::string_view species = {}, std::string_view video = {});
    /// In meters. The file may lack the frame or the time, as it declared.
    void add(double frame, double seconds, std::uint32_t animal, const glm::dvec3& position,
             std::size_t line = 0);
    std::vector<Row>& rows() { return rows_; }
    [[noreturn]] void refuseSize() const;

    /// Leaves the rows of the video that the options choose, and of one species or of all. Returns their
    /// animals, which the rows now number.
    std::vector<Animal> chooseAnimals(bool oneSpecies, std::vector<std::string>& notes);
    /// `world` is that of Shoal's own tracks. What the user should know goes to `notes`.
    Tracks finish(const std::optional<Arena>& world, std::vector<std::string>& notes);

private:
    void tellDaysApart();
    void chooseVideo();
    void joinSpellings(std::vector<std::string>& notes);
    double typicalStep(std::size_t animals) const;
    double countByFrames(double& stride);
    void putInFrames(Tracks& tracks, std::vector<std::string>& notes);
    void putInArena(Tracks& tracks, std::vector<std::string>& notes) const;

    std::filesystem::path path_;
    const TrackOptions& options_;
    Units units_;
    glm::dvec3 origin_{0};
    std::vector<Row> rows_;
    std::vector<Animal> animals_;
    std::unordered_map<std::string, std::uint32_t> places_;
    std::string key_;
};

}  // namespace shoal
