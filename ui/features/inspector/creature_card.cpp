#include "ui/features/inspector/creature_card.h"

#include <QGridLayout>
#include <QLabel>
#include <QPainter>
#include <QProgressBar>
#include <QToolButton>
#include <glm/geometric.hpp>
#include <optional>

#include "core/sim/alarm_level.h"
#include "ui/document/document.h"
#include "ui/document/text.h"
#include "ui/widgets/theme.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {

/// A level from 0 to 1 as a bar, beside the number that it stands for. It is a progress bar so that screen
/// readers know it.
class Gauge : public QProgressBar {
public:
    explicit Gauge(QWidget* parent = nullptr) : QProgressBar(parent) { setRange(0, 100); }

    /// A notch marks `alarm`, and at or below it the bar turns amber.
    void setLevel(double level, const QString& reading, std::optional<double> alarm = std::nullopt) {
        if (std::exchange(reading_, reading) != reading) update();
        if (std::exchange(alarm_, alarm) != alarm) update();
        setValue(qRound(std::clamp(level, 0.0, 1.0) * maximum()));
    }

    QString text() const override { return reading_; }

    QSize sizeHint() const override { return {60, fontMetrics().height()}; }

    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        constexpr double kThickness = 8;
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(palette().color(QPalette::WindowText));
        painter.drawText(rect(), Qt::AlignRight | Qt::AlignVCenter, text());

        const double level = std::max(value(), 0) / static_cast<double>(maximum());
        const int words = std::max(fontMetrics().horizontalAdvance(" 100%"),
                                   fontMetrics().horizontalAdvance(' ' + reading_));
        const QRectF track(0, (height() - kThickness) / 2, std::max(0, width() - words), kThickness);
        painter.setPen(Qt::NoPen);
        painter.setBrush(palette().mid());
        painter.drawRoundedRect(track, kThickness / 2, kThickness / 2);
        painter.setBrush(alarm_ && level <= *alarm_ ? cautionColor() : palette().color(QPalette::Highlight));
        painter.drawRoundedRect(track.adjusted(0, 0, (level - 1) * track.width(), 0), kThickness / 2,
                                kThickness / 2);
        if (alarm_) painter.fillRect(QRectF(*alarm_ * track.width() - 1, 0, 2, height()), cautionColor());
    }

private:
    QString reading_;
    std::optional<double> alarm_;
};

CreatureCard::CreatureCard(Document& document, QAction* follow, QWidget* parent)
    : QFrame(parent),
      document_(document),
      title_(plainLabel({}, "title")),
      note_(wrappedLabel({}, "hint")),
      values_(new QWidget),
      grid_(new QGridLayout(values_)),
      state_(addValue(tr("State"), "creatureState", 0, 0)),
      age_(addValue(tr("Age"), "creatureAge", 0, 2)),
      speed_(addValue(tr("Speed"), "creatureSpeed", 1, 0)),
      depth_(addValue(tr("Depth"), "creatureDepth", 1, 2)),
      target_(addValue(tr("Target"), "creatureTarget", 2, 0)) {
    setProperty("role", "card");
    title_->setObjectName("creatureTitle");
    title_->setMinimumWidth(1);
    note_->setObjectName("creatureNote");
    note_->setAlignment(Qt::AlignTop);
    note_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    keepRoomWhenHidden(*values_);
    grid_->setContentsMargins(0, 0, 0, 0);
    grid_->setHorizontalSpacing(10);
    grid_->setVerticalSpacing(3);

    // The note takes the values' place.
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(11, 3, 9, 7);
    layout->addWidget(title_, 0, 0);
    layout->addWidget(actionButton(follow, Qt::ToolButtonTextBesideIcon), 0, 1);
    layout->addWidget(values_, 1, 0, 1, 3);
    layout->addWidget(note_, 1, 0, 1, 3);
    layout->setColumnStretch(0, 1);
    layout->setRowStretch(1, 1);
    layout->setVerticalSpacing(2);

    throttle_.setSingleShot(true);
    throttle_.setInterval(100);
    connect(&throttle_, &QTimer::timeout, this, &CreatureCard::refresh);
    connect(&document, &Document::snapshotChanged, this, [this] {
        if (!document_.isPlaying()) {
            refresh();
        } else if (!throttle_.isActive()) {
            throttle_.start();
        }
    });
    connect(&document, &Document::selectionChanged, this, [this] {
        fate_.reset();
        refresh();
    });
}

QLabel* CreatureCard::addValue(const QString& caption, const char* name, int row, int column) {
    QLabel* value = plainLabel();
    value->setObjectName(name);
    value->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QLabel* label = plainLabel(caption, "hint");
    label->setBuddy(value);
    grid_->addWidget(label, row, column);
    grid_->addWidget(value, row, column + 1, 1, row < 2 ? 1 : 3);
    grid_->setColumnStretch(column + 1, 1);
    return value;
}

