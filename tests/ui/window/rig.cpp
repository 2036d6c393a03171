#include "tests/ui/window/rig.h"

#include <QAction>
#include <QApplication>
#include <QDockWidget>
#include <QFile>
#include <QJsonDocument>
#include <QJsonValue>
#include <QLabel>
#include <QLineEdit>
#include <QProcess>
#include <QProgressDialog>
#include <QPushButton>
#include <QQuickWindow>
#include <QSettings>
#include <QTabBar>
#include <QToolButton>
#include <QWindow>

#include "ui/widgets/theme.h"
#include "ui/window/launch.h"

namespace shoal::test {

const char* const kPond = R"(# A pond for Tuesday's class
format = 1
name = "Pond"

[world]
size = [30, 10, 30]

[kelp]
count = 6

[plankton]

[species.fish]
count = 20
spawn = { center = [8, -5, 8], radius = 3 }
dash = { chance = 0.15 }
flock = { radius = 2.0 }

[species.dolphin]
model = "dolphin"
body = { length = 2.4, radius = 0.3, mass = 200 }
swim = { speed = 2.4, thrust = 10, drag = 2.0, burn = 1.0 }
dash = { chance = 1.0 }
hunt = { prey = ["fish"], strike_success = 1.0, confusion = 1e9, rest_after_meal = 5 }

[species.dolphin.oxygen]
refill = 0.25
drain = 0.0167   # a minute of air

[[place]]
species = "dolphin"
position = [-10, -5, -8]
velocity = [1, 0, 0]

[[place]]
species = "fish"
position = [-5, -5, -8]
)";

void spareOpenGl() {
    if (QCoreApplication::arguments().size() > 1) QQuickWindow::setSceneGraphBackend("software");
}

Home::Home() {
    QTest::failOnWarning(QRegularExpression(".*"));
    ui::prepareApplication();
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, path("config"));
    qputenv("XDG_RUNTIME_DIR", folder_.path().toUtf8());
    ui::applyTheme(ui::Theme::Light);
    ui::applyTextSize(100);
}

