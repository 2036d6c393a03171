#include "ui/features/timeline/entry_dialogs.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

#include "core/scenario/schema/parameter_lists.h"
#include "core/scenario/schema/values.h"
#include "core/scenario/species_edit.h"
#include "core/scenario/validation/validation.h"
#include "ui/document/parameter_picker.h"
#include "ui/document/scenario_draft.h"
#include "ui/document/text.h"
#include "ui/document/wording.h"
#include "ui/widgets/form_dialog.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {
namespace {

struct ScheduleKind {
    Q_DECLARE_TR_FUNCTIONS(EntryDialogs)

public:
    using Entry = ScheduledCommand;
    static constexpr auto kList = &Scenario::schedule;
    static constexpr std::string_view kKey = "schedule.";
    static QString title() { return tr("Scheduled Event"); }
    static std::span<const Parameter> parameters() { return scheduleParameters(); }
    static bool uses(const Entry& entry, const Parameter& parameter) { return isUsed(entry, parameter); }
    static bool gives(const Entry& entry, const Parameter& parameter) {
        return isGiven(entry, parameter) || parameter.name == "at" || parameter.name == "action";
    }
    static QString text(const Scenario& scenario, const Entry& entry) { return eventText(scenario, entry); }
};

struct PlacementKind {
    Q_DECLARE_TR_FUNCTIONS(EntryDialogs)

public:
    using Entry = Placement;
    static constexpr auto kList = &Scenario::place;
    static constexpr std::string_view kKey = "place.";
    static QString title() { return tr("Placed Creature"); }
    static std::span<const Parameter> parameters() { return placeParameters(); }
    static bool uses(const Entry& /*entry*/, const Parameter& /*parameter*/) { return true; }
    static bool gives(const Entry& /*entry*/, const Parameter& /*parameter*/) { return true; }
    static QString text(const Scenario& /*scenario*/, const Entry& entry) {
        return tr("%1 at %2").arg(toQt(entry.species), toQt(formatValue(entry.position)));
    }
};

struct ZoneKind {
    Q_DECLARE_TR_FUNCTIONS(EntryDialogs)

public:
    using Entry = Zone;
    static constexpr auto kList = &Scenario::zones;
    static constexpr std::string_view kKey = "zone.";
    static QString title() { return tr("Zone"); }
    static std::span<const Parameter> parameters() { return zoneTable().parameters; }
    static bool uses(const Entry& entry, const Parameter& parameter) { return isUsed(entry, parameter); }
    static bool gives(const Entry& /*entry*/, const Parameter& /*parameter*/) { return true; }
    static QString text(const Scenario& /*scenario*/, const Entry& entry) {
        return toQt(entry.name).simplified();
    }
};

/// Without an entry, it removes the one at `index`.
template <class Kind>
void replaceEntry(Scenario& scenario, std::size_t index, const std::optional<typename Kind::Entry>& entry) {
    auto& list = scenario.*Kind::kList;
    if (entry && index == list.size()) {
        list.push_back(*entry);
    } else if constexpr (std::is_same_v<Kind, ZoneKind>) {
        replaceZone(scenario, index, entry);
    } else if (entry) {
        list.at(index) = *entry;
    } else {
        list.erase(list.begin() + static_cast<std::ptrdiff_t>(index));
    }
}

/// A field for each of an entry's keys. An empty one is a key left out.
class EntryField {
public:
    EntryField(const Parameter& parameter, const Scenario& scenario, const QString& text)
        : parameter_(&parameter) {
        if (parameter.type == ValueType::Choice || parameter.name == "species") {
            choices_ = new QComboBox;
            for (const std::string_view choice : parameter.choices)
                choices_->addItem(toQt(choice).replace('_', ' '), toQt(choice));
            if (parameter.choices.empty()) {
                for (const Species& species : scenario.species)
                    choices_->addItem(toQt(species.name), toQt(species.name));
                if (!parameter.help.ends_with("Required."))
                    choices_->addItem(ScheduleKind::tr("(any)"), QString(""));
            }
            choices_->setCurrentIndex(std::max(0, choices_->findData(text)));
        } else if (parameter.name == "key") {
            line_ = picker_ = new ParameterPicker;
            std::vector<ParameterRef> live = allParameters(scenario);
            std::erase_if(live, [&](const ParameterRef& ref) {
                return !ref.parameter->live || !isPresent(scenario, ref);
            });
            picker_->offer(scenario, std::move(live));
            picker_->setKey(text.toStdString());
        } else {
            line_ = new QLineEdit(text);
            line_->setPlaceholderText(toQt(parameter.help.substr(parameter.help.find(": ") + 1)).trimmed());
            line_->setCursorPosition(0);
        }
        const QString name = toQt(parameter.name);
        widget()->setObjectName(name);
        widget()->setAccessibleName(name.left(1).toUpper() + name.mid(1) +
                                    (parameter.unit.empty() ? QString() : " (" + toQt(parameter.unit) + ')'));
        widget()->setToolTip(plainToolTip(toQt(parameter.help)));
    }

