#include "ui/widgets/markdown.h"

#include <QDesktopServices>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextBrowser>

namespace shoal::ui {
namespace {

/// Qt's time grows with the square of a table's cells, of a list's items and of a paragraph's parts.
bool isQuickToFormat(const QString& markdown) {
    constexpr qsizetype kMostParts = 2000;
    constexpr qsizetype kLongestLine = 5000;
    qsizetype parts = markdown.count("://") + markdown.count("www.");
    for (const QChar mark : QString("*_~`[<@")) parts += markdown.count(mark);
    qsizetype columns = 0;  // a table fills its short rows up
    for (const QString& line : markdown.split(QRegularExpression(R"(\r\n?|\n)"))) {
        columns = line.isEmpty() ? 0 : std::max(columns, line.count('|'));
        parts += 1 + columns;
        if (line.size() > kLongestLine) return false;
    }
    return parts <= kMostParts;
}

}  // namespace

QList<QTextCursor> textRuns(QTextDocument& document,
                            const std::function<bool(const QTextCharFormat&)>& wanted) {
    QList<QTextCursor> runs;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        for (auto part = block.begin(); !part.atEnd(); ++part) {
            const QTextFragment fragment = part.fragment();
            if (!wanted(fragment.charFormat())) continue;
            QTextCursor& run = runs.emplace_back(&document);
            run.setPosition(fragment.position());
            run.setPosition(fragment.position() + fragment.length(), QTextCursor::KeepAnchor);
        }
    }
    return runs;
}

void showInertMarkdown(QTextBrowser& browser, const QString& markdown) {
    // Qt reads an image's file while it lays a document out, so the browser gets this one when it has none.
    auto* document = new QTextDocument(&browser);
    document->setUndoRedoEnabled(false);
    document->setDefaultFont(browser.font());
    document->setDocumentMargin(1);
    document->setIndentWidth(1.3 * browser.fontMetrics().height());
    if (isQuickToFormat(markdown)) {
        document->setMarkdown(markdown,
                              QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectGitHub) |
                                  QTextDocument::MarkdownNoHTML);
    } else {
        document->setPlainText(
            QString(markdown).replace(QRegularExpression("(?m)(?:^|\\G)(.{1000})"), "\\1\n"));
    }
    for (QTextCursor& image : textRuns(*document, &QTextCharFormat::isImageFormat))
        image.insertText(image.charFormat().stringProperty(QTextFormat::ImageAltText), {});
    QTextDocument* old = browser.document();
    if (old->parent() == &browser) old->deleteLater();
    browser.setDocument(document);
}

QString questionIn(const QString& markdown) {
    constexpr qsizetype kLongestQuestion = 200;
    QTextDocument document;
    document.setMarkdown(markdown.left(2000), QTextDocument::MarkdownNoHTML);
    const QStringList paragraphs =
        document.toPlainText().remove(QChar::ObjectReplacementCharacter).split('\n');
    const QString question = paragraphs.filter("?").value(0, paragraphs.front()).simplified();
    return question.size() > kLongestQuestion ? question.left(kLongestQuestion) + u'…' : question;
}

void openWebLink(const QUrl& url) {
    if (url.scheme() == "https" || url.scheme() == "http") QDesktopServices::openUrl(url);
}

}  // namespace shoal::ui
