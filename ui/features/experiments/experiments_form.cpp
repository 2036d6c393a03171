#include "ui/features/experiments/experiments_form.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QSpinBox>

#include "core/scenario/schema/values.h"
#include "core/scenario/validation/rules.h"
#include "ui/document/parameter_picker.h"
#include "ui/document/text.h"
#include "ui/widgets/messages.h"

namespace shoal::ui {
namespace {

enum Question : std::uint8_t { kCompare, kMorris, kSobol };

std::vector<ParameterRef> variableParameters(const Scenario& scenario) {
    std::vector<ParameterRef> found;
    for (ParameterRef ref : allParameters(scenario)) {
        const Parameter& parameter = *ref.parameter;
        const bool cosmetic = parameter.name == "seed" || parameter.name == "model_forward";
        const bool applies =
            isPresent(scenario, ref) ? isRelevant(scenario, ref) : parameter.name == "enabled";
        if (cosmetic || !applies || parameter.type == ValueType::Text ||
            parameter.type == ValueType::NameList)
            continue;
        const int elements = parameter.type == ValueType::TwoReals     ? 2
                             : parameter.type == ValueType::ThreeReals ? 3
                                                                       : 0;
        for (ref.element = elements > 0 ? 0 : -1; ref.element < elements; ++ref.element) found.push_back(ref);
    }
    return found;
}

/// Every choice, or up to five round numbers from half to three times the present value.
QString valuesToTry(const Parameter& parameter, const Value& present) {
    QStringList values;
    if (parameter.type == ValueType::Flag) values = {"false", "true"};
    for (const std::string_view choice : parameter.choices) values << toQt(choice);
    if (!values.empty()) return values.join(", ");

    const double number = parseReal(formatValue(present));
    const double base =
        number != 0 ? number : std::min(parameter.maximum / 4, parameter.maximum >= 180 ? 30.0 : 1.0);
    for (const double factor : {number != 0 ? 0.5 : 0.0, 1.0, 1.5, 2.0, 3.0}) {
        double value = QString::number(base * factor, 'g', 2).toDouble();
        if (parameter.type == ValueType::Integer) value = std::round(value);
        values << toQt(formatValue(std::clamp(value, parameter.minimum, parameter.maximum)));
    }
    values.removeDuplicates();
    return values.join(", ");
}

/// From the first to the fourth of those numbers, or to the last.
QString rangeToTry(const Parameter& parameter, const Value& present) {
    const QStringList values = valuesToTry(parameter, present).split(", ");
    if (parameter.type == ValueType::Flag || !parameter.choices.empty()) return {};
    return values.front() + ':' + values.at(std::min<qsizetype>(3, values.size() - 1));
}

}  // namespace

ExperimentsForm::ExperimentsForm(QWidget* parent)
    : QWidget(parent), form_(new QFormLayout(this)), question_(new QComboBox) {
    form_->setContentsMargins(0, 0, 0, 0);
    form_->setVerticalSpacing(4);
    question_->addItems(
        {tr("Compare values"), tr("Find what matters (Morris)"), tr("Split the variance (Sobol)")});
    question_->setItemData(kMorris, tr("Ranks many parameters by their effect, in few runs."),
                           Qt::ToolTipRole);
    question_->setItemData(kSobol, tr("Finds each parameter's share of the variance, in many runs."),
                           Qt::ToolTipRole);
    question_->setToolTip(tr("What the experiment should find out"));
    question_->setAccessibleName(tr("Aim"));
    question_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    form_->addRow(tr("Aim"), question_);
    for (Row& row : rows_) {
        const bool first = &row == rows_.data();
        row = {new ParameterPicker, new QLineEdit};
        if (!first) row.key->setPlaceholderText(tr("Nothing else"));
        const auto place = &row - rows_.data() + 1;
        row.key->setAccessibleName(first        ? tr("Parameter")
                                   : place == 2 ? tr("Second parameter")
                                                : tr("Parameter %1").arg(place));
        row.values->setAccessibleName(first        ? tr("Values")
                                      : place == 2 ? tr("Second values")
                                                   : tr("Values %1").arg(place));
        form_->addRow(first ? tr("Vary") : tr("And"), row.key);
        form_->addRow(tr("over"), row.values);
        connect(row.key, &ParameterPicker::picked, this, [this, row] {
            suggestValues(row);
            showRows();
        });
        connect(row.values, &QLineEdit::returnPressed, this, &ExperimentsForm::submitted);
    }
    const auto addNumber = [&](const QString& label, const QString& help, int least, int value,
                               const QString& suffix) {
        auto* box = new QSpinBox;
        box->setRange(least, 1'000'000);
        box->setValue(value);
        box->setSuffix(suffix);
        box->setAccessibleName(label);
        box->setToolTip(help);
        form_->addRow(label, box);
        return box;
    };
    points_ = addNumber(tr("Points"), tr("Places in the ranges at which each parameter is moved."), 2, 2, {});
    seeds_ = addNumber(tr("Seeds"), tr("Runs of each treatment. More give narrower intervals."), 1, 8, {});
    duration_ = addNumber(tr("Duration"), tr("Simulated time of each run."), 1, 240, tr(" s"));
    duration_->setObjectName("experimentDuration");
    burnIn_ =
        addNumber(tr("Burn-in"), tr("The start of each run that is left out of its means."), 0, 0, tr(" s"));
    stopAtExtinction_ = new QCheckBox(tr("Stop a run when a species dies out"));
    stopAtExtinction_->setToolTip(tr("Saves time, but leaves the later counts unknown"));
    form_->addRow(stopAtExtinction_);
    connect(question_, &QComboBox::currentIndexChanged, this, &ExperimentsForm::followQuestion);
    followQuestion();
}

bool ExperimentsForm::ranks() const {
    return question_->currentIndex() != kCompare;
}

void ExperimentsForm::followQuestion() {
    const bool ranked = form_->isRowVisible(points_);
    points_->setValue(question_->currentIndex() == kSobol ? 64 : 12);
    form_->setRowVisible(points_, ranks());
    showRows();
    if (ranked == ranks()) return;
    seeds_->setValue(ranks() ? 2 : 8);
    for (const Row& row : rows_) suggestValues(row);
}

void ExperimentsForm::showRows() {
    std::size_t shown = 2;
    for (std::size_t index = 0; ranks() && index < rows_.size(); ++index) {
        if (!rows_[index].key->text().isEmpty()) shown = index + 2;
    }
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        form_->setRowVisible(rows_[index].key, index < shown);
        form_->setRowVisible(rows_[index].values, index < shown);
        rows_[index].values->setPlaceholderText(ranks() ? tr("FROM:TO") : tr("A, B, C or FROM:TO:STEP"));
    }
}

