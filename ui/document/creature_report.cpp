#include "ui/document/creature_report.h"

#include "ui/document/text.h"

namespace shoal::ui {

QString creatureName(const Scenario& scenario, SpeciesIndex species, CreatureId id) {
    return toQt(scenario.species.at(species).name) + ' ' + QString::number(id);
}

QString quantityText(const Quantity& quantity, double value) {
    const double shown = value * quantity.scale;
    if (quantity.unit == "%") return QString::number(shown, 'f', 0) + '%';
    const QString number =
        std::abs(shown) < 1000 ? QString::number(shown, 'g', 3) : QString::number(shown, 'f', 0);
    return (number + ' ' + toQt(quantity.unit)).trimmed();
}

CreatureId lowestId(const Snapshot& snapshot, SpeciesIndex species) {
    const std::vector<CreatureId>& ids = snapshot.species.at(species).id;
    return ids.empty() ? kNoCreature : std::ranges::min(ids);
}

std::optional<SpeciesIndex> speciesToFollow(const Snapshot& snapshot) {
    std::optional<SpeciesIndex> best;
    int bestAppeal = -1;
    for (std::size_t index = 0; index < snapshot.species.size(); ++index) {
        const Species& species = snapshot.scenario->species[index];
        const int appeal = (active(species.oxygen) ? 2 : 0) + (active(species.hunt) ? 1 : 0);
        if (snapshot.species[index].size() == 0 || appeal <= bestAppeal) continue;
        best = static_cast<SpeciesIndex>(index);
        bestAppeal = appeal;
    }
    return best;
}

CreatureFate CreatureFate::of(CreatureId id, const Scenario& scenario, const Records& records, Tick now) {
    const auto death = records.death(id);
    if (!death) return {.text = tr("Not in the world at this moment.")};
    if (death->tick > now) return {.species = death->species, .text = tr("Not born yet.")};

    const QString when = clockText(scenario.seconds(death->tick));
    QString hunter = tr("a predator");
    const auto findHunter = [&](const HuntRecord& hunt) {
        if (hunt.hunter == death->other) hunter = creatureName(scenario, hunt.hunterSpecies, hunt.hunter);
    };
    if (death->cause == DeathCause::Predation) records.hunts.forEach(findHunter, death->tick, death->tick);
    const std::array<QString, kCauseNames.size()> byCause{
        tr("Died at %1: eaten by %2.").arg(when, hunter),
        tr("Died at %1: starved.").arg(when),
        tr("Died at %1: drowned.").arg(when),
        tr("Died at %1: old age.").arg(when),
        tr("Gone since %1: removed by an intervention.").arg(when),
        tr("Died at %1: fished.").arg(when)};
    return {death->species, death->tick, byCause.at(static_cast<std::size_t>(death->cause))};
}

}  // namespace shoal::ui
