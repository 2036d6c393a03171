#include "ui/features/compare/track_dialogs.h"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QMessageBox>
#include <QSpinBox>
#include <QTableWidget>

#include "core/experiments/fit/fit.h"
#include "core/experiments/fit/simulated_tracks.h"
#include "core/experiments/fit/watching.h"
#include "core/scenario/schema/values.h"
#include "core/tracks/track_file.h"
#include "ui/charts/export/chart_export.h"
#include "ui/document/parameter_picker.h"
#include "ui/document/text.h"
#include "ui/document/wording.h"
#include "ui/jobs/long_task.h"
#include "ui/widgets/form_dialog.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {
namespace {

std::optional<Scenario> readForWatching(QWidget* parent, const QString& path, const TrackOptions& options) {
    std::optional<Scenario> scenario;
    const QString name = QFileInfo(QDir::cleanPath(path)).fileName();
    runLongTask(parent, QObject::tr("Opening %1…").arg(name), [&](const Progress& progress) {
        TrackFile file = readTracks(pathFromQt(path), options, progress.part(0, 0.5));
        auto recording =
            std::make_shared<Recording>(name.toStdString(), std::move(file.tracks), progress.part(0.5, 1));
        recording->notes = std::move(file.notes);
        recording->notes.insert(
            recording->notes.begin(),
            QObject::tr("Read as from %1; %2").arg(toQt(file.format), toQt(file.columns)).toStdString());
        scenario = scenarioShowing(recording);
    });
    return scenario;
}

/// The numbers that shape a species' swimming, each with a range around its value. The usual ones are ticked.
QTableWidget* freeParameterTable(const Scenario& model, SpeciesIndex species, ParameterPicker& picker) {
    const QStringList usual{"speed",  "drag",      "coast",    "strength_spread",
                            "wander", "alignment", "cohesion", "thigmotaxis"};
    auto* table = named(new QTableWidget(0, 3), "freeParameters", QObject::tr("Parameters to fit"));
    table->setHorizontalHeaderLabels({QObject::tr("Parameter"), QObject::tr("From"), QObject::tr("To")});
    table->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    table->verticalHeader()->hide();
    table->setTabKeyNavigation(false);
    int ticked = 0;
    std::vector<ParameterRef> offered;
    for (ParameterRef ref : allParameters(model)) {
        const QString name = ref.entry.empty() ? toQt(ref.parameter->name) : toQt(ref.entry);
        const bool swims =
            ref.species == species &&
            (!ref.entry.empty() || QStringList{"swim", "flock", "brain"}.contains(toQt(ref.table->name)));
        if (ref.parameter->type == ValueType::TwoReals) ref.element = 1;
        const Parameter parameter = describedBy(ref);
        if (!(swims || name.startsWith("wall_")) || parameter.type != ValueType::Real ||
            !isPresent(model, ref) || !isRelevant(model, ref))
            continue;
        const double value = parseReal(formatValue(valueOf(model, ref)));
        const bool on = value > 0 && usual.contains(name);
        const int row = on ? ticked++ : table->rowCount();
        table->insertRow(row);
        auto* key = new QTableWidgetItem(Wording(model).parameter(ref));
        key->setData(Qt::UserRole, toQt(keyOf(model, ref)));
        offered.push_back(ref);
        key->setFlags(Qt::ItemIsEnabled | Qt::ItemIsUserCheckable | Qt::ItemIsSelectable);
        key->setCheckState(on ? Qt::Checked : Qt::Unchecked);
        key->setToolTip(plainToolTip(toQt(parameter.help)));
        table->setItem(row, 0, key);
        const Pair range = value > 0
                               ? Pair{value / 3, value * 3}
                               : Pair{0, parameter.maximum >= 180 && parameter.maximum <= 360 ? 180.0 : 1.0};
        for (const int end : {0, 1}) {
            const double rounded = QString::number(range.at(end), 'g', 2).toDouble();
            table->setItem(row, 1 + end,
                           new QTableWidgetItem(
                               QString::number(std::clamp(rounded, parameter.minimum, parameter.maximum))));
        }
    }
    picker.offer(model, std::move(offered));
    QObject::connect(&picker, &ParameterPicker::picked, table, [table, &picker] {
        for (int row = 0; row < table->rowCount(); ++row) {
            if (table->item(row, 0)->data(Qt::UserRole) != toQt(picker.key())) continue;
            table->item(row, 0)->setCheckState(Qt::Checked);
            table->setCurrentCell(row, 1);
            return picker.clear();
        }
    });
    return table;
}

void showFitResult(QWidget* parent, const Scenario& model, const FitResult& result, const QString& folder) {
    QStringList lines;
    for (const std::string& caveat : result.caveats) lines << toQt(caveat);
    for (const FittedParameter& each : result.parameters) {
        lines << QObject::tr("%1 = %2  (%3)")
                     .arg(Wording(model).parameter(each.key), toQt(each.value),
                          each.constrained ? QObject::tr("%1 to %2")
                                                 .arg(each.interval[0], 0, 'g', 3)
                                                 .arg(each.interval[1], 0, 'g', 3)
                                           : QObject::tr("not constrained"));
    }
    PlainMessage box(
        parent, QMessageBox::Information, QObject::tr("Fit"), QMessageBox::Ok,
        QObject::tr(
            "The model is at a mean distance of %1 from the half of the recording that was not fitted. "
            "It started at %2, and the two halves are %3 apart.\n\n%4\n\nThe scenario and the tables are in "
            "%5.")
            .arg(
                QString::number(wholeDistance(result.comparison.distances, result.comparison.floors), 'f', 2),
                QString::number(wholeDistance(result.start, result.comparison.floors), 'f', 2),
                QString::number(meanDistance(result.comparison.floors), 'f', 2), lines.join('\n'), folder));
    box.exec();
}

}  // namespace

