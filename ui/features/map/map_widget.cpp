#include "ui/features/map/map_widget.h"

#include <QKeyEvent>
#include <QPainter>

#include "ui/document/document.h"
#include "ui/scene/camera/framing.h"
#include "ui/scene/frame/scene_math.h"
#include "ui/scene/scene_view.h"

namespace shoal::ui {
namespace {

constexpr int kMapMilliseconds = 50;
constexpr double kCrossStepsAcross = 24;

}  // namespace

MapWidget::MapWidget(Document& document, SceneView& view, QWidget* parent)
    : QWidget(parent), document_(document), view_(view) {
    setObjectName("mapPicture");
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAccessibleName(tr("Map"));
    setAccessibleDescription(
        tr("The world from above. The arrow keys move a cross, and Enter takes the camera there."));
    setToolTip(tr("Click to go there. Double-click an animal to follow it."));
    pace_.setSingleShot(true);
    pace_.setInterval(kMapMilliseconds);
    connect(&pace_, &QTimer::timeout, this, qOverload<>(&QWidget::update));
    const auto redraw = [this] {
        if (isVisible() && !pace_.isActive()) pace_.start();
    };
    connect(&document, &Document::snapshotChanged, this, redraw);
    connect(&document, &Document::recordsChanged, this, redraw);
    connect(&document, &Document::selectionChanged, this, redraw);
    connect(&view, &SceneView::frameDrawn, this, redraw);
    connect(&document, &Document::branchesChanged, this, [this] { showDeaths(choice_); });
    connect(&document, &Document::runStarted, this, [this] {
        cross_.reset();
        showDeaths(choice_);
    });
}

void MapWidget::showDeaths(std::optional<DeathChoice> choice) {
    choice_ = choice;
    deaths_.reset();
    update();
}

MapLayout MapWidget::mapLayout() const {
    return {document_.scenario(), size(), font()};
}

QSize MapWidget::sizeHint() const {
    return QSize(22, 13) * fontMetrics().height();
}

QSize MapWidget::minimumSizeHint() const {
    return QSize(8, 4) * fontMetrics().height();
}

void MapWidget::paintEvent(QPaintEvent* /*event*/) {
    if (!document_.hasRun()) return;
    if (choice_ && !deaths_) deaths_.emplace(document_.scenario(), *choice_);
    if (deaths_ && !deaths_->catchUp(document_.records().events, document_.tick())) pace_.start();
    if (const auto& seabed = document_.snapshot()->seabed; std::exchange(seabed_, seabed) != seabed)
        terrain_ = seabed ? terrainPicture(*seabed, scene::worldSize(document_.scenario()).y) : QImage();
    const MapLayout layout = mapLayout();
    QPainter painter(this);
    paintMap(painter, layout,
             {*document_.snapshot(), deaths_ ? &*deaths_ : nullptr, document_.selection(),
              view_.canRender() ? std::optional(view_.camera()) : std::nullopt, terrain_},
             palette());
    if (!hasFocus()) return;
    painter.setPen(QPen(palette().highlight(), 2));
    painter.drawRect(layout.sea);
    if (!cross_) return;
    painter.setPen(QPen(Qt::white, 2));
    const QPointF center = layout.pixelOf(*cross_);
    for (const QPointF arm : {QPointF(layout.em / 2, 0), QPointF(0, layout.em / 2)})
        painter.drawLine(center - arm, center + arm);
}

std::optional<CreatureRef> MapWidget::animalNear(QPointF pixel) const {
    const MapLayout layout = mapLayout();
    const Snapshot& snapshot = *document_.snapshot();
    std::optional<CreatureRef> nearest;
    double least = layout.em * layout.em / 2;
    for (std::size_t index = 0; index < snapshot.species.size(); ++index) {
        for (std::uint32_t row = 0; row < snapshot.species[index].size(); ++row) {
            const QPointF gap = layout.pixelOf(snapshot.species[index].position[row]) - pixel;
            if (QPointF::dotProduct(gap, gap) >= least) continue;
            least = QPointF::dotProduct(gap, gap);
            nearest = {static_cast<SpeciesIndex>(index), row};
        }
    }
    return nearest;
}

void MapWidget::goTo(QPointF pixel) {
    const SceneFrame frame = SceneFrame::of(document_.snapshot());
    const Vec3 world = scene::worldSize(document_.scenario());
    Vec3 place = mapLayout().placeAt(pixel);
    // A map has no depth, so an animal lends its own.
    if (const auto animal = animalNear(pixel)) {
        place.y = std::min(frame.position(*animal).y, 0.0F);
        view_.goTo(place, distanceToShow(groupAround(frame, *animal),
                                         scene::bodyLength(*frame.snapshot, animal->species)));
    } else {
        place.y = 0.6F * std::min(frame.snapshot->floorAt(place), 0.0F);
        view_.goTo(place, std::max(world.x, world.z) / 5);
    }
}

void MapWidget::mousePressEvent(QMouseEvent* event) {
    cross_.reset();
    if (document_.hasRun() && event->button() == Qt::LeftButton &&
        mapLayout().sea.contains(event->position()))
        goTo(event->position());
}

void MapWidget::mouseDoubleClickEvent(QMouseEvent* event) {
    if (!document_.hasRun() || event->button() != Qt::LeftButton) return;
    if (const auto animal = animalNear(event->position())) {
        document_.select(document_.snapshot()->species[animal->species].id[animal->row]);
        document_.setFollowing(true);
    }
}

void MapWidget::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const QPointF step(int{key == Qt::Key_Right} - int{key == Qt::Key_Left},
                       int{key == Qt::Key_Down} - int{key == Qt::Key_Up});
    const bool enter = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (!document_.hasRun() || (step.isNull() && !enter)) return QWidget::keyPressEvent(event);
    const MapLayout layout = mapLayout();
    const double stride = std::max(layout.sea.width(), layout.sea.height()) / kCrossStepsAcross;
    const QPointF pixel = layout.pixelOf(cross_.value_or(Vec3(0))) + step * stride;
    cross_ = layout.placeAt(pixel);
    if (enter) goTo(pixel);
    update();
}

}  // namespace shoal::ui
