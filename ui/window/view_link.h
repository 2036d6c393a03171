#pragma once

#include <QObject>

#include "ui/scene/settings/view_settings.h"

class QAction;

namespace shoal::ui {

class Document;
class SceneView;

/// Keeps a view and a document in step: the snapshot, the selection, following it, and the opening.
class ViewLink : public QObject {
    Q_OBJECT

public:
    ViewLink(Document& document, SceneView& view);

    /// Checkable. With nobody alive selected it picks an animal, and says so: "Follow a dolphin".
    QAction* followAction() const { return follow_; }
    /// The same with a short, fixed text.
    QAction* shortFollowAction() const { return shortFollow_; }

    /// Makes the present view the scenario's opening.
    QAction* openHereAction() const { return openHere_; }

    void follow(bool following);
    /// The view's settings, less what the scenario's opening has changed and the user has not.
    ViewSettings ownSettings() const;

private:
    void showOpening(const OpeningView& opening, bool restarted);
    void selectFor(const OpeningView& opening);
    void openHere();
    void showFollowing();

    Document& document_;
    SceneView& view_;
    QAction* follow_;
    QAction* shortFollow_;
    QAction* openHere_;
    ViewSettings beforeOpening_;
    ViewSettings afterOpening_;
};

}  // namespace shoal::ui
