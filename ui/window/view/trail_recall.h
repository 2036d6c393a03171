#pragma once

#include <QTimer>

#include "core/history/history.h"
#include "ui/jobs/job.h"
#include "ui/scene/overlays/overlays.h"

namespace shoal::ui {

class Document;
class SceneView;

/// The view draws a trail from the frames that it saw. After a jump or a new selection, this replays the last
/// minute on another thread to supply the rest.
class TrailRecall : public QObject {
public:
    TrailRecall(Document& document, SceneView& view);

private:
    void notice();
    void start();
    bool wanted() const;

    Document& document_;
    SceneView& view_;
    std::uint64_t jumps_ = 0;
    CreatureId selection_ = kNoCreature;
    double time_ = 0;
    bool missing_ = false;
    QTimer timer_;
    Trail past_;
    Job replay_;
};

}  // namespace shoal::ui
