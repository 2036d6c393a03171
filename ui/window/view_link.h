#pragma once

#include <QObject>

class QAction;

namespace shoal::ui {

class Document;
class SceneView;

/// Keeps a view and a document in step: the snapshot, the selection, and following it.
class ViewLink : public QObject {
    Q_OBJECT

public:
    ViewLink(Document& document, SceneView& view);

    /// Checkable. With nobody alive selected it picks an animal, and says so: "Follow a dolphin".
    QAction* followAction() const { return follow_; }
    /// The same with a short, fixed text.
    QAction* shortFollowAction() const { return shortFollow_; }

    void follow(bool following);

private:
    void showFollowing();

    Document& document_;
    SceneView& view_;
    QAction* follow_;
    QAction* shortFollow_;
};

}  // namespace shoal::ui
