#pragma once

#include <QObject>

#include "core/history/history.h"

namespace shoal::ui {

class Document;
class SceneView;

/// Makes and visits bookmarks, which join a moment of the run to a camera of the view.
class Bookmarks : public QObject {
    Q_OBJECT

public:
    Bookmarks(Document& document, SceneView& view, QObject* parent = nullptr);

    /// This moment, camera and selection, under a name that says so.
    Bookmark here() const;
    void add(Bookmark bookmark);
    /// Pauses there.
    void visit(const Bookmark& bookmark);

private:
    Document& document_;
    SceneView& view_;
};

}  // namespace shoal::ui
