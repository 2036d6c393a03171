#include "ui/window/welcome_dialog.h"

#include <QGridLayout>
#include <QLabel>
#include <QPainter>
#include <QPainterPath>
#include <QPushButton>
#include <QScreen>
#include <QScrollArea>

#include "ui/document/text.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {
namespace {

constexpr int kWelcomeColumns = 5;

class ScenarioCard : public QPushButton {
public:
    explicit ScenarioCard(const BuiltInScenario& builtIn) {
        const QString name = toQt(builtIn.name);
        const Scenario scenario = parseScenario(builtIn.text).scenario;
        const QString description = toQt(scenario.description).simplified();
        setObjectName(name);
        setAccessibleName(scenario.name.empty() ? name : toQt(scenario.name));
        setAccessibleDescription(description);
        setToolTip(plainToolTip(description));
        setCursor(Qt::PointingHandCursor);
        setAttribute(Qt::WA_Hover);
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
        // A lesson is a variation of the reef.
        if (!picture_.load(":/resources/gallery/" + name + ".jpg"))
            picture_.load(":/resources/gallery/reef.jpg");
    }

    QSize sizeHint() const override { return QSize(17, 15) * fontMetrics().height(); }
    QSize minimumSizeHint() const override { return QSize(13, 15) * fontMetrics().height(); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const int line = fontMetrics().lineSpacing();
        const QRectF frame = QRectF(rect()).adjusted(1, 1, -1, -1);
        const QRectF photo = frame.adjusted(0, 0, 0, -7.5 * line);
        QPainterPath outline;
        outline.addRoundedRect(frame, 8, 8);
        QPainter painter(this);
        painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        painter.fillPath(outline, palette().base());
        painter.setClipPath(outline);
        painter.fillRect(photo, QColor(0x0f6a8c));
        if (!picture_.isNull()) {
            const QSize pixels = (photo.size() * devicePixelRatio()).toSize();
            const QImage fitted =
                picture_.scaled(pixels, Qt::KeepAspectRatioByExpanding, Qt::SmoothTransformation);
            QRect middle({}, pixels);
            middle.moveCenter(fitted.rect().center());
            painter.drawImage(photo, fitted, middle);
        }
        painter.setClipping(false);
        const bool lit = hasFocus() || underMouse();
        painter.strokePath(outline, QPen(lit ? palette().highlight() : palette().mid(), lit ? 2 : 1));

        const QRectF words = frame.adjusted(10, photo.height() + 8, -10, -4);
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(words.adjusted(0, line + 4, 0, 0), Qt::TextWordWrap, accessibleDescription());
        QFont bold = font();
        bold.setBold(true);
        painter.setFont(bold);
        painter.setPen(palette().color(QPalette::Text));
        painter.drawText(
            words, painter.fontMetrics().elidedText(accessibleName(), Qt::ElideRight, qRound(words.width())));
    }

private:
    QImage picture_;
};

}  // namespace

std::vector<ScenarioGroup> scenarioGroups() {
    constexpr std::array<std::string_view, 5> kSeas{"lagoon", "sardine-run", "bay", "reef", "narwhals"};
    std::vector<ScenarioGroup> groups{{WelcomeDialog::tr("Seas to watch")},
                                      {WelcomeDialog::tr("Lessons")},
                                      {WelcomeDialog::tr("Models from research")}};
    const auto rank = [&](const BuiltInScenario& each) { return std::ranges::find(kSeas, each.name); };
    for (const BuiltInScenario& each : builtInScenarios())
        groups.at(each.lesson ? 1 : rank(each) != kSeas.end() ? 0 : 2).scenarios.push_back(each);
    std::ranges::sort(groups.front().scenarios, {}, rank);
    return groups;
}

WelcomeDialog::WelcomeDialog(QWidget* parent) : QDialog(parent) {
    setWindowTitle(tr("Welcome to Shoal"));
    const auto chooseOn = [this](QPushButton* button, const QString& name, bool follow) {
        connect(button, &QPushButton::clicked, this, [this, name, follow] {
            accept();
            Q_EMIT chosen(name, follow);
        });
    };

    auto* logo = new QLabel;
    logo->setPixmap(applicationIcon().pixmap({52, 52}, devicePixelRatio()));
    auto* follow = new QPushButton(tr("&Follow a Dolphin"));
    follow->setObjectName("welcomeFollow");
    follow->setProperty("role", "primary");
    follow->setMinimumHeight(5 * fontMetrics().height() / 2);
    chooseOn(follow, "lagoon", true);
    auto* close = new QPushButton(tr("Just &Look Around"));
    close->setMinimumHeight(follow->minimumHeight());
    connect(close, &QPushButton::clicked, this, &QDialog::reject);

    auto* cards = new QWidget;
    auto* grid = new QGridLayout(cards);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setSpacing(8);
    for (const auto& [title, scenarios] : scenarioGroups()) {
        const int row = grid->rowCount();
        grid->addWidget(plainLabel(title, "title"), row, 0, 1, kWelcomeColumns);
        for (int place = 0; place < std::ssize(scenarios); ++place) {
            auto* card = new ScenarioCard(scenarios[place]);
            chooseOn(card, toQt(scenarios[place].name), false);
            grid->addWidget(card, row + 1 + place / kWelcomeColumns, place % kWelcomeColumns);
        }
    }
    auto* scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setWidgetResizable(true);
    scroller->setWidget(cards);

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(18, 16, 18, 18);
    layout->setHorizontalSpacing(12);
    layout->setVerticalSpacing(2);
    layout->addWidget(logo, 0, 0, 2, 1);
    layout->addWidget(plainLabel(tr("Welcome to Shoal"), "title"), 0, 1);
    layout->addWidget(
        wrappedLabel(tr("Start by following a dolphin: it dives, hunts, and must give up the chase "
                        "when its air runs low. Or pick another sea below."),
                     "hint"),
        1, 1);
    layout->addWidget(follow, 0, 2, 2, 1);
    layout->addWidget(close, 0, 3, 2, 1);
    layout->setRowMinimumHeight(2, 12);
    layout->addWidget(scroller, 3, 0, 1, 4);
    layout->setColumnStretch(1, 1);
    layout->setRowStretch(3, 1);
    follow->setDefault(true);
    follow->setFocus();
    resize((cards->sizeHint() + QSize(40, 110)).boundedTo(screen()->availableSize() * 0.92));
}

}  // namespace shoal::ui