std::optional<Scenario> askAndReadTracks(QWidget* parent, const QString& path) {
    std::optional<Scenario> scenario;
    std::vector<Diagnostic> lacking;
    attempt(parent, QObject::tr("Shoal cannot open %1.").arg(QFileInfo(path).fileName()), [&] {
        try {
            scenario = readForWatching(parent, path, {});
        } catch (const InputError& error) {
            if (error.diagnostics().front().kind == FaultKind::Invalid) throw;
            lacking = error.diagnostics();
        }
    });
    if (lacking.empty()) return scenario;
    const auto needs = [&](FaultKind kind) {
        return std::ranges::count(lacking, kind, &Diagnostic::kind) > 0;
    };
    const bool needsRate = needs(FaultKind::Rate);
    const bool needsScale = needs(FaultKind::Scale);

    FormDialog dialog(QObject::tr("Open Tracks"), parent);
    dialog.form().addRow(wrappedLabel(
        QObject::tr("%1 does not say all that Shoal needs to measure it.").arg(QFileInfo(path).fileName())));
    if (!needsRate && !needsScale) dialog.form().addRow(wrappedLabel(toQt(lacking.front().message)));
    struct Field {
        QLineEdit* edit;
        bool needed;
        void (TrackOptions::*set)(std::string_view);
    };
    const auto field = [&](const char* name, const QString& label, const QString& hint, bool needed,
                           auto set) {
        auto* edit = named(new QLineEdit, name, label);
        edit->setPlaceholderText(hint);
        dialog.addField(edit);
        if (needed && dialog.focusWidget() == nullptr) edit->setFocus();
        return Field{edit, needed, set};
    };
    const QString stated = QObject::tr("As the file says");
    const std::array fields{
        field("rate", QObject::tr("Frames a second"), needsRate ? QObject::tr("Needed") : stated, needsRate,
              &TrackOptions::setRate),
        field("scale", QObject::tr("Meters a pixel or unit"), needsScale ? QObject::tr("Needed") : stated,
              needsScale, &TrackOptions::setScale),
        field("tank", QObject::tr("Tank, in meters"), QObject::tr("0.6x0.4 or a diameter; optional"), false,
              &TrackOptions::setTank),
        field("columns", QObject::tr("Columns"), QObject::tr("time=t, id=fish, x=east, y=north"),
              needs(FaultKind::Columns), &TrackOptions::nameColumns),
        field("video", QObject::tr("Recording"), QObject::tr("Its name, if there are several"),
              needs(FaultKind::Video), &TrackOptions::setVideo)};
    auto* yUp = new QCheckBox(QObject::tr("y points up, not down as in an image"));
    dialog.form().addRow(yUp);
    dialog.ask([&] {
        TrackOptions options{.yUp = yUp->isChecked()};
        std::vector<Diagnostic> faults;
        for (const Field& each : fields) {
            const std::string text = each.edit->text().trimmed().toStdString();
            collectFaults(faults, {.key = each.edit->accessibleName().toStdString()}, [&] {
                if (text.empty() && each.needed)
                    throw InputError(QObject::tr("this is needed").toStdString());
                if (!text.empty()) (options.*each.set)(text);
            });
        }
        if (!faults.empty()) throw InputError(faults);
        scenario = readForWatching(&dialog, path, options);
    });
    return scenario;
}

