#include "ui/features/training/training_panel.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QElapsedTimer>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>
#include <QWidget>

#include "core/base/named_file.h"
#include "core/experiments/sweep/sweep_runner.h"
#include "core/experiments/training/reward.h"
#include "core/experiments/training/trainer.h"
#include "core/scenario/policy/policy_source.h"
#include "core/scenario/text.h"
#include "core/scenario/validation/validation.h"
#include "ui/charts/chart_widget.h"
#include "ui/charts/export/chart_export.h"
#include "ui/document/document.h"
#include "ui/document/scenario_draft.h"
#include "ui/document/text.h"
#include "ui/host/feature.h"
#include "ui/jobs/job.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/unsaved_work.h"
#include "ui/widgets/widgets.h"

namespace shoal::ui {
namespace {

Chart learningCurve(const TrainingResult& result) {
    ChartSeries candidates{
        .name = QObject::tr("candidates"), .color = paletteColor(0), .emphasis = Emphasis::Faint};
    ChartSeries best{.name = QObject::tr("best so far"),
                     .kind = SeriesKind::Steps,
                     .color = paletteColor(1),
                     .emphasis = Emphasis::Strong};
    ChartSeries builtIn{.name = QObject::tr("built-in"), .color = paletteColor(2), .dash = 1};
    double number = 0;
    double record = -std::numeric_limits<double>::infinity();
    for (const Generation& generation : result.curve) {
        record = std::max(record, generation.trial.value_or(record));
        candidates.points.emplace_back(++number, generation.mean);
        best.points.emplace_back(number, record);
        builtIn.points.emplace_back(number, result.builtIn);
    }
    return {.title = QObject::tr("Learning curve"),
            .x = {.label = QObject::tr("Generation"), .wholeNumbers = true},
            .y = {.label = QObject::tr("Reward (1/min)")},
            .series = {candidates, best, builtIn},
            .emptyText = QObject::tr("The learning curve appears here.")};
}

/// Trains a species of the draft, and lets the best policy so far steer it in the running world.
class TrainingPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(TrainingPanel)

public:
    explicit TrainingPanel(Document& document)
        : document_(document),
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
        QBoxLayout* top = inRow({{species_, 1}});
        for (QAction* action : {train_, use_, save_})
            top->addWidget(actionButton(action, Qt::ToolButtonTextBesideIcon));
        setLayout(inColumn({top, inRow({plainLabel(tr("Reward")), {reward_, 1}}), status_, {chart_, 1}}));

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
        connect(&document.draft(), &ScenarioDraft::changed, this, &TrainingPanel::listSpecies);
        connect(&document.draft(), &ScenarioDraft::replaced, this, [this] {
            course_.reset();
            forget();
        });
        connect(&document, &Document::runStarted, this, [this] {
            if (job_.isBusy()) swimming_.reset();
        });
        connect(species_, &QComboBox::currentIndexChanged, this, &TrainingPanel::showJob);
        document.unsavedWork().add(this,
                                   [this](Loss loss) { return loss == Loss::Restart || mayDropPolicy(); });
        listSpecies();
    }

private:
    /// What the trainer was made for.
    struct Course {
        Scenario scenario;
        std::string species;
        std::string reward;

        bool operator==(const Course&) const = default;
    };

    Course chosenCourse() const {
        return {document_.draft().scenario(), species_->currentText().toStdString(),
                reward_->text().toStdString()};
    }

