#pragma once

#include <QList>
#include <QTextCursor>
#include <functional>

class QTextBrowser;
class QUrl;

namespace shoal::ui {

/// A selection for each run of text whose format is wanted. They stay right while the document is edited.
QList<QTextCursor> textRuns(QTextDocument& document,
                            const std::function<bool(const QTextCharFormat&)>& wanted);

/// Shows Markdown from anywhere without loading anything for it: HTML stays text, and an image becomes its
/// description. A text with thousands of marks or lines is shown as it is written.
void showInertMarkdown(QTextBrowser& browser, const QString& markdown);

/// The first paragraph that asks something, or else the first, as one short line of plain text.
QString questionIn(const QString& markdown);

/// Hands a link that the user clicked to the desktop's browser, if it is to a web page.
void openWebLink(const QUrl& url);

}  // namespace shoal::ui
