#include "ui/window/view_link.h"

#include <QAction>

#include "core/scenario/scenario_file.h"
#include "core/scenario/text.h"
#include "core/sim/colorings.h"
#include "ui/document/creature_report.h"
#include "ui/document/document.h"
#include "ui/document/scenario_draft.h"
#include "ui/document/text.h"
#include "ui/scene/scene_view.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/widgets.h"
#include "ui/window/view/trail_recall.h"

namespace shoal::ui {

ViewLink::ViewLink(Document& document, SceneView& view)
    : QObject(&view),
      document_(document),
      view_(view),
      follow_(explained(makeAction(this, "follow", tr("Follow"), "follow", Qt::Key_F),
                        tr("Swim behind an animal, and show its card"))),
      shortFollow_(explained(makeAction(this, "followSelected", tr("Follow"), "follow"),
                             tr("Keep the camera behind this animal"))),
      openHere_(
          explained(makeAction(this, "openHere", tr("Open on This &View")),
                    tr("Let the scenario open at this moment, with this camera, coloring and overlays"))) {
    connect(openHere_, &QAction::triggered, this, &ViewLink::openHere);
    connect(&document, &Document::opened, this, &ViewLink::showOpening);
    for (QAction* action : {follow_, shortFollow_}) {
        action->setCheckable(true);
        connect(action, &QAction::triggered, this, &ViewLink::follow);
    }
    new TrailRecall(document, view);
    connect(&document, &Document::runStarted, &view, &SceneView::startRun);
    connect(&document, &Document::snapshotChanged, this, [this] { view_.setSnapshot(document_.snapshot()); });
    connect(&document, &Document::selectionChanged, this, [this] {
        view_.setSelection(document_.selection());
        showFollowing();
    });
    connect(&document, &Document::followingChanged, this, [this] {
        const bool following = document_.isFollowing();
        if (following != (view_.cameraMode() == CameraMode::Follow)) view_.setFollowing(following);
        showFollowing();
    });
    connect(&document, &Document::placeRequested, &view, &SceneView::goTo);
    connect(&document, &Document::recordsChanged, this, &ViewLink::showFollowing);

    connect(&view, &SceneView::creatureClicked, this, [this](CreatureId id) {
        // A click that misses should not lose the animal being followed.
        if (id != kNoCreature || !document_.isFollowing()) document_.select(id);
    });
    connect(&view, &SceneView::creatureDoubleClicked, this, [this](CreatureId id) {
        if (id == kNoCreature) return;
        document_.select(id);
        document_.setFollowing(true);
    });
    connect(&view, &SceneView::cameraModeChanged, this, [this](CameraMode mode) {
        if (mode == CameraMode::Follow && document_.selection() == kNoCreature) {
            follow(true);
        } else {
            document_.setFollowing(mode == CameraMode::Follow);
        }
    });
}

void ViewLink::follow(bool following) {
    if (!document_.hasRun()) return;
    const Snapshot& snapshot = *document_.snapshot();
    if (following && !snapshot.find(document_.selection())) {
        const auto species = speciesToFollow(snapshot);
        if (species) document_.select(lowestId(snapshot, *species));
        following = species.has_value();
    }
    document_.setFollowing(following);
    showFollowing();
}

ViewSettings ViewLink::ownSettings() const {
    ViewSettings own = view_.settings();
    if (own.coloring == afterOpening_.coloring) own.coloring = beforeOpening_.coloring;
    if (own.science == afterOpening_.science) own.science = beforeOpening_.science;
    for (std::size_t index = 0; index < own.overlays.size(); ++index) {
        if (own.overlays[index] == afterOpening_.overlays[index])
            own.overlays[index] = beforeOpening_.overlays[index];
    }
    return own;
}

void ViewLink::showOpening(const OpeningView& opening, bool restarted) {
    selectFor(opening);
    const bool nobody = !opening.follow.empty() && document_.selection() == kNoCreature;
    if (opening.chosenCamera() == OpeningCamera::Follow && !nobody) follow(true);
    if (!nobody || opening.chosenCamera() != OpeningCamera::Follow) view_.openCamera(opening);
    if (restarted) return;
    beforeOpening_ = ownSettings();
    afterOpening_ = beforeOpening_.under(opening);
    try {
        if (!opening.coloring.empty())
            afterOpening_.coloring = coloringNamed(*document_.snapshot()->scenario, opening.coloring);
    } catch (const InputError& error) {
        Q_EMIT document_.warned(QString::fromUtf8(error.what()));
    }
    view_.setSettings(afterOpening_);
}

void ViewLink::selectFor(const OpeningView& opening) {
    const Snapshot& snapshot = *document_.snapshot();
    const auto species = snapshot.scenario->findSpecies(opening.follow);
    const auto stated = snapshot.find(opening.id);
    if (stated && stated->species == species.value_or(stated->species)) {
        document_.select(opening.id);
    } else if (species) {
        document_.select(lowestId(snapshot, *species));
        if (document_.selection() != kNoCreature) return;
        Q_EMIT document_.warned(tr("No %1 is alive at %2 s, so none is followed.")
                                    .arg(toQt(opening.follow), QString::number(snapshot.time())));
    }
}

void ViewLink::openHere() {
    if (!document_.hasRun()) return;
    OpeningView opening = view_.opening();
    document_.draft().edit(tr("Open on This View"), [&](Scenario& scenario) {
        // The draft may have renamed or removed a species since the run began.
        if (!scenario.findSpecies(opening.follow)) opening.follow.clear();
        if (!scenario.findSpecies(opening.around)) opening.around.clear();
        opening.arrow = scenario.front.view.arrow;
        scenario.front.view = opening;
    });
}

void ViewLink::showFollowing() {
    for (QAction* action : {follow_, shortFollow_}) action->setChecked(document_.isFollowing());
    const auto species = document_.hasRun() ? speciesToFollow(*document_.snapshot()) : std::nullopt;
    if (document_.selection() != kNoCreature || !species) {
        follow_->setText(tr("Follow"));
        return;
    }
    // A name such as "hasty" does not say what kind of animal it is.
    const Species& chosen = document_.scenario().species[*species];
    QString name = plainMenuText(toQt(chosen.name).left(20));
    if (!name.contains(toQt(chosen.model), Qt::CaseInsensitive)) {
        const bool telling = isBuiltInModel(chosen.model) && chosen.model != Species().model;
        name = tr("%1 (%2)").arg(telling ? toQt(chosen.model) : tr("animal"), name);
    }
    follow_->setText((QString("aeiou").contains(name.left(1), Qt::CaseInsensitive) ? tr("Follow an %1")
                                                                                   : tr("Follow a %1"))
                         .arg(name));
}

}  // namespace shoal::ui
