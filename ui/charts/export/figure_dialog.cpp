#include "ui/charts/export/figure_dialog.h"

#include <QCheckBox>
#include <QCryptographicHash>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>
#include <QTimer>
#include <cmath>

#include "ui/charts/chart_style.h"
#include "ui/widgets/clock_text.h"
#include "ui/widgets/unsaved_work.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {
namespace {

constexpr QSize kFigurePreviewSize(520, 360);

QDoubleSpinBox* figureSpinBox(const QString& name, Interval range, const QString& suffix) {
    auto* box = new QDoubleSpinBox;
    box->setAccessibleName(name);
    box->setDecimals(1);
    box->setRange(range.low, range.high);
    box->setSuffix(suffix);
    return box;
}

QLayout* sideBySide(QWidget* first, const QString& between, QWidget* second) {
    return inRow({{first, 1}, new QLabel(between), {second, 1}});
}

}  // namespace

FigureDialog::FigureDialog(ChartSource source, const QString& name, QWidget* parent)
    : QDialog(parent), source_(std::move(source)), original_(source_(std::nullopt)) {
    setWindowTitle(tr("Export Figure"));
    guardTyping(*this);
    // Labels and limits are kept for each chart, and do not carry over to one of another subject.
    const QString identity =
        QStringList{name, original_.title, original_.x.label, original_.y.label}.join(u'\n');
    memoryKey_ = "figure/text-" +
                 QCryptographicHash::hash(identity.toUtf8(), QCryptographicHash::Sha1).toHex().left(12);

    previewTimer_ = new QTimer(this);
    previewTimer_->setSingleShot(true);
    previewTimer_->setInterval(120);
    connect(previewTimer_, &QTimer::timeout, this, &FigureDialog::refreshPreview);
    preview_ = new QLabel;
    preview_->setAccessibleName(tr("Preview"));
    preview_->setMinimumSize(kFigurePreviewSize + QSize(16, 16));
    preview_->setAlignment(Qt::AlignCenter);
    preview_->setBackgroundRole(QPalette::Mid);
    preview_->setAutoFillBackground(true);
    status_ = new QLabel;
    status_->setTextFormat(Qt::PlainText);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel | QDialogButtonBox::RestoreDefaults);
    save_ = buttons->addButton(tr("&Save As…"), QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons->button(QDialogButtonBox::RestoreDefaults), &QPushButton::clicked, this, [this] {
        present({});
        for (QLineEdit* field : fields_) field->clear();
    });

    auto* grid = new QGridLayout(this);
    grid->addLayout(buildForm(), 0, 0, 2, 1);
    grid->addWidget(preview_, 0, 1);
    grid->addWidget(status_, 1, 1);
    grid->addWidget(buttons, 2, 0, 1, 2);
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(0, 1);
    save_->setDefault(true);
    width_->setFocus();

    present(FigureSettings::remembered());
    const QStringList texts = QSettings().value(memoryKey_).toStringList();
    for (int field = 0; field < FieldCount; ++field) fields_.at(field)->setText(texts.value(field));
    refreshPreview();
}

