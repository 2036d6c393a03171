#include "ui/window/playback_controls.h"

#include <QComboBox>
#include <QInputDialog>
#include <QLabel>
#include <QLineEdit>
#include <QRandomGenerator>
#include <QSettings>

#include "core/scenario/validation/validation.h"
#include "ui/document/document.h"
#include "ui/document/scenario_draft.h"
#include "ui/document/text.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/widgets.h"
#include "ui/window/tool_bar.h"

namespace shoal::ui {
namespace {

constexpr std::array kPlaybackSpeeds{kSlowestSpeed, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0, kUnlimitedSpeed};
constexpr int kLeastHistoryMegabytes = 16;

int historyMegabytes() {
    const int standard = kDefaultHistoryBytes >> 20;
    return std::max(kLeastHistoryMegabytes, QSettings().value("run/historyMegabytes", standard).toInt());
}

class SeedField : public QLineEdit {
public:
    explicit SeedField(QWidget* parent) : QLineEdit(parent) {
        setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    }

    QSize sizeHint() const override {
        return {fontMetrics().horizontalAdvance("000000000"), QLineEdit::sizeHint().height()};
    }
};

}  // namespace

PlaybackControls::PlaybackControls(Document& document, QWidget* window)
    : QObject(window),
      document_(document),
      window_(window),
      play_(makeAction(this, "play", tr("Play or Pause"), "play", Qt::Key_Space)),
      step_(
          explained(makeAction(this, "step", tr("&Step"), "step", Qt::Key_Period), tr("Go on by one step"))),
      restart_(explained(makeAction(this, "restart", tr("&Restart"), "restart", Qt::CTRL | Qt::Key_R),
                         tr("Start the scenario afresh, with your edits"))),
      newSeed_(explained(makeAction(this, "newSeed", tr("Restart with a &New Seed"), "dice",
                                    Qt::CTRL | Qt::SHIFT | Qt::Key_R),
                         tr("Restart with other random numbers"))),
      runTo_(explained(makeAction(this, "runTo", tr("Run &to Time…"), "clock", Qt::CTRL | Qt::Key_T),
                       tr("Jump to any time, past or future"))),
      speed_(named(new QComboBox(window), "speed", tr("Playback speed"))),
      seed_(named(new SeedField(window), "seed", tr("Seed"))) {
    connect(play_, &QAction::triggered, this,
            [this] { document_.isPlaying() ? document_.pause() : document_.play(); });
    connect(step_, &QAction::triggered, &document, &Document::step);
    connect(restart_, &QAction::triggered, this, [this] { Q_EMIT restartRequested(-1); });
    connect(runTo_, &QAction::triggered, this, &PlaybackControls::askToRunTo);
    connect(&document, &Document::playbackChanged, this, &PlaybackControls::refresh);
    document.setHistoryBytes(static_cast<std::size_t>(historyMegabytes()) << 20);
    buildSpeeds();
    buildSeed();
    refresh();
}

void PlaybackControls::buildSpeeds() {
    for (const double speed : kPlaybackSpeeds) {
        speed_->addItem(speed == kUnlimitedSpeed ? tr("Fastest") : tr("%1×").arg(speed));
    }
    speed_->setToolTip(tr("Playback speed ([ and ])"));
    speed_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    speed_->setFocusPolicy(Qt::TabFocus);
    connect(speed_, &QComboBox::activated, this, &PlaybackControls::chooseSpeed);
}

void PlaybackControls::chooseSpeed(int index) {
    document_.setSpeed(kPlaybackSpeeds.at(std::clamp(index, 0, speed_->count() - 1)));
}

void PlaybackControls::buildSeed() {
    seed_->setToolTip(tr("The same seed always gives the same run. Enter restarts with this one."));
    connect(seed_, &QLineEdit::returnPressed, this, [this] {
        bool ok = false;
        const qint64 seed = seed_->text().toLongLong(&ok);
        if (ok && seed >= 0) {
            Q_EMIT restartRequested(seed);
        } else {
            showFailure(window_, tr("That is not a seed."),
                        tr("Type a whole number from 0 to %1.").arg(std::numeric_limits<qint64>::max()));
        }
        showSeed();
    });
    connect(newSeed_, &QAction::triggered, this,
            [this] { Q_EMIT restartRequested(QRandomGenerator::global()->bounded(1, 1'000'000)); });
    connect(&document_.draft(), &ScenarioDraft::changed, this, &PlaybackControls::showSeed);
}

QList<QList<QAction*>> PlaybackControls::makeCommands() {
    const auto stepBack = [this] {
        document_.pause();
        if (document_.hasRun()) document_.seek(std::max<Tick>(0, document_.tick() - 1));
    };
    const auto shift = [this](int by) { return [this, by] { chooseSpeed(speed_->currentIndex() + by); }; };
    const auto seek = [this](Tick tick) { return [this, tick] { document_.seek(tick); }; };
    return {
        {play_, step_, makeCommand(this, "stepBack", tr("Step &Back"), {}, stepBack, Qt::Key_Comma),
         makeCommand(this, "slower", tr("Slo&wer"), {}, shift(-1), Qt::Key_BracketLeft),
         makeCommand(this, "faster", tr("&Faster"), {}, shift(1), Qt::Key_BracketRight)},
        {runTo_, makeCommand(this, "toStart", tr("Go to the St&art"), {}, seek(0), Qt::CTRL | Qt::Key_Home),
         makeCommand(this, "toEnd", tr("Go to the &Latest Moment"), {}, seek(kLastTick),
                     Qt::CTRL | Qt::Key_End)},
        {restart_, newSeed_,
         makeCommand(this, "historyMemory", tr("&History Memory…"), {}, [this] { askForHistoryMemory(); })}};
}

void PlaybackControls::addTo(ToolBar& toolBar) const {
    toolBar.addButton(restart_);
    toolBar.addButton(play_);
    toolBar.markExtra({toolBar.addButton(step_)});
    toolBar.addWidget(speed_);
    toolBar.addLabeled(runTo_, tr("Run to…"));
    QLabel* label = plainLabel(tr("Seed"), "hint");
    label->setContentsMargins(0, 0, 4, 0);
    toolBar.markExtra({toolBar.addSeparator(), toolBar.addWidget(label), toolBar.addWidget(seed_),
                       toolBar.addButton(newSeed_)});
}

void PlaybackControls::askToRunTo() {
    if (!document_.hasRun()) return;
    QString text = QString::number(std::floor(document_.snapshot()->time()) + 60, 'f', 0);
    for (QString prompt = tr("Simulated time, in seconds or as minutes:seconds");;) {
        bool accepted = false;
        text = QInputDialog::getText(window_, tr("Run to Time"), prompt, QLineEdit::Normal, text, &accepted);
        if (!accepted) return;
        if (const auto seconds = parseClock(text); seconds && *seconds >= 0 && *seconds <= kMaxSeconds) {
            document_.runTo(document_.scenario().nearestTick(*seconds));
            return;
        }
        prompt = tr("That is not a time. Type one such as 90, 12.5 or 1:30");
    }
}

void PlaybackControls::askForHistoryMemory() {
    bool accepted = false;
    const int megabytes = QInputDialog::getInt(
        window_, tr("History Memory"), tr("Megabytes for rewinding. With less, going far back takes longer."),
        historyMegabytes(), kLeastHistoryMegabytes, 1 << 20, 64, &accepted);
    if (!accepted) return;
    QSettings().setValue("run/historyMegabytes", megabytes);
    document_.setHistoryBytes(static_cast<std::size_t>(megabytes) << 20);
}

void PlaybackControls::refresh() {
    const bool playing = document_.isPlaying();
    if (const QString text = playing ? tr("&Pause") : tr("&Play"); play_->text() != text) {
        play_->setText(text);
        play_->setIcon(icon(playing ? "pause" : "play"));
    }
    const auto speed = std::ranges::lower_bound(kPlaybackSpeeds, document_.speedInUse());
    speed_->setCurrentIndex(static_cast<int>(speed - kPlaybackSpeeds.begin()));
}

void PlaybackControls::showSeed() {
    seed_->setText(QString::number(document_.draft().scenario().seed));
}

}  // namespace shoal::ui
