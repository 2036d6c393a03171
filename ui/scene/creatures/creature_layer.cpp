#include "ui/scene/creatures/creature_layer.h"

#include <QDateTime>
#include <QFileInfo>
#include <QTimer>
#include <QtConcurrentRun>

#include "core/scenario/scenario_file.h"
#include "core/scenario/text.h"
#include "ui/scene/creatures/creature_batch.h"
#include "ui/scene/creatures/creature_instances.h"

namespace shoal::ui {
namespace {

using SharedModel = std::shared_ptr<const CreatureModel>;

/// What a species asks to look like. A file that was saved again is another source.
struct ModelSource {
    QString path;  ///< empty for a built-in model
    QDateTime modified;
    ModelOptions options;
    std::string builtIn;  ///< the model, or its stand-in

    bool operator==(const ModelSource&) const = default;
};

ModelSource modelSourceOf(const Scenario& scenario, const Species& species) {
    if (builtInCreatureModel(species.model)) return {{}, {}, {}, species.model};
    const QString path = QString::fromStdString(pathToUtf8(modelPath(scenario, species.model)));
    return {path,
            QFileInfo(path).lastModified(),
            {species.model_forward, QString::fromStdString(species.model_clip)},
            std::string(standInFor(species))};
}

/// No Job, whose end would wait for an import that nobody wants any more.
QFuture<SharedModel> importInBackground(const ModelSource& source) {
    return QtConcurrent::run([source](QPromise<SharedModel>& promise) {
        try {
            promise.addResult(
                std::make_shared<const CreatureModel>(importCreatureModel(source.path, source.options)));
        } catch (...) {
            promise.setException(std::current_exception());
        }
    });
}

struct DrawnSpecies {
    explicit DrawnSpecies(ModelSource wanted)
        : source(std::move(wanted)), model(builtInCreatureModel(source.builtIn)) {
        // A missing file is among the scenario's own warnings.
        if (QFileInfo::exists(source.path)) loading = importInBackground(source);
    }

    ModelSource source;
    SharedModel model;
    QFuture<SharedModel> loading;
    std::array<CreatureBatch*, kCreatureLevels> batches{};
    CreaturePalette palette;
    CreatureInstances instances;
};

}  // namespace

struct CreatureLayer::Parts {
    explicit Parts(CreatureLayer& owner) : layer(owner) {}

    void adopt(const std::shared_ptr<const Scenario>& next) {
        scenario = next;
        std::vector<std::unique_ptr<DrawnSpecies>> old = std::exchange(species, {});
        bool changed = old.size() != scenario->species.size();
        for (const Species& wanted : scenario->species) {
            ModelSource source = modelSourceOf(*scenario, wanted);
            const std::size_t index = species.size();
            const bool kept = index < old.size() && old[index]->source == source;
            species.push_back(kept ? std::move(old[index])
                                   : std::make_unique<DrawnSpecies>(std::move(source)));
            changed = changed || !kept;
        }
        mixPalettes();
        poll.start();
        if (changed) replaceBatches();
    }

    void mixPalettes() {
        for (std::size_t index = 0; index < species.size(); ++index) {
            species[index]->palette =
                CreaturePalette(coloring, *scenario, index, species[index]->model->painted);
        }
    }

    /// QML remakes all of its delegates, and one that dies takes its geometry out of the scene. So no batch
    /// is kept.
    void replaceBatches() {
        QObject* old = std::exchange(batchOwner, new QObject(&layer));
        for (const auto& drawn : species) {
            auto* skin = new CreatureSkin(*drawn->model);
            skin->setParent(batchOwner);
            for (int level = 0; level < kCreatureLevels; ++level) {
                auto* batch = new CreatureBatch(*drawn->model, *skin, level);
                batch->setParent(batchOwner);
                batch->setTable(drawn->instances.table(level));
                drawn->batches.at(level) = batch;
            }
        }
        Q_EMIT layer.batchesChanged();
        // After the old delegates, which are deleted later too.
        if (old) old->deleteLater();
    }