void CreatureCard::makeGauges() {
    if (!document_.hasRun() || described_ == document_.snapshot()->scenario) return;
    described_ = document_.snapshot()->scenario;
    quantities_ = quantitiesOf(*described_);
    std::size_t needed = 0;
    for (std::size_t species = 0; species < described_->species.size(); ++species) {
        const auto has = [species](const Quantity& quantity) -> bool { return quantity.ofSpecies[species]; };
        needed = std::max<std::size_t>(needed, std::ranges::count_if(quantities_, has));
    }
    for (; gauges_.size() > needed; gauges_.pop_back()) {
        delete gauges_.back().first;
        delete gauges_.back().second;
    }
    while (gauges_.size() < needed) {
        constexpr int kFirstRow = 3;
        const auto place = static_cast<int>(gauges_.size());
        const auto [caption, gauge] = gauges_.emplace_back(plainLabel({}, "hint"), new Gauge);
        grid_->addWidget(caption, kFirstRow + place / 2, place % 2 * 2);
        grid_->addWidget(gauge, kFirstRow + place / 2, place % 2 * 2 + 1);
        keepRoomWhenHidden(*gauge);
    }
}

void CreatureCard::showQuantities(const Snapshot& snapshot, CreatureRef creature) {
    auto next = gauges_.begin();
    for (const Quantity& quantity : quantities_) {
        const std::span<const float> values = snapshot.species[creature.species].values(quantity.key);
        if (values.empty() || next == gauges_.end()) continue;
        const auto [caption, gauge] = *next++;
        const auto share = [&](double value) {
            return quantity.high > quantity.low ? (value - quantity.low) / (quantity.high - quantity.low)
                                                : 0.5;
        };
        const auto alarm = quantity.key == "oxygen" ? alarmLevel(snapshot, creature) : std::nullopt;
        caption->setText(toQt(quantity.label));
        named(gauge, (quantity.key + "Gauge").c_str(), caption->text())->show();
        gauge->setLevel(share(values[creature.row]), quantityText(quantity, values[creature.row]),
                        alarm ? std::optional(std::min(share(*alarm), 1.0)) : std::nullopt);
    }
    for (; next != gauges_.end(); ++next) {
        next->first->clear();
        next->second->hide();
    }
}

void CreatureCard::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void CreatureCard::changeEvent(QEvent* event) {
    if (event->type() == QEvent::FontChange) refresh();
    QFrame::changeEvent(event);
}

void CreatureCard::refresh() {
    if (!isVisible()) return;
    makeGauges();
    // Whatever it shows, so that the list below never moves under the mouse.
    const int lines = 3 + static_cast<int>(gauges_.size() + 1) / 2;
    values_->setFixedHeight(lines * (fontMetrics().height() + grid_->verticalSpacing()));
    setFixedHeight(sizeHint().height());
    const CreatureId id = document_.selection();
    if (id == kNoCreature || !document_.hasRun()) {
        title_->setText(tr("No selection"));
        note_->setText(
            tr("Click an animal in the view or in the list below, to see what it is doing. "
               "Double-click to follow it."));
        values_->hide();
        note_->show();
        return;
    }
    const Snapshot& snapshot = *document_.snapshot();
    if (fateJumps_ != document_.state()->jumps) fate_.reset();
    if (snapshot.focus && snapshot.focus->id == id) {
        showLiving(snapshot, *snapshot.focus);
    } else if (fate_ || !snapshot.find(id)) {
        showAbsent();
    }  // Otherwise it lives, and the worker has yet to describe it.
}

void CreatureCard::showLiving(const Snapshot& snapshot, const FocusSnapshot& focus) {
    const Scenario& scenario = *snapshot.scenario;
    const auto [species, row] = focus.creature;
    const SpeciesSnapshot& creatures = snapshot.species[species];
    fate_.reset();
    title_->setText(creatureName(scenario, species, focus.id));
    state_->setText(creatures.throttle[row] > 1 ? tr("%1, dash").arg(stateText(creatures.state[row]))
                                                : stateText(creatures.state[row]));
    const double days = focus.age / 86400;
    age_->setText(days < 1     ? tr("%1 s").arg(focus.age, 0, 'f', 0)
                  : days < 366 ? tr("%1 days").arg(days, 0, 'f', 1)
                               : tr("%1 years").arg(days / 365.25, 0, 'f', 1));
    speed_->setText(tr("%1 m/s").arg(glm::length(creatures.velocity[row]), 0, 'f', 2));
    const double depth = -creatures.position.y[row];
    depth_->setText(depth < 0 ? tr("in the air") : tr("%1 m").arg(depth, 0, 'f', 1));

    QString target = tr("none");
    for (const auto& [hunter, prey, start] : snapshot.hunts) {
        if (hunter.species != species || hunter.row != row) continue;
        const SpeciesSnapshot& hunted = snapshot.species[prey.species];
        const double distance = glm::distance(creatures.position[row], hunted.position[prey.row]);
        target = tr("%1, %2 m away")
                     .arg(creatureName(scenario, prey.species, hunted.id[prey.row]),
                          QString::number(distance, 'f', 1));
    }
    target_->setText(target);

    showQuantities(snapshot, focus.creature);
    note_->hide();
    values_->show();
}

void CreatureCard::showAbsent() {
    const CreatureId id = document_.selection();
    if (!fate_) fate_ = CreatureFate::of(id, document_.scenario(), document_.records(), document_.tick());
    fateJumps_ = document_.state()->jumps;
    title_->setText(fate_->species ? creatureName(document_.scenario(), *fate_->species, id)
                                   : tr("Creature %1").arg(id));
    note_->setText(fate_->text);
    // One that is not born yet may live and die between two looks.
    if (!fate_->died) fate_.reset();
    values_->hide();
    note_->show();
}

}  // namespace shoal::ui
