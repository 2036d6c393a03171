#include "ui/host/bookmarks.h"

#include <QJsonDocument>

#include "ui/document/creature_report.h"
#include "ui/document/document.h"
#include "ui/document/text.h"
#include "ui/scene/scene_view.h"

namespace shoal::ui {

Bookmarks::Bookmarks(Document& document, SceneView& view, QObject* parent)
    : QObject(parent), document_(document), view_(view) {}

Bookmark Bookmarks::here() const {
    const Snapshot& snapshot = *document_.snapshot();
    QString name = tr("At %1").arg(clockText(snapshot.time()));
    if (snapshot.focus) {
        const auto [species, row] = snapshot.focus->creature;
        name = creatureName(*snapshot.scenario, species, snapshot.focus->id) + ", " +
               stateText(snapshot.species[species].state[row]);
    }
    return {.name = name.toStdString(),
            .branch = document_.branch(),
            .tick = snapshot.tick,
            .camera =
                QJsonDocument::fromVariant(view_.cameraState()).toJson(QJsonDocument::Compact).toStdString(),
            .selection = document_.selection()};
}

void Bookmarks::add(Bookmark bookmark) {
    std::vector<Bookmark> all = document_.bookmarks();
    all.push_back(std::move(bookmark));
    document_.setBookmarks(std::move(all));
}

void Bookmarks::visit(const Bookmark& bookmark) {
    document_.pause();
    document_.seek(bookmark.tick, bookmark.branch);
    document_.select(bookmark.selection);
    view_.setCameraState(
        QJsonDocument::fromJson(QByteArray::fromStdString(bookmark.camera)).toVariant().toMap());
}

}  // namespace shoal::ui
