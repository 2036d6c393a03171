#include "ui/features/editor/parameter_rows.h"

#include <QCoreApplication>
#include <QLocale>
#include <set>

#include "ui/document/scenario_draft.h"
#include "ui/document/text.h"
#include "ui/document/wording.h"
#include "ui/features/editor/hunt_rate.h"

namespace shoal::ui {
namespace {

class ParameterRowBuilder {
    Q_DECLARE_TR_FUNCTIONS(ParameterRows)
    using Kind = ParameterRow::Kind;

public:
    ParameterRowBuilder(const Scenario& draft, const Snapshot& world) : draft_(draft), world_(world) {}

    std::vector<ParameterRow> build(const QString& search) {
        std::vector<ParameterRef> shown = allParameters(draft_);
        std::erase_if(shown,
                      [this](const ParameterRef& ref) { return !isGroup(ref) && !isRelevant(draft_, ref); });
        std::set<std::string> found;
        for (const ParameterRef& ref : Wording(draft_).search(shown, search))
            found.insert(keyOf(draft_, ref));
        for (const ParameterRef& ref : shown) {
            if (!found.contains(keyOf(draft_, ref))) continue;
            isGroup(ref) ? static_cast<void>(groupOf(ref)) : addValue(ref);
        }
        return std::move(rows_);
    }

private:
    static ParameterRef switchOf(ParameterRef ref) {
        ref.parameter = &ref.table->parameters.front();
        ref.entry.clear();
        return ref;
    }

    static QString words(std::string_view name) { return toQt(name).replace('_', ' '); }

    /// A component's own row is its switch, and all that a search finds of one that is off.
    bool isGroup(const ParameterRef& ref) const {
        return ref.table->optional &&
               (ref.parameter == switchOf(ref).parameter || !std::get<bool>(valueOf(draft_, switchOf(ref))));
    }

    ParameterRow describe(const ParameterRef& ref) const {
        const Scenario& running = *world_.scenario;
        const Value value = writtenValueOf(draft_, ref);
        ParameterRow row{.key = keyOf(draft_, ref),
                         .parameter = ref.parameter,
                         .value = toQt(formatValue(value)),
                         .initial = toQt(formatValue(defaultOf(draft_, ref))),
                         .live = ref.parameter->live};
        if (ref.table->perSpecies) row.species = static_cast<SpeciesIndex>(ref.species);
        const auto there = counterpart(draft_, ref, running);
        if (!there || (!isPresent(running, *there) && ref.parameter->live && ref.table->name != "rules")) {
            row.live = false;
        } else if (const Value now = writtenValueOf(running, *there); now != value && !isTitle(ref)) {
            row.running = toQt(formatValue(now));
            row.live = liveEdit(draft_, ref, running).has_value();
        }
        return row;
    }

    int add(ParameterRow row) {
        rows_.push_back(std::move(row));
        return static_cast<int>(rows_.size()) - 1;
    }

    int groupOf(const ParameterRef& ref) {
        const QString id = '[' + toQt(tableKey(draft_, *ref.table, ref.species)) + ']';
        if (const auto found = groups_.find(id); found != groups_.end()) return found->second;

        ParameterRow row = ref.table->optional ? describe(switchOf(ref)) : ParameterRow{};
        row.kind = Kind::Group;
        row.id = id;
        row.label = ref.table->name.empty() ? tr("scenario") : words(ref.table->name);
        if (ref.table == &zoneTable()) row.label = tr("zone %1").arg(toQt(draft_.zones[ref.species].name));
        if (ref.table->perSpecies) {
            row.species = static_cast<SpeciesIndex>(ref.species);
            if (ref.table->name.empty()) {
                row.label = toQt(draft_.species[ref.species].name);
                row.color = toQt(speciesColor(draft_, ref.species));
            } else {
                const ParameterTable& own =
                    *std::ranges::find_if(parameterTables(), &ParameterTable::perSpecies);
                row.parent = groupOf({.table = &own, .species = ref.species});
            }
        }
        return groups_[id] = add(std::move(row));
    }

    void addValue(const ParameterRef& ref) {
        ParameterRow row = describe(ref);
        row.parent = groupOf(ref);
        row.id = toQt(row.key);
        row.label = ref.entry.empty() ? words(ref.parameter->name) : "    " + toQt(ref.entry);
        add(row);
        if (ref.table->name == "hunt" && ref.parameter->name == "rate")
            explainHuntRate(row, draft_.species[ref.species]);
    }

    void explainHuntRate(const ParameterRow& rate, const Species& species) {
        if (!species.hunt) return;
        const std::size_t hunters = countOf(species);
        const double interval = huntInterval(*species.hunt, hunters);
        const auto rounded = [interval] {
            return QLocale::c().toString(QString::number(interval, 'g', 2).toDouble(), 'f',
                                         QLocale::FloatingPointShortest);
        };
        add({.kind = Kind::Note,
             .parent = rate.parent,
             .id = rate.id + " note",
             .label = std::isinf(interval) ? tr("no hunts in this world")
                                           : tr("about one hunt every %1 s in this world").arg(rounded()),
             .species = rate.species});
        if (const double calm = calmHuntRate(*species.hunt, hunters); calm > 0) {
            add({.kind = Kind::Suggestion,
                 .parent = rate.parent,
                 .id = rate.id + " calm",
                 .label = tr("Make it calm: one hunt a minute"),
                 .species = rate.species,
                 .key = rate.key,
                 .value = toQt(formatValue(calm))});
        }
    }

    /// Those alive now, unless the draft would start with another number.
    std::size_t countOf(const Species& species) const {
        const auto there = world_.scenario->findSpecies(species.name);
        if (there && world_.scenario->species[*there].count == species.count)
            return world_.species[*there].size();
        return species.count + std::ranges::count(draft_.place, species.name, &Placement::species);
    }

    const Scenario& draft_;
    const Snapshot& world_;
    std::vector<ParameterRow> rows_;
    std::map<QString, int> groups_;
};

}  // namespace

std::vector<ParameterRow> parameterRows(const Scenario& draft, const Snapshot& world, const QString& search) {
    return ParameterRowBuilder(draft, world).build(search);
}

}  // namespace shoal::ui
