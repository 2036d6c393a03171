#include "core/mechanisms/flocking/flocking.h"

#include <mutex>

#include "core/measures/schools.h"

namespace shoal {
namespace {

struct SchoolRegister : Component {
    std::uint32_t nextId = 1;
    SchoolMeter meter;
};

struct Schooling : Component {
    Column<std::uint32_t> school, schoolSize;
    Tick censusTick = -1;  ///< when schoolSize was counted

    // What schoolAround() has found since the creatures last moved.
    mutable std::mutex mutex;
    mutable Groups groups;
    mutable std::vector<std::pair<std::uint32_t, Vec3>> around;
};

void forgetSchools(const Step&, Population& population) {
    if (auto* schooling = population.find<Schooling>()) schooling->around.clear();
}

void setUpSchools(World& world) {
    world.keep("next_school", world.attach<SchoolRegister>().nextId, ColumnRole::Observer);
}

void bindSchooling(World& world, Population& population) {
    if (!active(population.species().flock) || population.find<Schooling>()) return;
    auto& schooling = population.attach<Schooling>();
    population.add("school", schooling.school, ColumnRole::Observer);
    population.add("school_size", schooling.schoolSize, ColumnRole::Observer);
    world.keep(std::to_string(population.index) + "/census", schooling.censusTick, ColumnRole::Observer);
}

/// Turns each wanted direction by a normally distributed angle, and scales it to a steering term of weight 1.
void addAngularNoise(const Step& step, Population& population) {
    constexpr double kPublishedStep = 0.1;
    const double scale = std::sqrt(step.world.dt() / kPublishedStep);
    step.forRows(population, [&](std::size_t row) {
        const Traits own = population.traits(row);
        Random random = step.world.random(population.id[row], Purpose::Noise);
        const Vec3 wanted = population.steering[row];
        const Vec3 aside = math::directionOr(glm::cross(wanted, random.direction()), Vec3(0));
        const math::SinCos turn = math::sinCos(own(&FlockParams::noise) * scale * random.normal());
        const Vec3 noisy = wanted * static_cast<float>(turn.cos) + aside * static_cast<float>(turn.sin);
        const auto speed = static_cast<float>(own(&SwimParams::speed));
        population.steering.set(row, noisy * speed);
        population.steeringWeight[row] = 1;
        population.notePull(row, "noise", (noisy - wanted) * speed);
    });
}

void flock(const Step& step, Population& population) {
    const std::optional<FlockParams>& flock = population.species().flock;
    if (!active(flock) || population.species().followsPolicy()) return;
    if (flock->rule == FlockRule::Reynolds) return steerAsBoids(step, population);
    steerByZones(step, population);
    addAngularNoise(step, population);
}

PullNames schoolingPulls(const World&, const Population& population) {
    const Species& species = population.species();
    if (!active(species.flock) || species.followsPolicy()) return {};
    if (species.flock->rule == FlockRule::Reynolds) return {"separation", "alignment", "cohesion"};
    return {"repulsion", "orientation", "attraction", "noise"};
}

void sampleSchools(const Step& step, Population& population) {
    auto* schooling = population.find<Schooling>();
    if (schooling == nullptr || !step.sampling.schools) return;
    auto& schools = step.world.get<SchoolRegister>();
    schools.meter.measure(step, population, schooling->school, schools.nextId);
}

/// The middle of the fullest sixteenth of an axis.
float mostCrowded(const Column<float>& coordinates, std::size_t rows, float low, float size) {
    constexpr int kBins = 16;
    std::array<std::size_t, kBins> counts{};
    for (std::size_t row = 0; row < rows; ++row)
        ++counts.at(std::clamp(static_cast<int>((coordinates[row] - low) / size * kBins), 0, kBins - 1));
    return low +
           (static_cast<float>(std::ranges::max_element(counts) - counts.begin()) + 0.5F) * size / kBins;
}

const char* findCensusFault(const World& world) {
    for (const Population& population : world.populations) {
        const auto* schooling = population.find<Schooling>();
        if (schooling != nullptr && (schooling->censusTick < -1 || schooling->censusTick > world.tick))
            return "a census is out of range";
    }
    return nullptr;
}

}  // namespace

// A census visits every creature, so a large population reuses one for up to a second.
std::uint32_t schoolSizeOf(const Step& step, Population& population, std::size_t row) {
    constexpr std::size_t kAlwaysExact = 2000;
    auto* schooling = population.find<Schooling>();
    if (schooling == nullptr) return 1;
    const Tick maxAge = population.size() <= kAlwaysExact ? 0 : step.world.steps(1);
    if (schooling->censusTick < 0 || step.world.tick - schooling->censusTick > maxAge) {
        step.groups.find(population, step.stop);
        for (std::size_t group = 0; group < step.groups.count(); ++group) {
            const std::span members = step.groups.members(group);
            for (const Groups::Member& member : members) schooling->schoolSize[member.row] = members.size();
        }
        schooling->censusTick = step.world.tick;
    }
    return std::max<std::uint32_t>(1, schooling->schoolSize[row]);
}

std::pair<std::uint32_t, Vec3> schoolAround(const Population& population, std::size_t row) {
    const auto* schooling = population.find<Schooling>();
    if (schooling == nullptr) return {1, population.position[row]};
    const std::scoped_lock lock(schooling->mutex);
    if (!schooling->around.empty()) return schooling->around[row];
    schooling->around.resize(population.size());
    schooling->groups.find(population, {});
    for (std::size_t group = 0; group < schooling->groups.count(); ++group) {
        const std::span members = schooling->groups.members(group);
        glm::dvec3 sum(0);
        for (const Groups::Member& member : members) sum += glm::dvec3(member.position);
        const std::pair school(static_cast<std::uint32_t>(members.size()),
                               Vec3(sum / static_cast<double>(members.size())));
        for (const Groups::Member& member : members) schooling->around[member.row] = school;
    }
    return schooling->around[row];
}

std::optional<Vec3> gatheringPointOf(const World& world, Population& population) {
    const std::optional<FlockParams>& flock = population.species().flock;
    if (!active(flock) || flock->rule != FlockRule::Reynolds || population.size() == 0 ||
        population.coefficient(&FlockParams::gathering).most == 0)
        return std::nullopt;
    // Offsets from where most are, and not positions, keep a school whole across a periodic world's seam.
    const Vec3Column& position = population.position;
    Vec3 anchor = position[0];
    for (const auto& [axis, column] : {std::pair(0, &position.x), {1, &position.y}, {2, &position.z}}) {
        if (world.space.wraps[axis])
            anchor[axis] =
                mostCrowded(*column, population.size(), world.space.low[axis], world.space.size[axis]);
    }
    glm::dvec3 sum(0);
    for (std::size_t row = 0; row < population.size(); ++row)
        sum += glm::dvec3(world.space.offset(anchor, population.position[row]));
    return anchor + Vec3(sum / static_cast<double>(population.size()));
}

Mechanism flockingMechanism() {
    return {.setUp = setUpSchools,
            .bind = bindSchooling,
            .stages = {{Phase::Sense, "flock", flock},
                       {Phase::Sense, "flock", forgetSchools},
                       {Phase::Sorted, "sort", forgetSchools},
                       {Phase::Sample, "measure", sampleSchools}},
            .pulls = schoolingPulls,
            .prepareDecisions = findGatheringPoint,
            .findFault = findCensusFault};
}

}  // namespace shoal