    void listSpecies() {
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

    void offerReward() {
        if (species_->currentIndex() < 0 || !(reward_->text().isEmpty() || reward_->text() == offered_))
            return;
        offered_ = toQt(
            defaultReward(document_.draft().scenario(), static_cast<SpeciesIndex>(species_->currentIndex())));
        reward_->setText(offered_);
        reward_->setCursorPosition(0);
    }

    void start() {
        const auto train = [this](const Progress& progress) {
            while (std::ssize(trainer_->result().curve) < kMaxGenerations) {
                trainer_->advance({progress.stop});
                job_.post([this, result = trainer_->result(), file = trainer_->toJson()] {
                    result_ = result;
                    file_ = file;
                    followJob();
                });
            }
        };
        job_.start(train, [this](const QString& failure) {
            followJob();
            if (!failure.isEmpty()) showFault(failure);
        });
        followJob();
    }

    void stop() {
        job_.cancel();
        job_.wait();
    }

    void forget() {
        stop();
        trainer_.reset();
        result_ = {};
        followJob();
    }

    void followJob() {
        showJob();
        // Each swap is an intervention in the run's history, so there are few.
        constexpr int kMillisecondsPerSwap = 10'000;
        if (!job_.isBusy() || !swimming_ || sinceSwap_.hasExpired(kMillisecondsPerSwap)) letBestSwim();
    }

    void trainOrStop() {
        if (job_.isBusy()) return stop();
        offerReward();
        try {
            if (Course course = chosenCourse(); course != course_) {
                validate(course.scenario);
                if (!mayDropPolicy()) return;
                // One core is left for the live view.
                auto trainer = std::make_unique<Trainer>(
                    course.scenario, TrainingPlan{.species = course.species, .reward = course.reward},
                    std::max(1, availableCores() - 1));
                forget();
                trainer_ = std::move(trainer);
                course_ = std::move(course);
            }
        } catch (const InputError& error) {
            return showFault(toQt(error.what()));
        }
        swimming_.reset();
        start();
        document_.play();
    }

    void showJob() {
        const bool busy = job_.isBusy();
        const TrainingResult none;
        const bool chosen = course_ && toQt(course_->species) == species_->currentText();
        const TrainingResult& result = busy || chosen ? result_ : none;
        train_->setText(busy ? tr("Stop") : tr("Train"));
        train_->setIcon(icon(busy ? "pause" : "play"));
        train_->setToolTip(busy ? tr("Stop; Train goes on from here") : tr("Train this species"));
        species_->setEnabled(!busy);
        reward_->setEnabled(!busy);
        use_->setEnabled(!result.curve.empty());
        save_->setEnabled(!result.curve.empty());
        chart_->setChart(learningCurve(result));
        if (result.curve.empty()) {
            status_->setText(busy ? tr("Trying the first generation…")
                                  : tr("A small network learns to steer this species, and the best so far "
                                       "swims in the view."));
            return;
        }
        status_->setText(tr("Generation %1: best %2, built-in %3")
                             .arg(countText(result.curve.size()), QString::number(result.bestTrial, 'g', 3),
                                  QString::number(result.builtIn, 'g', 3)));
    }

    void letBestSwim() {
        // In the past, a command would start a branch.
        if (!course_ || result_.curve.empty() || swimming_ == result_.best || !document_.hasRun() ||
            document_.tick() < document_.state()->current().end ||
            !document_.scenario().findSpecies(course_->species))
            return;
        document_.apply(bestAsCommand());
        swimming_ = result_.best;
        sinceSwap_.start();
    }

    Command bestAsCommand() const {
        const std::string species = course_ ? course_->species : "";
        return {.key = "species." + tomlKey(species) + ".brain.policy",
                .value = carriedPolicy("trained " + tomlKey(species), result_.best)};
    }

    void useBest() {
        attempt(this, tr("The policy could not be used."), [this] {
            const bool unedited = course_ && course_->scenario == document_.draft().scenario();
            const Command command = bestAsCommand();
            // The run needs the network before the draft's edit reaches it by name.
            if (swimming_ != result_.best || !unedited) document_.apply(command);
            swimming_ = result_.best;
            document_.draft().set(command.key, command.value);
            kept_ = result_.best;
            if (course_ && unedited) course_->scenario = document_.draft().scenario();
        });
    }

    bool saveBest() {
        QString filter;
        const QString path = askForExportFile(this, tr("Save Policy"), document_.fileStem() + "-policy",
                                              {tr("Policies (*.json)")}, filter);
        return !path.isEmpty() && attempt(this, tr("The policy could not be saved."), [&] {
            NamedFile(pathFromQt(path), FileKind::Policy).write(file_);
            kept_ = result_.best;
        });
    }

    bool mayDropPolicy() {
        if (!course_) return true;
        const QString species = toQt(course_->species);
        if (result_.curve.empty() || kept_ == result_.best)
            return !job_.isBusy() || mayLose(this, {tr("Stop the training of “%1”?").arg(species)});
        return mayLose(
            this, {tr("Save the trained policy of “%1”?\n\nOtherwise its training is lost.").arg(species),
                   [this] { return saveBest(); }});
    }

    void showFault(const QString& cause) { showFailure(this, tr("Training cannot go on."), cause); }

    Document& document_;
    std::unique_ptr<Trainer> trainer_;  ///< the job's, while that is busy
    TrainingResult result_;
    std::string file_;  ///< the policy file of result_
    std::optional<Course> course_;
    QString offered_;                 ///< the default reward, as last put in its field
    std::optional<Policy> swimming_;  ///< the last that the run was given
    std::optional<Policy> kept_;      ///< the last that was used or saved
    QElapsedTimer sinceSwap_;
    QComboBox* species_;
    QLineEdit* reward_;
    QLabel* status_;
    ChartWidget* chart_;
    QAction* train_;
    QAction* use_;
    QAction* save_;
    Job job_;
};

}  // namespace

QWidget* makeTrainingPanel(Document& document) {
    return new TrainingPanel(document);
}

Feature trainingFeature() {
    return {[](const Host& host) {
        host.docks.add({makeTrainingPanel(host.document),
                        "train",
                        QObject::tr("Train"),
                        QObject::tr("Let a species learn"),
                        DockKind::Tool,
                        {Workspace::Build}});
    }};
}

}  // namespace shoal::ui