std::optional<Diver> askAndReadDives(QWidget* parent, const QString& path) {
    FormDialog dialog(QObject::tr("Open Dives"), parent);
    dialog.form().addRow(wrappedLabel(
        QObject::tr("%1 is a depth logger's table. What counts as a dive?").arg(QFileInfo(path).fileName())));
    const auto meters = [&](const char* name, const QString& label, double least, double value) {
        auto* box = named(new QDoubleSpinBox, name, label);
        box->setRange(least, 10'000);
        box->setValue(value);
        box->setSuffix(" m");
        dialog.addField(box);
        return box;
    };
    const QDoubleSpinBox* threshold = meters("diveThreshold", QObject::tr("Deeper than"), 0, 4);
    const QDoubleSpinBox* offset = meters("surfaceOffset", QObject::tr("Reading at the surface"), -10'000, 0);
    auto* columns = named(new QLineEdit, "columns", QObject::tr("Columns"));
    columns->setPlaceholderText(QObject::tr("time=t:ms, depth=3:ft; optional"));
    dialog.addField(columns);
    auto* upward = new QCheckBox(QObject::tr("Depths are negative under water"));
    dialog.form().addRow(upward);
    std::optional<Diver> diver;
    dialog.ask([&] {
        TrackOptions options{.yUp = upward->isChecked()};
        if (const QString text = columns->text().trimmed(); !text.isEmpty())
            options.nameColumns(text.toStdString());
        const DiveRule rule{threshold->value(), offset->value()};
        runLongTask(&dialog, QObject::tr("Finding dives…"), [&](const Progress& progress) {
            diver = Diver{QFileInfo(path).completeBaseName(), rule,
                          readDepthLog(pathFromQt(path), options, rule, progress)};
        });
    });
    return diver;
}

QString askAndFit(QWidget* parent, const Scenario& model, const Recording& recording) {
    FormDialog dialog(QObject::tr("Fit to %1").arg(toQt(recording.name)), parent);
    dialog.resize(40 * dialog.fontMetrics().height(), 32 * dialog.fontMetrics().height());
    auto* picker = named(new ParameterPicker, "fitParameter", QObject::tr("Also fit"));
    QTableWidget* table = freeParameterTable(model, speciesLike(model, recording.tracks), *picker);
    auto* runs = named(new QSpinBox, "fitRuns", QObject::tr("Runs"));
    runs->setRange(kFewestFitRuns, kMaxFitRuns);
    runs->setValue(static_cast<int>(FitRequest().runs));
    auto* folder = named(
        new QLineEdit(
            QDir(lastExportFolder()).filePath(QFileInfo(toQt(recording.name)).completeBaseName() + "-fit")),
        "fitFolder", QObject::tr("Folder"));
    auto* replace = new QCheckBox(QObject::tr("Replace other results there"));
    dialog.form().addRow(wrappedLabel(
        QObject::tr("The ticked parameters are fitted to the first half of the recording, and judged on "
                    "the second. A fit that you cancel resumes in the same folder.")));
    FitRequest request{.scenario = {model}};
    for (const Setting& taken : adoptRecording(request, recording.tracks, recording.headCount)) {
        dialog.form().addRow(
            wrappedLabel(QObject::tr("From the recording: %1 = %2").arg(toQt(taken.key), toQt(taken.value))));
    }
    for (const std::string& mismatch : mismatches(request.scenario.scenario, request.species.value(),
                                                  recording.tracks, recording.headCount))
        dialog.form().addRow(wrappedLabel(QObject::tr("Note that %1.").arg(toQt(mismatch))));
    dialog.form().addRow(table);
    dialog.addField(picker);
    dialog.addField(runs);
    dialog.addField(folder);
    dialog.form().addRow(replace);

    std::optional<FitResult> result;
    dialog.ask([&] {
        request.free.clear();
        request.runs = static_cast<std::size_t>(runs->value());
        request.folder = pathFromQt(folder->text().trimmed());
        request.force = replace->isChecked();
        if (request.folder.empty())
            throw InputError(QObject::tr("Name a folder for the results.").toStdString());
        for (int row = 0; row < table->rowCount(); ++row) {
            const auto cell = [&](int column) { return table->item(row, column)->text().toStdString(); };
            if (table->item(row, 0)->checkState() == Qt::Checked)
                request.free.push_back({table->item(row, 0)->data(Qt::UserRole).toString().toStdString(),
                                        cell(1) + ":" + cell(2)});
        }
        runLongTask(&dialog, QObject::tr("Fitting…"), [&](const Progress& progress) {
            result = fitScenario(request, recording.tracks, recording.name, progress);
        });
    });
    if (!result) return {};
    showFitResult(parent, model, *result, folder->text());
    return QDir(folder->text().trimmed()).filePath("fitted.toml");
}

}  // namespace shoal::ui