QString Home::write(const QString& name, const QByteArray& bytes) const {
    QFile file(path(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        qFatal("Cannot write a test file.");
    return file.fileName();
}

QByteArray Home::read(const QString& name) const {
    QFile file(path(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QString Home::hashIn(const QString& folder) const {
    return QJsonDocument::fromJson(read(folder + "/run.json"))["state_hash"].toString("none in " + folder);
}

QProcessEnvironment Home::environment() const {
    QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
    variables.insert("XDG_CONFIG_HOME", path("config"));
    variables.insert("XDG_DATA_HOME", path("data"));
    for (const char* name : {"DESKTOP_STARTUP_ID", "XDG_ACTIVATION_TOKEN"}) variables.remove(name);
    return variables;
}

Home::Outcome Home::run(const QString& program, const QStringList& arguments,
                        const QMap<QString, QString>& changes) const {
    QProcessEnvironment variables = environment();
    for (const QString& name : changes.keys()) {
        changes[name].isEmpty() ? variables.remove(name) : variables.insert(name, changes[name]);
    }
    QProcess process;
    process.setProcessEnvironment(variables);
    process.setWorkingDirectory(folder_.path());
    process.start(QCoreApplication::applicationDirPath() + '/' + program, arguments);
    const bool exited = process.waitForFinished(300'000) && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput(),
            process.readAllStandardError()};
}

QString Home::cliHash(const QString& scenario, double seconds) const {
    const Outcome outcome = run("shoal-cli", {"run", scenario, "--duration",
                                              QString::number(seconds, 'g', 17), "--out", "cli", "--force"});
    return outcome.status == 0 ? hashIn("cli") : outcome.errors;
}

Rig::Rig(QSize size) {
    view.setSettings({.automaticQuality = false, .quality = ui::Quality::Low});
    if (size.isValid()) window.setGeometry({{}, size});
    // Queued, so that the timer goes on firing while an answer opens a dialog of its own.
    QObject::connect(
        &dialogWatch_, &QTimer::timeout, &window, [this] { answerDialog(); }, Qt::QueuedConnection);
    dialogWatch_.start(20);
}

Rig::~Rig() {
    QObject::disconnect(&dialogWatch_, nullptr, nullptr, nullptr);
    if (!answers_.empty()) QTest::qFail("A dialog that was expected never opened.", __FILE__, __LINE__);
}

void Rig::answerDialog() {
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    if (dialog == nullptr || qobject_cast<QProgressDialog*>(dialog) != nullptr ||
        dialog->property("answered").toBool() || !dialog->windowHandle()->isExposed())
        return;
    dialog->setProperty("answered", true);
    if (const auto* box = qobject_cast<QMessageBox*>(dialog)) message_ = box->text();
    if (answers_.empty()) {
        QTest::qFail(qPrintable("Unexpected dialog: " + dialog->windowTitle() + ' ' + message_), __FILE__,
                     __LINE__);
        dialog->reject();
        return;
    }
    const auto answer = std::move(answers_.front());
    answers_.pop_front();
    answer(dialog);
}

void Rig::willAnswer(std::function<void(QWidget*)> answer) {
    answers_.push_back(std::move(answer));
}

void Rig::willType(const QString& text) {
    willAnswer([text](QWidget* dialog) {
        auto* field = dialog->findChild<QLineEdit*>("fileNameEdit");
        if (field == nullptr) field = dialog->findChild<QLineEdit*>();
        // Typed letter by letter, a path would open the completer's popup, which takes the Enter key.
        field->setText(text);
        QTest::keyClick(field, Qt::Key_Return);
    });
}

void Rig::willPress(const QString& buttonText) {
    willAnswer([buttonText](QWidget* dialog) {
        for (QPushButton* button : dialog->findChildren<QPushButton*>()) {
            if (button->text().remove('&') == buttonText) return button->click();
        }
        QTest::qFail(qPrintable("The dialog has no button " + buttonText), __FILE__, __LINE__);
        dialog->close();
    });
}

void Rig::show() {
    window.show();
    activate();
}

void Rig::activate() {
    QCoreApplication::processEvents();
    if (QApplication::activeWindow() == &window) return;
    window.activateWindow();  // there is no window manager to do it after a dialog
    QVERIFY(QTest::qWaitFor([this] { return QApplication::activeWindow() == &window; }, 30'000));
}

void Rig::open(const char* text) {
    document.open(parseScenario(text));
    document.settle();
    show();
    settle();
}

void Rig::settle() {
    for (int turn = 0; turn < 2; ++turn) {
        document.settle();
        QCoreApplication::processEvents();
    }
}

void Rig::runTo(double seconds) {
    document.runTo(document.scenario().nearestTick(seconds));
    settle();
}

QString Rig::hash() {
    const History history = document.capture().get();
    return ui::toQt(history.ends.at(history.branch).stateHash);
}

void Rig::click(QWidget* widget, std::optional<QPoint> position) {
    activate();
    QVERIFY2(widget->isVisible() && widget->isEnabled(),
             qPrintable(widget->objectName() + " cannot be clicked"));
    QTest::mouseClick(window.windowHandle(), Qt::LeftButton, {},
                      widget->mapTo(&window, position.value_or(widget->rect().center())));
    settle();
}

void Rig::clickRow(QAbstractItemView* list, const QModelIndex& index, std::optional<int> fromLeft) {
    QVERIFY(index.isValid());
    list->scrollTo(index);
    const QRect cell = list->visualRect(index);
    click(list->viewport(), QPoint(cell.left() + fromLeft.value_or(cell.width() / 2), cell.center().y()));
}

void Rig::clickAction(const char* name) {
    for (QToolButton* button : window.findChildren<QToolButton*>()) {
        const QAction* action = button->defaultAction();
        if (action != nullptr && action->objectName() == name && button->isVisible()) return click(button);
    }
    QFAIL(qPrintable(QString("No button shows the action ") + name));
}

void Rig::clickTab(const QString& title) {
    const QList<QDockWidget*> docks = window.findChildren<QDockWidget*>();
    const QDockWidget* dock = *std::ranges::find(docks, title, &QWidget::windowTitle);
    for (const char* workspace : {"explore", "build", "analyze"}) {
        if (dock->isHidden()) clickAction(workspace);
    }
    if (dock->widget()->isVisible()) return;
    for (QTabBar* bar : window.findChildren<QTabBar*>()) {
        for (int tab = 0; tab < bar->count() && !bar->visibleRegion().isEmpty(); ++tab) {
            if (bar->tabText(tab) == title) return click(bar, bar->tabRect(tab).center());
        }
    }
    QFAIL(qPrintable("No tab is called " + title));
}

QStringList Rig::tabs() const {
    QStringList titles;
    for (const QTabBar* bar : window.findChildren<QTabBar*>()) {
        for (int tab = 0; tab < bar->count() && !bar->visibleRegion().isEmpty(); ++tab)
            titles << bar->tabText(tab);
    }
    return titles;
}

void Rig::press(const QKeySequence& keys) {
    activate();
    QTest::keyClick(window.windowHandle(), keys[0].key(), keys[0].keyboardModifiers());
    settle();
}

void Rig::type(const QString& text) {
    activate();
    for (const QChar letter : text) QTest::keyClick(window.windowHandle(), letter.toLatin1());
}

void Rig::edit(const QString& key, const QString& value) {
    clickTab("Scenario");
    click(find<QLineEdit>("parameterSearch"));
    press(Qt::CTRL | Qt::Key_A);
    type(key);
    press(Qt::Key_Return);
    type(value);
    press(Qt::Key_Return);
}

QString Rig::label(const char* name) const {
    const auto* found = find<QLabel>(name);
    return found->isVisible() ? found->text() : "(hidden)";
}

}  // namespace shoal::test
