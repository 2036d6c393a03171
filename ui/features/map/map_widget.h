#pragma once

#include <QTimer>
#include <QWidget>

#include "ui/features/map/death_grid.h"
#include "ui/features/map/map_painter.h"

namespace shoal::ui {

class Document;
class SceneView;

/// The whole world from above. A click takes the view's camera there, and a double click follows an animal.
/// The arrow keys move a cross, and Enter goes to it.
class MapWidget : public QWidget {
    Q_OBJECT

public:
    MapWidget(Document& document, SceneView& view, QWidget* parent = nullptr);

    /// Without a choice, no deaths are shown.
    void showDeaths(std::optional<DeathChoice> choice);
    /// Needs a run.
    MapLayout mapLayout() const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    std::optional<CreatureRef> animalNear(QPointF pixel) const;
    void goTo(QPointF pixel);

    Document& document_;
    SceneView& view_;
    std::optional<DeathChoice> choice_;
    std::optional<DeathGrid> deaths_;
    std::optional<Vec3> cross_;
    std::shared_ptr<const Seabed> seabed_;
    QImage terrain_;  ///< of seabed_
    QTimer pace_;
};

}  // namespace shoal::ui