QLayout* FigureDialog::buildForm() {
    width_ = figureSpinBox(tr("Width"), FigureSettings::kSizesMm, tr(" mm"));
    height_ = figureSpinBox(tr("Height"), FigureSettings::kSizesMm, tr(" mm"));
    dpi_ = new QSpinBox;
    dpi_->setAccessibleName(tr("Resolution"));
    dpi_->setRange(static_cast<int>(FigureSettings::kDpis.low), static_cast<int>(FigureSettings::kDpis.high));
    dpi_->setSingleStep(50);
    dpi_->setSuffix(tr(" DPI"));
    font_ = figureSpinBox(tr("Font size"), FigureSettings::kFontSizes, tr(" pt"));
    title_ = new QCheckBox(tr("Show the &title"));
    patterns_ = new QCheckBox(tr("&Line patterns that survive grayscale"));
    gray_ = new QCheckBox(tr("Preview in &grayscale"));

    const QString automatic = tr("automatic");
    const std::array<std::pair<QString, QString>, FieldCount> texts{{
        {tr("Title"), original_.title},
        {tr("X label"), original_.x.label},
        {tr("Y label"), original_.y.label},
        {tr("Second label"), original_.lowerY    ? original_.lowerY->label
                             : original_.heatMap ? original_.heatMap->label
                                                 : ""},
        {tr("Lowest x"), automatic},
        {tr("Highest x"), automatic},
        {tr("Lowest y"), automatic},
        {tr("Highest y"), automatic},
    }};
    const auto changed = [this] { previewTimer_->start(); };
    for (std::size_t index = 0; index < fields_.size(); ++index) {
        auto* field = fields_.at(index) = new QLineEdit;
        field->setAccessibleName(texts.at(index).first);
        field->setPlaceholderText(oneLine(texts.at(index).second));
        connect(field, &QLineEdit::textChanged, this, changed);
    }
    for (QDoubleSpinBox* box : {width_, height_, font_})
        connect(box, &QDoubleSpinBox::valueChanged, this, changed);
    connect(dpi_, &QSpinBox::valueChanged, this, changed);
    for (QCheckBox* box : {title_, patterns_, gray_}) connect(box, &QCheckBox::toggled, this, changed);
    for (const Field field : {XMin, XMax}) fields_.at(field)->setEnabled(original_.x.categories.isEmpty());
    for (const Field field : {YMin, YMax}) fields_.at(field)->setEnabled(original_.y.categories.isEmpty());

    auto* form = new QFormLayout;
    form->addRow(tr("Size:"), sideBySide(width_, QStringLiteral("×"), height_));
    form->addRow(tr("&Resolution:"), dpi_);
    form->addRow(tr("&Font size:"), font_);
    form->addRow(tr("T&itle:"), fields_[Title]);
    form->addRow(tr("&X label:"), fields_[XLabel]);
    form->addRow(tr("X limits:"), sideBySide(fields_[XMin], tr("to"), fields_[XMax]));
    form->addRow(tr("&Y label:"), fields_[YLabel]);
    form->addRow(tr("Y limits:"), sideBySide(fields_[YMin], tr("to"), fields_[YMax]));
    form->addRow(tr("Second la&bel:"), fields_[SecondLabel]);
    form->setRowVisible(fields_[SecondLabel], original_.lowerY || original_.heatMap);
    for (QCheckBox* box : {title_, patterns_, gray_}) form->addRow(box);
    return form;
}

void FigureDialog::present(const FigureSettings& settings) {
    width_->setValue(settings.widthMm);
    height_->setValue(settings.heightMm);
    dpi_->setValue(settings.dpi);
    font_->setValue(settings.fontPoints);
    title_->setChecked(settings.title);
    patterns_->setChecked(settings.linePatterns);
}

void FigureDialog::setLimits(std::optional<Interval> x, std::optional<Interval> y) {
    for (const auto& [low, range] : {std::pair(XMin, x), std::pair(YMin, y)}) {
        if (!range) continue;
        const int decimals = std::max(0, 2 - static_cast<int>(std::floor(std::log10(range->length()))));
        const bool clock = low == XMin && original_.xIsTime;
        const auto text = [&](double value) {
            return clock ? clockText(value) : QString::number(value, 'f', decimals);
        };
        fields_.at(low)->setText(fromZoom_.at(low) = text(range->low));
        fields_.at(low + 1)->setText(fromZoom_.at(low + 1) = text(range->high));
    }
    if (x || y) refreshPreview();
}

FigureSettings FigureDialog::settings() const {
    return {width_->value(), height_->value(),    dpi_->value(),
            font_->value(),  title_->isChecked(), patterns_->isChecked()};
}

