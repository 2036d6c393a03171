// Usage: shoal-pictures FOLDER. Takes the pictures of the window for the README and the tour.

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QDir>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QSettings>
#include <QTemporaryDir>
#include <QTimer>
#include <cstdio>

#include "ui/document/document.h"
#include "ui/document/parameter_picker.h"
#include "ui/host/bookmarks.h"
#include "ui/scene/scene_view.h"
#include "ui/widgets/theme.h"
#include "ui/window/launch.h"
#include "ui/window/main_window.h"

namespace shoal::ui {
namespace {

class Photographer {
public:
    explicit Photographer(const QString& folder) : folder_(folder) {
        window_.setGeometry(0, 0, 1366, 768);
        document_.open(loadScenario("reef"));
        document_.runTo(scenarioTicks(300));
        document_.settle();
        window_.show();
        hunt_ = bestHunt();
    }

    void hunt() {
        applyTheme(Theme::Dark);
        document_.select(hunt_.hunter);
        document_.seek(hunt_.tick - scenarioTicks(0.7));
        settle();
        document_.setFollowing(true);
        save(window_, "window.jpg");
    }

    void presentation() {
        Bookmarks bookmarks(document_, window_.view());
        Bookmark bookmark = bookmarks.here();
        bookmark.name = "A moment before the catch";
        bookmarks.add(bookmark);
        settle();
        trigger("present");
        settle();  // the cards over the view take several layouts
        save(window_, "tour-presentation.jpg");
        trigger("present");
    }

    void whatIf() {
        applyTheme(Theme::Light);
        document_.select(kNoCreature);
        document_.seek(scenarioTicks(60));
        settle();
        document_.intervene({.action = Action::Remove, .species = "fish", .fraction = 0.5});
        document_.runTo(scenarioTicks(300));
        settle();
        document_.seek(scenarioTicks(150));
        trigger("analyze");
        trigger("populations");
        save(window_, "tour-branch.jpg");
    }

    void lesson() {
        trigger("build");
        answer("addSpecies", [](QDialog& dialog) {
            auto* templates = dialog.findChild<QComboBox*>();
            templates->setCurrentIndex(templates->findText("Shark", Qt::MatchStartsWith));
            dialog.findChild<QListWidget*>("speciesPrey")->item(1)->setCheckState(Qt::Checked);
        });
        answer("editFrontPage", [](QDialog& dialog) {
            dialog.findChild<QLineEdit*>("pageTitle")->setText("Sharks");
            dialog.findChild<QPlainTextEdit*>()->setPlainText(
                "**How many sharks can the reef bear?** Predict, then run to 10:00.");
            for (const char* key : {"species.shark.count", "species.shark.swim.speed"})
                dialog.findChild<ParameterPicker*>()->setKey(key);
        });
        document_.restart();
        document_.runTo(scenarioTicks(20));
        settle();
        trigger("follow");
        save(window_, "tour-build.jpg");
    }

    void welcome() {
        window_.showWelcome();
        save(*QApplication::activeModalWidget(), "tour-welcome.jpg");
    }

private:
    static Tick scenarioTicks(double seconds) { return loadScenario("reef").scenario.nearestTick(seconds); }

    /// The catch from the largest school, late enough for the charts to have a story.
    HuntRecord bestHunt() const {
        HuntRecord best;
        document_.records().hunts.forEach(
            [&](const HuntRecord& hunt) {
                if (hunt.outcome == HuntOutcome::Caught && hunt.preySchoolSize > best.preySchoolSize)
                    best = hunt;
            },
            scenarioTicks(150));
        if (best.hunter == kNoCreature) throw std::runtime_error("no dolphin caught a fish");
        return best;
    }

    void trigger(const char* action) { window_.findChild<QAction*>(action)->trigger(); }

    /// Fills in the form that an action opens, and presses OK.
    void answer(const char* action, const std::function<void(QDialog&)>& fill) {
        QTimer::singleShot(0, &window_, [fill] {
            auto& dialog = *qobject_cast<QDialog*>(QApplication::activeModalWidget());
            fill(dialog);
            dialog.accept();
        });
        trigger(action);
    }

    void settle() {
        document_.settle();
        QEventLoop loop;
        QTimer::singleShot(500, &loop, &QEventLoop::quit);
        loop.exec();
    }

    void save(QWidget& widget, const QString& name) {
        settle();
        window_.view().finishFrame();
        if (!widget.grab().save(folder_.filePath(name), nullptr, 88))
            throw std::runtime_error("cannot write " + name.toStdString());
    }

    QDir folder_;
    Document document_;
    MainWindow window_{document_};
    HuntRecord hunt_;
};

}  // namespace
}  // namespace shoal::ui

int main(int argc, char** argv) try {
    const QApplication application(argc, argv);
    if (QApplication::arguments().size() != 2) throw std::runtime_error("usage: shoal-pictures FOLDER");
    shoal::ui::prepareApplication();
    const QTemporaryDir freshSettings;
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, freshSettings.path());
    shoal::ui::applyTheme(shoal::ui::Theme::Dark);

    shoal::ui::Photographer photographer(QApplication::arguments().back());
    photographer.hunt();
    photographer.presentation();
    photographer.whatIf();
    photographer.lesson();
    photographer.welcome();
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "shoal-pictures: %s\n", error.what());
    return 1;
}
