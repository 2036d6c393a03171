#include "ui/window/manual_window.h"

#include <QAction>
#include <QBoxLayout>
#include <QFileInfo>
#include <QImageReader>
#include <QLineEdit>
#include <QScreen>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>
#include <QToolButton>

#include "ui/widgets/markdown.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {

ManualWindow::ManualWindow(QWidget* parent)
    : QDialog(parent), browser_(named(new QTextBrowser, "manualPage", tr("Page of the manual"))) {
    setWindowTitle(tr("Shoal Manual"));
    resize((QSize(62, 56) * fontMetrics().height()).boundedTo(screen()->availableSize() * 0.9));
    browser_->setOpenLinks(false);
    browser_->document()->setDocumentMargin(fontMetrics().height());
    QAction* back = makeAction(this, "manualBack", tr("Back"), "undo", QKeySequence::Back);
    QAction* contents = makeAction(this, "manualContents", tr("Contents"), "gallery");
    auto* search = named(new QLineEdit, "manualSearch", tr("Find on this page"));
    search->setPlaceholderText(search->accessibleName());
    back->setEnabled(false);
    for (QAction* action : {back, contents}) action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    addAction(back);

    auto* tools = new QHBoxLayout;
    for (QAction* action : {back, contents})
        tools->addWidget(actionButton(action, Qt::ToolButtonTextBesideIcon));
    tools->addStretch();
    tools->addWidget(search);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(tools);
    layout->addWidget(browser_);

    connect(back, &QAction::triggered, browser_, &QTextBrowser::backward);
    connect(browser_, &QTextBrowser::backwardAvailable, back, &QAction::setEnabled);
    connect(contents, &QAction::triggered, this, [this] { showPage("README.md#manual"); });
    connect(browser_, &QTextBrowser::sourceChanged, this, &ManualWindow::adaptPage);
    connect(browser_, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        link.scheme() == "qrc" ? browser_->setSource(link) : openWebLink(link);
    });
    connect(search, &QLineEdit::returnPressed, this, [this, search] {
        if (browser_->find(search->text())) return;
        browser_->moveCursor(QTextCursor::Start);
        browser_->find(search->text());
    });
}

void ManualWindow::showPage(const QString& page) {
    show();
    raise();
    activateWindow();
    browser_->setSource(QUrl("qrc:/" + page));
    browser_->setFocus();
}

void ManualWindow::adaptPage(const QUrl& source) {
    QTextDocument& page = *browser_->document();
    const auto fileOf = [&](const QString& link) { return ':' + source.resolved(link).path(); };
    const int em = fontMetrics().height();

    for (QTextCursor& image : textRuns(page, &QTextCharFormat::isImageFormat)) {
        QTextImageFormat format = image.charFormat().toImageFormat();
        // A loop has a still beside it.
        QImage picture(fileOf(format.name()).replace(".webp", ".jpg"));
        const int columns = image.currentTable() != nullptr ? image.currentTable()->columns() : 1;
        const int room = qRound((browser_->width() - (3 + columns) * em) * devicePixelRatio() / columns);
        if (picture.width() > room) picture = picture.scaledToWidth(room, Qt::SmoothTransformation);
        page.addResource(QTextDocument::ImageResource, page.baseUrl().resolved(format.name()), picture);
        format.setWidth(picture.width() / devicePixelRatio());
        image.setCharFormat(format);
    }
    // Source files are not built in, so links to them become plain text.
    const auto leadsNowhere = [&](const QTextCharFormat& format) {
        const QString file = fileOf(format.anchorHref());
        return !format.anchorHref().isEmpty() && QUrl(format.anchorHref()).isRelative() &&
               !(file.endsWith(".md") && QFileInfo::exists(file));
    };
    for (QTextCursor& link : textRuns(page, leadsNowhere)) link.setCharFormat({});
    for (QTextFrame* frame : page.rootFrame()->childFrames()) {
        auto* table = qobject_cast<QTextTable*>(frame);
        if (table == nullptr) continue;
        QTextTableFormat format = table->format();
        format.setBorderCollapse(true);
        format.setBorderBrush(palette().mid());
        format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
        format.setCellPadding(em / 4.0);
        table->setFormat(format);
    }

    // Qt gives headings no anchors. These are named as the pages' links expect.
    static const QRegularExpression punctuation(R"([^\w\- ])");
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() == 0) continue;
        QTextCursor heading(block);
        QTextBlockFormat spacing;
        spacing.setTopMargin(em);
        heading.mergeBlockFormat(spacing);
        QTextCharFormat anchor;
        anchor.setAnchor(true);
        anchor.setAnchorNames({block.text().toLower().remove(punctuation).replace(' ', '-')});
        heading.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        heading.mergeCharFormat(anchor);
    }
    browser_->scrollToAnchor(source.fragment());
}

}  // namespace shoal::ui