std::optional<double> FigureDialog::limit(Field field) const {
    const QString text = fields_.at(field)->text().trimmed();
    bool valid = false;
    double value = text.toDouble(&valid);
    if (!valid) value = locale().toDouble(text, &valid);
    if (const std::optional<double> time = parseClock(text);
        time && !valid && original_.xIsTime && field <= XMax) {
        value = *time;
        valid = true;
    }
    return valid && std::abs(value) < 1e12 ? std::optional(value) : std::nullopt;
}

QString FigureDialog::limitFault() const {
    for (const Field field : {XMin, XMax, YMin, YMax}) {
        const QLineEdit& edit = *fields_.at(field);
        if (edit.text().trimmed().isEmpty()) continue;
        const std::optional<double> value = limit(field);
        if (!value) return tr("%1: type a number, or leave it empty.").arg(edit.accessibleName());
        if ((field <= XMax ? original_.x : original_.y).log && *value <= 0) {
            return tr("%1: a log axis needs a number above 0.").arg(edit.accessibleName());
        }
    }
    const auto crossed = [this](Field low, Field high, const ChartAxis& axis) {
        const std::optional<double> min = limit(low) ? limit(low) : axis.min;
        const std::optional<double> max = limit(high) ? limit(high) : axis.max;
        return min && max && *min >= *max;
    };
    if (crossed(XMin, XMax, original_.x)) return tr("The lowest x must be below the highest.");
    if (crossed(YMin, YMax, original_.y)) return tr("The lowest y must be below the highest.");
    return {};
}

Chart FigureDialog::chart() const {
    Chart chart = original_;
    if (chart.xIsTime && (limit(XMin) || limit(XMax))) {
        chart = source_(Interval{limit(XMin).value_or(chart.x.min.value_or(0)),
                                 limit(XMax).value_or(chart.x.max.value_or(0))});
    }
    const auto relabel = [this](Field field, QString& label) {
        if (!fields_.at(field)->text().isEmpty()) label = fields_.at(field)->text();
    };
    const auto relimit = [this](Field field, std::optional<double>& value) {
        if (limit(field)) value = limit(field);
    };
    relabel(Title, chart.title);
    relabel(XLabel, chart.x.label);
    relabel(YLabel, chart.y.label);
    if (chart.lowerY) relabel(SecondLabel, chart.lowerY->label);
    if (chart.heatMap) relabel(SecondLabel, chart.heatMap->label);
    relimit(XMin, chart.x.min);
    relimit(XMax, chart.x.max);
    relimit(YMin, chart.y.min);
    relimit(YMax, chart.y.max);
    return chart;
}

void FigureDialog::refreshPreview() {
    previewTimer_->stop();
    const QString fault = limitFault();
    save_->setEnabled(fault.isEmpty());
    FigureSettings small = settings();
    const QSize pixels = small.pixels();
    status_->setText(fault.isEmpty() ? tr("As PNG: %1 × %2 pixels. SVG and PDF are vector drawings.")
                                           .arg(pixels.width())
                                           .arg(pixels.height())
                                     : fault);
    if (!fault.isEmpty()) return;
    const double fit = std::min(kFigurePreviewSize.width() / static_cast<double>(pixels.width()),
                                kFigurePreviewSize.height() / static_cast<double>(pixels.height()));
    small.dpi = static_cast<int>(small.dpi * fit * devicePixelRatioF());
    QImage image = figureImage(chart(), small);
    if (gray_->isChecked()) image.convertTo(QImage::Format_Grayscale8);
    image.setDevicePixelRatio(devicePixelRatioF());
    preview_->setPixmap(QPixmap::fromImage(image));
}

void FigureDialog::accept() {
    if (!limitFault().isEmpty()) {
        refreshPreview();
        return;
    }
    settings().remember();
    QStringList texts;
    for (std::size_t field = 0; field < fields_.size(); ++field) {
        const QString text = fields_.at(field)->text();
        texts.append(text == fromZoom_.at(field) ? QString() : text);
    }
    QSettings stored;
    texts.join(QString()).isEmpty() ? stored.remove(memoryKey_) : stored.setValue(memoryKey_, texts);
    QDialog::accept();
}

}  // namespace shoal::ui
