#include "ui/features/training/training_panel.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

#include "core/base/named_file.h"
#include "core/experiments/training/reward.h"
#include "core/scenario/policy/policy_source.h"
#include "core/scenario/text.h"
#include "core/scenario/validation/validation.h"
#include "ui/charts/chart_widget.h"
#include "ui/charts/export/chart_export.h"
#include "ui/document/document.h"
#include "ui/document/scenario_draft.h"
#include "ui/document/text.h"
#include "ui/host/feature.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/unsaved_work.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {

TrainingPanel::TrainingPanel(Document& document, QWidget* parent)
    : QWidget(parent),
      document_(document),
      species_(named(new QComboBox, "learner", tr("Species to train"), tr("The species that learns"))),
      reward_(named(new QLineEdit, "reward", tr("Reward"))),
      status_(named(wrappedLabel({}, "hint"), "trainingStatus", tr("Progress"))),
      chart_(named(new ChartWidget, "learningCurve", tr("Learning curve"))),
      train_(makeAction(this, "startTraining", tr("Train"), "play")),
      use_(makeAction(this, "usePolicy", tr("Use"), "fish")),
      save_(makeAction(this, "savePolicy", tr("Save…"), "save")) {
    use_->setToolTip(tr("Make the best policy part of the scenario"));
    save_->setToolTip(
        tr("Save the best policy as a file, for brain.policy or for shoal-cli train to go on from"));
    species_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    letShrink(*chart_, 9);
    auto* top = new QHBoxLayout;
    top->addWidget(species_, 1);
    for (QAction* action : {train_, use_, save_})
        top->addWidget(actionButton(action, Qt::ToolButtonTextBesideIcon));
    auto* formula = new QHBoxLayout;
    formula->addWidget(plainLabel(tr("Reward")));
    formula->addWidget(reward_, 1);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(top);
    layout->addLayout(formula);
    layout->addWidget(status_);
    layout->addWidget(chart_, 1);

    connect(train_, &QAction::triggered, this, &TrainingPanel::trainOrStop);
    connect(reward_, &QLineEdit::returnPressed, train_, &QAction::trigger);
    connect(reward_, &QLineEdit::textChanged, this,
            [this](const QString& text) { reward_->setToolTip(plainToolTip(text)); });
    connect(use_, &QAction::triggered, this, &TrainingPanel::useBest);
    connect(save_, &QAction::triggered, this, &TrainingPanel::saveBest);
    connect(species_, &QComboBox::activated, this, [this] {
        reward_->clear();
        offerReward();
    });
    connect(&job_, &TrainingJob::changed, this, &TrainingPanel::showJob);
    connect(&job_, &TrainingJob::changed, this, [this] {
        // Each swap is an intervention in the run's history, so there are few.
        constexpr int kMillisecondsPerSwap = 10'000;
        if (!job_.isBusy() || !swimming_ || sinceSwap_.hasExpired(kMillisecondsPerSwap)) letBestSwim();
    });
    connect(&job_, &TrainingJob::failed, this, &TrainingPanel::showFault);
    connect(&document.draft(), &ScenarioDraft::changed, this, &TrainingPanel::listSpecies);
    connect(&document.draft(), &ScenarioDraft::replaced, this, [this] {
        course_.reset();
        job_.clear();
    });
    connect(&document, &Document::runStarted, this, [this] {
        if (job_.isBusy()) swimming_.reset();
    });
    connect(species_, &QComboBox::currentIndexChanged, this, &TrainingPanel::showJob);
    document.unsavedWork().add(this, [this](Loss loss) { return loss == Loss::Restart || mayDropPolicy(); });
    listSpecies();
}

TrainingPanel::Course TrainingPanel::chosenCourse() const {
    return {document_.draft().scenario(), species_->currentText().toStdString(),
            reward_->text().toStdString()};
}

void TrainingPanel::listSpecies() {
    QStringList names;
    for (const Species& species : document_.draft().scenario().species) names.append(toQt(species.name));
    const QString chosen = species_->currentText();
    const QSignalBlocker quiet(species_);
    species_->clear();
    species_->addItems(names);
    species_->setCurrentText(chosen);
    if (job_.isBusy()) return;
    offerReward();
    showJob();
}

void TrainingPanel::offerReward() {
    if (species_->currentIndex() < 0 || !(reward_->text().isEmpty() || reward_->text() == offered_)) return;
    offered_ = toQt(
        defaultReward(document_.draft().scenario(), static_cast<SpeciesIndex>(species_->currentIndex())));
    reward_->setText(offered_);
    reward_->setCursorPosition(0);
}

