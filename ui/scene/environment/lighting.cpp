#include "ui/scene/environment/lighting.h"

#include "core/scenario/space.h"

namespace shoal::ui {
namespace {

/// How much nearer the vertical light comes under water.
constexpr float kRefraction = 0.6026F;
constexpr double kLargestTank = 2;  ///< m

Lighting mixLighting(Lighting from, const Lighting& to, float share) {
    for (const auto color : {&Lighting::beam, &Lighting::ambient, &Lighting::halo, &Lighting::zenith,
                             &Lighting::horizon, &Lighting::glow}) {
        from.*color += (to.*color - from.*color) * share;
    }
    return from;
}

}  // namespace

Scenery sceneryOf(const Scenario& scenario) {
    if (scenario.world.scenery != Scenery::Auto) return scenario.world.scenery;
    if (active(scenario.terrain) || active(scenario.kelp)) return Scenery::Shallows;
    if (Space(scenario.world).periodic) return Scenery::OpenSea;
    return std::ranges::max(scenario.world.size) <= kLargestTank ? Scenery::Tank : Scenery::Shallows;
}

Lighting lightingAt(const Scenario& scenario, double seconds) {
    if (!active(scenario.day)) return {};
    const Daylight daylight = daylightAt(scenario, seconds);
    const auto sun = static_cast<float>(daylight.sun);
    // Even a night without a moon is drawn light enough to watch.
    const auto moon = static_cast<float>(0.7 + 2.4 * std::sqrt(scenario.day->moonlight));

    // clang-format off
    // Orange light added to blue water is brown, so the water itself only deepens toward violet.
    const Lighting golden{{1.25F, 0.95F, 0.68F}, {0.85F, 0.74F, 0.82F}, {0.14F, 0.24F, 0.22F},
                          {0.08F, 0.19F, 0.5F}, {0.85F, 0.62F, 0.45F}, {1, 0.7F, 0.35F}};
    const Lighting sunset{{1.55F, 0.7F, 0.58F}, {0.6F, 0.44F, 0.72F}, {0.19F, 0.13F, 0.12F},
                          {0.04F, 0.07F, 0.26F}, {0.9F, 0.33F, 0.2F}, {1, 0.42F, 0.1F}};
    const Lighting dusk{{0.24F, 0.2F, 0.36F}, {0.26F, 0.17F, 0.36F}, {0.04F, 0.025F, 0.08F},
                        {0.015F, 0.02F, 0.09F}, {0.2F, 0.07F, 0.13F}, {0.4F, 0.1F, 0.04F}};
    const Lighting night{Vec3(0.11F, 0.17F, 0.3F) * moon, Vec3(0.06F, 0.07F, 0.13F) * moon,
                         Vec3(0.008F, 0.028F, 0.06F) * moon,
                         {0.002F, 0.005F, 0.02F}, {0.012F, 0.025F, 0.06F}, Vec3(0)};
    // clang-format on
    Lighting light = mixLighting(night, dusk, scene::ease(-0.3F, -0.12F, sun));
    light = mixLighting(light, sunset, scene::ease(-0.12F, 0.03F, sun));
    light = mixLighting(light, golden, scene::ease(0.06F, 0.3F, sun));
    light = mixLighting(light, {}, scene::ease(0.3F, 0.6F, sun));

    const Vec3 noon = light.skySun;
    const Vec3 east = glm::normalize(glm::cross(noon, scene::kUpward));
    light.skySun = noon * sun + east * std::sin(scene::kFullTurn * static_cast<float>(daylight.hour / 24));
    light.night = 1 - scene::ease(-0.28F, -0.04F, sun);
    // The light swings from the sun to the moon while both are faint.
    light.sunward = math::level(light.skySun) * (kRefraction * (1 - 2 * light.night));
    light.sunward.y = std::sqrt(1 - glm::dot(light.sunward, light.sunward));
    return light;
}

}  // namespace shoal::ui
