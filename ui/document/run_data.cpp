#include "ui/document/run_data.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "core/scenario/schema/parameters.h"
#include "ui/document/document.h"
#include "ui/document/scenario_draft.h"
#include "ui/document/text.h"
#include "ui/document/wording.h"

namespace shoal::ui {

RunData RunData::of(const Document& document) {
    RunData run{.snapshot = document.snapshot(),
                .initial = document.state()->scenario,
                .controls = document.draft().scenario().front.controls,
                .branches = document.branches(),
                .charted = {document.branch()},
                .sampleInterval = document.state()->sampling.interval(document.scenario()),
                .selection = document.selection()};
    for (BranchId id = 0; id < std::ssize(run.branches); ++id) {
        if (id != document.branch() && document.isOverlaid(id)) run.charted.push_back(id);
    }
    return run;
}

void RunData::endNow() {
    for (Branch& each : branches) each.end = std::min(each.end, snapshot->tick);
    std::erase_if(charted, [&, shown = charted.front()](BranchId id) {
        return id != shown && branch(id).fork > snapshot->tick;
    });
}

Tick RunData::end() const {
    Tick latest = 0;
    for (const BranchId id : charted) latest = std::max(latest, branch(id).end);
    return latest;
}

Tick RunData::sharedUntil(BranchId id) const {
    Tick shared = kLastTick;
    // A parent comes before its children, so climbing from the later one meets the common ancestor.
    for (BranchId other = charted.front(); other != id;) {
        BranchId& later = other > id ? other : id;
        shared = std::min(shared, branch(later).fork);
        later = branch(later).parent;
    }
    return shared;
}

QString RunData::speciesName(SpeciesIndex species) const {
    return species < scenario().species.size() ? toQt(scenario().species[species].name) : QString();
}

QColor RunData::speciesColor(SpeciesIndex species) const {
    return {toQt(shoal::speciesColor(scenario(), species))};
}

QString RunData::creatureName(SpeciesIndex species, CreatureId id) const {
    return speciesName(species) + u' ' + QString::number(id);
}

std::optional<Breather> RunData::breather(CreatureId id) const {
    if (id == kNoCreature) return std::nullopt;
    const Records& records = shown().records;
    const std::vector<Breather> listed = records.breathers();
    const auto found = std::ranges::find(listed, id, &Breather::id);
    if (found != listed.end()) return *found;
    // In a crowd the younger breathers are not listed.
    const std::optional<CreatureRef> alive = snapshot->find(id);
    if (!alive || !active(scenario().species[alive->species].oxygen)) return std::nullopt;
    return Breather{.id = id, .species = alive->species, .first = 0, .last = shown().end};
}

std::vector<ChartMark> RunData::interventions(Interval time, int columns) const {
    const double width = std::max(time.length() / columns, seconds(1) / 2);
    std::map<std::int64_t, std::pair<ChartMark, int>> byColumn;
    const auto add = [&](Tick tick, const ScheduledCommand& entry, const QString& prefix) {
        const double at = seconds(tick);
        if (!time.contains(at)) return;
        auto& [mark, count] = byColumn[static_cast<std::int64_t>(at / width)];
        if (count++ == 0) mark = {at, prefix + Wording(*initial, controls).event(entry)};
    };
    for (const ScheduledCommand& entry : initial->schedule) {
        // A scenario has no other way to lay out a meadow, so this is part of its starting state.
        if (entry.command.action == Action::PlantKelp && entry.at == 0 && entry.every <= 0) continue;
        const double last = std::min({time.high, seconds(end()), entry.until.value_or(time.high)});
        if (entry.every <= 0 || entry.followsCurve()) {
            if (entry.at <= last) add(scenario().nearestTick(entry.at), entry, {});
            continue;
        }
        const auto stride = static_cast<std::int64_t>(std::ceil(width / entry.every));
        auto repeat = static_cast<std::int64_t>(std::max(0.0, (time.low - entry.at) / entry.every));
        for (; entry.at + static_cast<double>(repeat) * entry.every <= last; repeat += stride) {
            add(scenario().nearestTick(entry.at + static_cast<double>(repeat) * entry.every), entry, {});
        }
    }
    std::set<std::pair<BranchId, std::size_t>> seen;  // branches share the commands that they inherited
    for (const BranchId id : charted) {
        const auto journal = branch(id).journal.items();
        for (std::size_t index = 0; index < journal.size(); ++index) {
            BranchId maker = id;
            while (index < branch(maker).inheritedCommands) maker = branch(maker).parent;
            if (!seen.emplace(maker, index).second) continue;
            add(journal[index].tick, {.command = journal[index].command},
                charted.size() > 1 ? toQt(branch(maker).name) + ": " : QString());
        }
    }
    std::vector<ChartMark> marks;
    for (auto& [column, found] : byColumn) {
        if (found.second > 1) found.first.label += QObject::tr(" (and %1 more)").arg(found.second - 1);
        marks.push_back(found.first);
    }
    return marks;
}

QString outcomeText(HuntOutcome outcome) {
    const std::array texts{QObject::tr("caught"),     QObject::tr("escaped"),     QObject::tr("timed out"),
                           QObject::tr("out of air"), QObject::tr("target gone"), QObject::tr("hunter died"),
                           QObject::tr("broke off")};
    return texts.at(static_cast<std::size_t>(outcome));
}

QColor outcomeColor(HuntOutcome outcome) {
    static constexpr std::array<QRgb, 7> kColors{0x009988, 0x5544bb, 0xbbaa44, 0xcc3311,
                                                 0x999999, 0x882255, 0x33bbee};
    return {kColors.at(static_cast<std::size_t>(outcome))};
}

QString causeText(DeathCause cause) {
    const std::array texts{QObject::tr("predation"), QObject::tr("starvation"), QObject::tr("drowning"),
                           QObject::tr("old age"),   QObject::tr("removed"),    QObject::tr("fishing")};
    return texts.at(static_cast<std::size_t>(cause));
}

QColor causeColor(DeathCause cause) {
    static constexpr std::array<QRgb, 6> kColors{0x882255, 0xbbaa44, 0x33bbee, 0x999999, 0x5544bb, 0xee7733};
    return {kColors.at(static_cast<std::size_t>(cause))};
}

}  // namespace shoal::ui