void TrainingPanel::trainOrStop() {
    if (job_.isBusy()) return job_.stop();
    offerReward();
    try {
        if (Course course = chosenCourse(); course != course_) {
            validate(course.scenario);
            if (!mayDropPolicy()) return;
            job_.prepare(course.scenario, {.species = course.species, .reward = course.reward});
            course_ = std::move(course);
        }
    } catch (const InputError& error) {
        return showFault(toQt(error.what()));
    }
    swimming_.reset();
    job_.start();
    document_.play();
}

void TrainingPanel::showJob() {
    const bool busy = job_.isBusy();
    const TrainingResult none;
    const bool chosen = course_ && toQt(course_->species) == species_->currentText();
    const TrainingResult& result = busy || chosen ? job_.result() : none;
    train_->setText(busy ? tr("Stop") : tr("Train"));
    train_->setIcon(icon(busy ? "pause" : "play"));
    train_->setToolTip(busy ? tr("Stop; Train goes on from here") : tr("Train this species"));
    species_->setEnabled(!busy);
    reward_->setEnabled(!busy);
    use_->setEnabled(!result.curve.empty());
    save_->setEnabled(!result.curve.empty());
    chart_->setChart(learningCurve(result));
    if (result.curve.empty()) {
        status_->setText(
            busy
                ? tr("Trying the first generation…")
                : tr("A small network learns to steer this species, and the best so far swims in the view."));
        return;
    }
    status_->setText(tr("Generation %1: best %2, built-in %3")
                         .arg(countText(result.curve.size()), QString::number(result.bestTrial, 'g', 3),
                              QString::number(result.builtIn, 'g', 3)));
}

Command TrainingPanel::bestAsCommand() const {
    const std::string species = course_ ? course_->species : "";
    return {.key = "species." + tomlKey(species) + ".brain.policy",
            .value = carriedPolicy("trained " + tomlKey(species), job_.result().best)};
}

void TrainingPanel::letBestSwim() {
    // In the past, a command would start a branch.
    if (!course_ || job_.result().curve.empty() || swimming_ == job_.result().best || !document_.hasRun() ||
        document_.tick() < document_.state()->current().end ||
        !document_.scenario().findSpecies(course_->species))
        return;
    document_.apply(bestAsCommand());
    swimming_ = job_.result().best;
    sinceSwap_.start();
}

void TrainingPanel::useBest() {
    attempt(this, tr("The policy could not be used."), [this] {
        const bool unedited = course_ && course_->scenario == document_.draft().scenario();
        const Command command = bestAsCommand();
        // The run needs the network before the draft's edit reaches it by name.
        if (swimming_ != job_.result().best || !unedited) document_.apply(command);
        swimming_ = job_.result().best;
        document_.draft().set(command.key, command.value);
        kept_ = job_.result().best;
        if (course_ && unedited) course_->scenario = document_.draft().scenario();
    });
}

bool TrainingPanel::saveBest() {
    QString filter;
    const QString path = askForExportFile(this, tr("Save Policy"), document_.fileStem() + "-policy",
                                          {tr("Policies (*.json)")}, filter);
    return !path.isEmpty() && attempt(this, tr("The policy could not be saved."), [&] {
        NamedFile(pathFromQt(path), FileKind::Policy).write(job_.file());
        kept_ = job_.result().best;
    });
}

bool TrainingPanel::mayDropPolicy() {
    if (!course_) return true;
    const QString species = toQt(course_->species);
    if (job_.result().curve.empty() || kept_ == job_.result().best)
        return !job_.isBusy() || mayLose(this, {tr("Stop the training of “%1”?").arg(species)});
    return mayLose(this,
                   {tr("Save the trained policy of “%1”?\n\nOtherwise its training is lost.").arg(species),
                    [this] { return saveBest(); }});
}

void TrainingPanel::showFault(const QString& cause) {
    showFailure(this, tr("Training cannot go on."), cause);
}

Feature trainingFeature() {
    return {[](const Host& host) {
        host.docks.add({new TrainingPanel(host.document),
                        "train",
                        QObject::tr("Train"),
                        QObject::tr("Let a species learn"),
                        DockKind::Tool,
                        {Workspace::Build}});
    }};
}

}  // namespace shoal::ui
