#include "ui/features/map/map_panel.h"

#include <QComboBox>
#include <QGridLayout>

#include "ui/document/document.h"
#include "ui/document/run_data.h"
#include "ui/document/text.h"
#include "ui/features/map/map_widget.h"
#include "ui/host/feature.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {

MapPanel::MapPanel(Document& document, SceneView& view, QWidget* parent) : QWidget(parent) {
    auto* layer = named(new QComboBox, "mapLayer", tr("What the map shows"),
                        tr("Show the animals, or where they died"));
    auto* species =
        named(new QComboBox, "mapSpecies", tr("Whose deaths the map shows"), tr("Whose deaths to show"));
    auto* map = new MapWidget(document, view);
    layer->addItems({tr("Animals"), tr("All deaths")});
    for (int index = 0; index < std::ssize(kCauseNames); ++index) {
        const auto cause = static_cast<DeathCause>(index);
        layer->addItem(
            cause == DeathCause::Predation ? tr("Catches") : tr("Deaths: %1").arg(causeText(cause)), index);
    }
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(4, 2, 4, 2);
    layout->setVerticalSpacing(2);
    for (QComboBox* box : {layer, species}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        layout->addWidget(box, 0, layout->count());
    }
    layout->addWidget(map, 1, 0, 1, 2);

    const auto choose = [layer, species, map] {
        species->setEnabled(layer->currentIndex() > 0);
        DeathChoice choice;
        if (layer->currentData().isValid())
            choice.cause = static_cast<DeathCause>(layer->currentData().toInt());
        if (species->currentIndex() > 0)
            choice.species = static_cast<SpeciesIndex>(species->currentIndex() - 1);
        map->showDeaths(layer->currentIndex() > 0 ? std::optional(choice) : std::nullopt);
    };
    const auto listSpecies = [&document, species] {
        species->clear();
        species->addItem(tr("of all species"));
        if (!document.hasRun()) return;
        for (const Species& each : document.scenario().species)
            species->addItem(tr("of %1").arg(toQt(each.name)));
    };
    for (const QComboBox* box : {layer, species}) connect(box, &QComboBox::currentIndexChanged, this, choose);
    connect(&document, &Document::runStarted, this, listSpecies);
    listSpecies();
}

Feature mapFeature() {
    return {[](const Host& host) {
        host.docks.add({new MapPanel(host.document, host.view),
                        "map",
                        QObject::tr("Map"),
                        QObject::tr("The sea from above"),
                        DockKind::Chart,
                        {Workspace::Analyze},
                        Qt::Key_M});
    }};
}

}  // namespace shoal::ui