    const Parameter& parameter() const { return *parameter_; }
    QWidget* widget() const { return line_ != nullptr ? static_cast<QWidget*>(line_) : choices_; }

    void onChange(const std::function<void()>& slot) const {
        line_ != nullptr ? QObject::connect(line_, &QLineEdit::textChanged, slot)
                         : QObject::connect(choices_, &QComboBox::currentIndexChanged, slot);
    }

    void writeTo(void* entry, std::vector<Diagnostic>& faults) const {
        const QString text = picker_ != nullptr ? toQt(picker_->key())
                             : line_ != nullptr ? line_->text().trimmed()
                                                : choices_->currentData().toString();
        if (text.isEmpty()) return;
        collectFaults(faults, {.key = std::string(parameter_->name)}, [&] {
            const auto seconds = parameter_->unit == "s" ? parseClock(text) : std::nullopt;
            parameter_->write(entry, seconds ? checkedValue(*parameter_, *seconds)
                                     : parameter_->type == ValueType::Text
                                         ? Value(text.toStdString())
                                         : parseValue(*parameter_, text.toStdString()));
        });
    }

private:
    const Parameter* parameter_;
    QLineEdit* line_ = nullptr;
    ParameterPicker* picker_ = nullptr;
    QComboBox* choices_ = nullptr;
};

template <class Kind>
void removeEntry(ScenarioDraft& draft, std::size_t index) {
    draft.edit(Kind::tr("Remove %1").arg(Kind::title()),
               [&](Scenario& scenario) { replaceEntry<Kind>(scenario, index, std::nullopt); });
}

/// Throws InputError with the faults of a list, those of the entry at `index` under their short keys.
void requireValidList(const Scenario& scenario, std::string_view list, std::size_t index) {
    std::vector<Diagnostic> faults = findErrors(scenario);
    std::erase_if(faults, [&](const Diagnostic& fault) { return !fault.key.starts_with(list); });
    const std::string own = std::string(list) + std::to_string(index + 1) + '.';
    for (Diagnostic& fault : faults) {
        if (fault.key.starts_with(own)) fault.key.erase(0, own.size());
    }
    if (!faults.empty()) throw InputError(faults);
}

/// An `index` at the list's end adds the entry.
template <class Kind>
void askForEntry(QWidget* parent, ScenarioDraft& draft, std::size_t index,
                 const typename Kind::Entry& start) {
    FormDialog dialog(Kind::title(), parent);
    std::vector<EntryField> fields;
    for (const Parameter& parameter : Kind::parameters()) {
        const Value value = parameter.read(&start);
        const auto* text = std::get_if<std::string>(&value);
        fields.emplace_back(
            parameter, draft.scenario(),
            Kind::gives(start, parameter) ? toQt(text != nullptr ? *text : formatValue(value)) : QString(""));
        dialog.addField(fields.back().widget());
    }
    // The keys are listed so that whether one is used depends only on those before it.
    const auto read = [&](std::vector<Diagnostic>& faults) {
        typename Kind::Entry entry;
        for (const EntryField& field : fields) {
            const bool used = Kind::uses(entry, field.parameter());
            dialog.form().setRowVisible(field.widget(), used);
            if (used) field.writeTo(&entry, faults);
        }
        return entry;
    };
    const auto showUsedFields = [&] {
        std::vector<Diagnostic> unfinished;
        read(unfinished);
    };
    for (const EntryField& field : fields) field.onChange(showUsedFields);
    showUsedFields();

    const bool adding = index == (draft.scenario().*Kind::kList).size();
    if (!adding) {
        QPushButton* remove = dialog.buttons().addButton(Kind::tr("&Remove"), QDialogButtonBox::ResetRole);
        QObject::connect(remove, &QPushButton::clicked, &dialog, [&] {
            removeEntry<Kind>(draft, index);
            dialog.reject();
        });
    }
    dialog.ask([&] {
        std::vector<Diagnostic> faults;
        const typename Kind::Entry entry = read(faults);
        if (!faults.empty()) throw InputError(faults);
        draft.edit((adding ? Kind::tr("Add %1") : Kind::tr("Edit %1")).arg(Kind::title()),
                   [&](Scenario& scenario) {
                       replaceEntry<Kind>(scenario, index, entry);
                       requireValidList(scenario, Kind::kKey, index);
                   });
    });
}

template <class Kind>
void editEntries(QWidget* parent, ScenarioDraft& draft, const QString& title,
                 const typename Kind::Entry& fresh) {
    QDialog dialog(parent);
    dialog.setWindowTitle(title);
    dialog.resize(QSize(34, 20) * dialog.fontMetrics().height());
    auto* list = named(new QListWidget, "entryList", title);
    list->setUniformItemSizes(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton* add = buttons->addButton(Kind::tr("&Add…"), QDialogButtonBox::ActionRole);
    QPushButton* edit = buttons->addButton(Kind::tr("&Edit…"), QDialogButtonBox::ActionRole);
    QPushButton* remove = buttons->addButton(Kind::tr("&Remove"), QDialogButtonBox::ActionRole);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(list);
    layout->addWidget(buttons);
    edit->setDefault(true);

    const auto& entries = draft.scenario().*Kind::kList;
    const auto fill = [&] {
        const int row = list->currentRow();
        QStringList lines;
        for (const auto& entry : entries) lines << Kind::text(draft.scenario(), entry);
        list->clear();
        list->addItems(lines);
        list->setCurrentRow(std::min(std::max(row, 0), list->count() - 1));
        for (QPushButton* button : {edit, remove}) button->setEnabled(!entries.empty());
    };
    fill();
    const auto current = [list] { return static_cast<std::size_t>(std::max(0, list->currentRow())); };
    QObject::connect(&draft, &ScenarioDraft::changed, &dialog, fill);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    QObject::connect(add, &QPushButton::clicked, &dialog,
                     [&] { askForEntry<Kind>(&dialog, draft, entries.size(), fresh); });
    QObject::connect(edit, &QPushButton::clicked, &dialog,
                     [&] { askForEntry<Kind>(&dialog, draft, current(), entries.at(current())); });
    QObject::connect(remove, &QPushButton::clicked, &dialog, [&] { removeEntry<Kind>(draft, current()); });
    QObject::connect(list, &QListWidget::doubleClicked, edit, &QPushButton::click, Qt::QueuedConnection);
    dialog.exec();
}

ScheduledCommand freshEvent(const Scenario& scenario, double at) {
    return {.at = at,
            .command = {.action = Action::Add, .species = scenario.species.at(0).name, .count = 10}};
}

}  // namespace

QString eventText(const Scenario& scenario, const ScheduledCommand& entry) {
    QString when = clockText(entry.at);
    if (entry.every > 0 && !entry.followsCurve()) {
        when += ScheduleKind::tr(", every %1 s").arg(entry.every);
        if (entry.until) when += ScheduleKind::tr(" until %1").arg(clockText(*entry.until));
    }
    return when + ": " + Wording(scenario).event(entry);
}

void askAndAddEvent(QWidget* parent, ScenarioDraft& draft, double at) {
    askForEntry<ScheduleKind>(parent, draft, draft.scenario().schedule.size(),
                              freshEvent(draft.scenario(), at));
}

void askAndEditEvent(QWidget* parent, ScenarioDraft& draft, std::size_t index) {
    askForEntry<ScheduleKind>(parent, draft, index, draft.scenario().schedule.at(index));
}

void setEventTime(ScenarioDraft& draft, std::size_t index, double at) {
    draft.edit(ScheduleKind::tr("Move %1").arg(ScheduleKind::title()), [&](Scenario& scenario) {
        ScheduledCommand& entry = scenario.schedule.at(index);
        if (entry.until) entry.until = at + (*entry.until - entry.at);
        entry.at = at;
    });
}

void removeEvent(ScenarioDraft& draft, std::size_t index) {
    removeEntry<ScheduleKind>(draft, index);
}

void editSchedule(QWidget* parent, ScenarioDraft& draft, double now) {
    editEntries<ScheduleKind>(parent, draft, ScheduleKind::tr("Scheduled Events"),
                              freshEvent(draft.scenario(), now));
}

void editPlacements(QWidget* parent, ScenarioDraft& draft) {
    const Scenario& scenario = draft.scenario();
    editEntries<PlacementKind>(
        parent, draft, PlacementKind::tr("Placed Creatures"),
        {.species = scenario.species.at(0).name, .position = {0, -scenario.world.size[1] / 2, 0}});
}

void editZones(QWidget* parent, ScenarioDraft& draft) {
    const auto [width, depth, length] = draft.scenario().world.size;
    editEntries<ZoneKind>(parent, draft, ZoneKind::tr("Zones"),
                          {.center = {0, -depth / 2, 0}, .size = {width / 3, depth, length / 3}});
}

}  // namespace shoal::ui
