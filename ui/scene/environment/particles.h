#pragma once

#include <deque>
#include <unordered_map>

#include "ui/scene/frame/scene_frame.h"

namespace shoal::ui {

class Marks;

/// Bubbles, blows and splashes. It watches animals cross the surface and breathe; each burst that follows is
/// a pure function of its age, so it pauses and slows with the run.
class Spray {
public:
    void watch(const SceneFrame& frame);
    /// `light` is the color of white at this time of day.
    void draw(Marks& marks, double time, float strength, Vec3 light) const;
    std::size_t burstCount() const { return bursts_.size(); }

private:
    enum class Kind : std::uint8_t { Exhale, Breath, Splash };

    struct Burst {
        Kind kind;
        Vec3 origin;
        float size;  ///< the animal's length
        double start;
        std::uint64_t key;
        Vec3 velocity{0};  ///< that a blow sets out with
    };

    struct Seen {
        float height;
        double lastBlow;  ///< or kLongAgo since it has dived
    };

    void watchSpecies(const SceneFrame& frame, SpeciesIndex index,
                      std::unordered_map<CreatureId, Seen>& seen);
    static void drawBubbles(Marks& marks, const Burst& burst, float age, float strength, Vec3 color);
    static void drawSplash(Marks& marks, const Burst& burst, float age, float strength, Vec3 color);
    static void drawBlow(Marks& marks, const Burst& burst, float age, float strength, Vec3 color);

    std::deque<Burst> bursts_;
    std::unordered_map<CreatureId, Seen> seen_;
    double time_ = -1;
};

/// Specks that drift in the water around the camera, thicker where the model has more plankton.
/// `carried` is how far the current has moved the water.
void drawPlankton(Marks& marks, const Snapshot& snapshot, double waterTime, Vec3 carried, float viewDistance,
                  int count);

}  // namespace shoal::ui
