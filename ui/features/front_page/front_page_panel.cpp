#include "ui/features/front_page/front_page_panel.h"

#include <QAbstractTextDocumentLayout>
#include <QAction>
#include <QBoxLayout>
#include <QTextBrowser>

#include "core/scenario/text.h"
#include "ui/document/document.h"
#include "ui/document/scenario_draft.h"
#include "ui/document/text.h"
#include "ui/features/front_page/front_page_dialog.h"
#include "ui/features/front_page/page_controls.h"
#include "ui/host/feature.h"
#include "ui/widgets/markdown.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {

FrontPagePanel::FrontPagePanel(Document& document, QWidget* parent)
    : QWidget(parent),
      document_(document),
      edit_(explained(makeAction(this, "editFrontPage", tr("Edit &Front Page…"), "edit"),
                      tr("Write the title and the question, and choose the charts and sliders"))),
      about_(named(new QTextBrowser, "about", tr("About this scenario"))) {
    about_->setFrameShape(QFrame::NoFrame);
    about_->setStyleSheet("QTextBrowser { background: transparent; }");
    about_->setOpenLinks(false);
    letShrink(*about_, 5);
    edit_->setIconText(tr("Edit"));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(7, 4, 8, 0);
    layout->setSpacing(4);
    layout->addWidget(about_, 1);
    layout->addWidget(new PageControls(document));
    layout->addStretch();

    connect(about_, &QTextBrowser::anchorClicked, &openWebLink);
    connect(edit_, &QAction::triggered, this, [this] {
        if (document_.hasRun()) editFrontPage(this, document_.draft(), charts_);
    });
    connect(&document.draft(), &ScenarioDraft::replaced, this, &FrontPagePanel::showPage);
    connect(&document.draft(), &ScenarioDraft::edited, this, [this](const Scenario& before) {
        const Scenario& now = document_.draft().scenario();
        if (before.front != now.front || before.name != now.name || before.description != now.description)
            showPage();
    });
}

QAction* FrontPagePanel::chartNamed(const std::string& name) const {
    const auto found = std::ranges::find_if(charts_, [&](const QAction* chart) {
        return sameWord(chart->data().toString().toStdString(), name);
    });
    return found == charts_.end() ? nullptr : *found;
}

QList<QAction*> FrontPagePanel::chosenCharts() const {
    QList<QAction*> chosen;
    for (const std::string& name : document_.draft().scenario().front.charts) {
        for (QAction* chart : charts_) {
            const bool replaces =
                !name.empty() && sameWord(chart->property("formerName").toString().toStdString(), name);
            if ((replaces || chart == chartNamed(name)) && !chosen.contains(chart)) chosen.append(chart);
        }
    }
    return chosen;
}

QStringList FrontPagePanel::chartWarnings() const {
    Names known;
    for (const QAction* chart : charts_) known.push_back(chart->data().toString().toStdString());
    QStringList warnings;
    for (const std::string& name : document_.draft().scenario().front.charts) {
        if (chartNamed(name) != nullptr) continue;
        warnings << tr("charts: there is no chart %1; %2")
                        .arg(toQt(cited(name)), toQt(suggestion(name, std::vector<std::string_view>(
                                                                          known.begin(), known.end()))));
    }
    return warnings;
}

void FrontPagePanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::FontChange || event->type() == QEvent::PaletteChange)
        QMetaObject::invokeMethod(this, &FrontPagePanel::showPage, Qt::QueuedConnection);
}

void FrontPagePanel::showPage() {
    const Scenario& scenario = document_.draft().scenario();
    setWindowTitle(scenario.name.empty() ? tr("Untitled") : toQt(scenario.name).simplified());
    showInertMarkdown(*about_, toQt(scenario.front.about));
    if (scenario.front.about.empty()) {
        QString words = toQt(scenario.description);
        if (scenario.front.controls.empty()) {
            words += tr(
                "\n\nThis scenario has no front page yet. Press Edit to write its question and add sliders.");
        }
        about_->setPlainText(words.trimmed());
    }
    // The controls stand right under the text, however tall the dock is.
    QAbstractTextDocumentLayout* text = about_->document()->documentLayout();
    const auto fitText = [this](const QSizeF& size) {
        about_->setMaximumHeight(
            std::max(about_->minimumHeight(), qRound(size.height()) + fontMetrics().height()));
    };
    connect(text, &QAbstractTextDocumentLayout::documentSizeChanged, this, fitText, Qt::QueuedConnection);
    fitText(text->documentSize());
}

Feature frontPageFeature() {
    return {[](const Host& host) {
        auto* panel = new FrontPagePanel(host.document);
        host.docks.add({panel,
                        "frontPage",
                        QObject::tr("Front Page"),
                        QObject::tr("The scenario's question and its controls"),
                        DockKind::Page,
                        {Workspace::Explore, Workspace::Build},
                        Qt::Key_Home,
                        panel->editAction()});
        host.commands.add(Menu::Edit, {panel->editAction()});
    }};
}

}  // namespace shoal::ui