void ExperimentsForm::setScenario(const Scenario& scenario) {
    scenario_ = parametersOnly(scenario);
    const std::vector<ParameterRef> offered = variableParameters(scenario);
    std::vector<std::string> keys;
    keys.reserve(offered.size());
    for (const ParameterRef& ref : offered) keys.push_back(keyOf(scenario, ref));
    const bool same = std::exchange(keys_, keys) == keys;
    std::string favorite;
    for (const char* ending :
         {".count", ".flock.orientation_width", ".flock.spiral_degrees", ".oxygen.drain"}) {
        const auto found =
            std::ranges::find_if(keys, [&](const std::string& key) { return key.ends_with(ending); });
        if (found != keys.end()) favorite = *found;
    }
    for (const Row& row : rows_) {
        const std::string chosen = row.key->key();
        const bool kept = same || std::ranges::count(keys, chosen) > 0;
        const QSignalBlocker quiet(row.key);
        row.key->offer(scenario, offered);
        row.key->setKey(kept ? chosen : &row == rows_.data() ? favorite : "");
        if (!kept) suggestValues(row);
    }
    showRows();
}

void ExperimentsForm::suggestValues(const Row& row) {
    const std::string key = row.key->key();
    row.values->setEnabled(!key.empty());
    QString help;
    QString values;
    if (std::ranges::count(keys_, key) > 0) {
        const ParameterRef ref = findParameter(scenario_, key);
        const Value present = valueOf(scenario_, ref);
        values = (ranks() ? rangeToTry : valuesToTry)(describedBy(ref), present);
        help = plainToolTip(tr("%1\nNow %2; may be %3 %4")
                                .arg(toQt(ref.parameter->help), toQt(formatValue(present)),
                                     toQt(describeRange(*ref.parameter)), toQt(ref.parameter->unit)));
    }
    row.values->setText(values);
    row.values->setCursorPosition(0);
    row.values->setToolTip(help.isEmpty() ? tr("The values to try") : help);
}

Sweep ExperimentsForm::sweep() const {
    Sweep sweep{.seeds = "1.." + std::to_string(seeds_->value()),
                .duration = static_cast<double>(duration_->value()),
                .burnIn = static_cast<double>(burnIn_->value())};
    for (const Row& row : rows_) {
        const std::string key = row.key->key();
        if (!key.empty() && form_->isRowVisible(row.key))
            sweep.varied.push_back({key, row.values->text().trimmed().toStdString()});
    }
    if (ranks()) (question_->currentIndex() == kSobol ? sweep.sobol : sweep.morris) = points_->value();
    if (stopAtExtinction_->isChecked()) sweep.stopWhen = {"extinct"};
    return sweep;
}

}  // namespace shoal::ui