    void collectModels(bool wait) {
        bool replaced = false;
        QStringList problems;
        poll.stop();
        for (std::size_t index = 0; index < species.size(); ++index) {
            DrawnSpecies& drawn = *species[index];
            if (!drawn.loading.isValid()) continue;
            if (!wait && !drawn.loading.isFinished()) {
                poll.start();
                continue;
            }
            const QString name = QString::fromStdString(scenario->species[index].name);
            try {
                drawn.model = std::exchange(drawn.loading, {}).result();
                replaced = true;
                const QStringList& warnings = drawn.model->warnings;
                if (!warnings.isEmpty()) {
                    problems.append(
                        tr("In the model of the species “%1”, %2.").arg(name, warnings.mid(0, 3).join("; ")));
                }
            } catch (const std::exception& error) {
                problems.append(
                    tr("The species “%1” is drawn as the built-in %2, because its model cannot be used. %3.")
                        .arg(name, QString::fromStdString(drawn.source.builtIn),
                             QString::fromUtf8(error.what())));
            }
        }
        if (replaced) {
            mixPalettes();
            replaceBatches();
        }
        for (const QString& problem : problems) Q_EMIT layer.modelProblem(problem);
    }

    CreatureLayer& layer;
    std::shared_ptr<const Scenario> scenario;
    std::vector<std::unique_ptr<DrawnSpecies>> species;
    QObject* batchOwner = nullptr;
    std::string coloring = kNaturalColoring;
    SchoolShade shade;
    float detail = 1;
    bool waitInNextUpdate = false;
    CreatureStats stats;
    QTimer poll;
};

CreatureLayer::CreatureLayer(QObject* parent) : QObject(parent), parts_(std::make_unique<Parts>(*this)) {
    parts_->poll.setInterval(30);
    connect(&parts_->poll, &QTimer::timeout, this, [this] { parts_->collectModels(false); });
}

CreatureLayer::~CreatureLayer() = default;

void CreatureLayer::update(const SceneFrame& frame) {
    Parts& parts = *parts_;
    if (frame.snapshot->scenario != parts.scenario) parts.adopt(frame.snapshot->scenario);
    if (std::exchange(parts.waitInNextUpdate, false)) parts.collectModels(true);

    parts.stats = {};
    for (std::size_t index = 0; index < parts.species.size(); ++index) {
        DrawnSpecies& drawn = *parts.species[index];
        drawn.instances.prepare(frame, index, *drawn.model, drawn.palette, parts.detail, parts.shade);
        for (int level = 0; level < kCreatureLevels; ++level) {
            drawn.batches.at(level)->setTable(drawn.instances.table(level));
            const std::size_t count = drawn.instances.at(level).size();
            parts.stats.instances += count;
            parts.stats.triangles += count * trianglesAt(*drawn.model, level);
            parts.stats.drawCalls += count > 0 ? 1 : 0;
        }
    }
}

void CreatureLayer::setDetail(float detail) {
    parts_->detail = std::clamp(detail, 0.0F, 1.0F);
}

void CreatureLayer::setColoring(const std::string& coloring) {
    if (std::exchange(parts_->coloring, coloring) != coloring) parts_->mixPalettes();
}

SchoolShade& CreatureLayer::shade() {
    return parts_->shade;
}

void CreatureLayer::waitForModels() {
    parts_->collectModels(true);
    parts_->waitInNextUpdate = true;
}

CreatureStats CreatureLayer::stats() const {
    return parts_->stats;
}

QVariantList CreatureLayer::batches() const {
    QVariantList all;
    for (const auto& drawn : parts_->species) {
        for (CreatureBatch* batch : drawn->batches) all.append(QVariant::fromValue(batch));
    }
    return all;
}

}  // namespace shoal::ui
