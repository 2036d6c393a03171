#pragma once

#include <QObject>
#include <QVariantList>
#include <memory>

#include "ui/scene/creatures/creature_coloring.h"

namespace shoal::ui {

struct SceneFrame;
class SchoolShade;

/// What the last update() handed to the renderer.
struct CreatureStats {
    std::size_t instances = 0;
    std::size_t triangles = 0;
    int drawCalls = 0;
};

/// Every creature in the view: one instanced batch for each species and level of detail, drawn by
/// qml/Creatures.qml. It must outlive that QML.
class CreatureLayer : public QObject {
    Q_OBJECT
    Q_PROPERTY(QVariantList batches READ batches NOTIFY batchesChanged)

public:
    explicit CreatureLayer(QObject* parent = nullptr);
    ~CreatureLayer() override;

    /// Culls and poses the creatures for one frame. Loads models when the snapshot's scenario names new ones.
    void update(const SceneFrame& frame);

    /// From 0, for software rendering, to 1, for a GPU or an exported picture.
    void setDetail(float detail);
    void setColoring(const std::string& coloring);
    /// What update() darkens the creatures by.
    SchoolShade& shade();

    /// Users' model files load in the background, behind a stand-in. Call this before a picture that must
    /// show them.
    void waitForModels();

    CreatureStats stats() const;
    /// Each is a CreatureBatch.
    QVariantList batches() const;

Q_SIGNALS:
    /// The batches were replaced, so the view needs another update() and frame.
    void batchesChanged();
    /// A species' model could not be used, and a built-in one stands in. Plain text.
    void modelProblem(const QString& message);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace shoal::ui
