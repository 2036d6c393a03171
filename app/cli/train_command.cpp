#include <fmt/format.h>

#include "app/cli/common_options.h"
#include "core/base/named_file.h"
#include "core/experiments/training/trainer.h"
#include "core/history/starting_scenario.h"
#include "core/scenario/schema/values.h"
#include "core/scenario/text.h"
#include "core/scenario/toml/text_file.h"
#include "core/scenario/validation/validation.h"

namespace shoal::cli {
namespace {

class TrainCommand final : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        declareScenario(arguments, scenario_);
        arguments.required("--species", "NAME", "The species that learns.", into(plan_.species));
        arguments.required("--out", "FILE.json",
                           "The policy. If it holds this training, training goes on from there.",
                           [&](const std::string& text) {
                               out_ = parsePath(text);
                               if (!lowerCase(text).ends_with(".json"))
                                   throw InputError("the name must end in .json");
                           });
        arguments.optional("--minutes", "M", "Train for this long by the clock.",
                           [&](const std::string& text) {
                               minutes_ = parseReal(text);
                               if (minutes_ <= 0 || minutes_ > 1e6)
                                   throw InputError("out of range; use above 0, up to 1000000");
                           });
        arguments.optional("--generations", "N",
                           "Train up to this many generations in all, which gives the same file anywhere.",
                           between(generations_, 1, kMaxGenerations));
        arguments.optional("--reward", "FORMULA",
                           "What to reward at each decision; the default suits the species.",
                           into(plan_.reward));
        declareSettings(arguments, settings_);
        declareSeed(arguments, settings_);
        arguments.optional("--candidates", "N",
                           "Policies tried in each generation: an even number, 32 by default.",
                           between(plan_.candidates, 2, kMaxCandidates));
        arguments.optional(
            "--creatures", "N",
            "Train in a world scaled down to about this many: 80 by default, and 0 for the scenario itself.",
            between(plan_.creatures, 0, kMaxCreatures));
        arguments.optional("--episode", "SECONDS",
                           "How long each policy is tried; by default a minute, or two tanks of air.",
                           into(plan_.episode, parseSeconds));
        arguments.flag("--force", "Start afresh, and replace FILE.json.", force_);
        declareThreads(arguments, threads_);
    }

    int run() override {
        if (minutes_ == 0 && generations_ == 0)
            throw InputError("say how long to train, with --minutes or --generations");
        const ScenarioFile file = loadStartingScenario(scenario_, settings_);
        sayWarnings(file.warnings);
        Trainer trainer(file.scenario, plan_, threads_);
        if (out_.has_parent_path()) makeFolder(out_.parent_path());
        NamedFile policy(out_, FileKind::Policy);
        if (!force_ && exists(out_)) resume(trainer, policy);
        say("Reward: " + trainer.plan().reward);

        const bool finished = train(trainer, policy);
        sayEach({policy.note()});
        const TrainingResult& result = trainer.result();
        if (result.curve.empty()) {
            say("Interrupted before the first generation; nothing was written");
            return kExitFailed;
        }
        say(fmt::format("{} at {}; the policy is in {}", finished ? "Done" : "Interrupted", status(result),
                        pathToUtf8(out_)));
        return finished ? kExitDone : kExitFailed;
    }

private:
    using Clock = std::chrono::steady_clock;

    static std::string status(const TrainingResult& result) {
        return fmt::format("generation {}, best reward {:.3g} (built-in {:.3g})", result.curve.size(),
                           result.bestTrial, result.builtIn);
    }

    void resume(Trainer& trainer, NamedFile& policy) const {
        try {
            trainer.resume(readTextFile(out_), pathToUtf8(out_));
        } catch (const InputError& error) {
            throw InputError(error.diagnostics().front().text() +
                             "; choose another --out, or replace it with --force");
        }
        policy.goOn();
        say("Going on from " + status(trainer.result()));
    }

    /// False when it was interrupted.
    bool train(Trainer& trainer, NamedFile& policy) const {
        const Interruption interruption;
        ProgressDisplay progress;
        const auto done = [&] { return std::ssize(trainer.result().curve); };
        const std::int64_t first = done();
        const std::int64_t last = generations_ > 0 ? generations_ : kMaxGenerations;
        const Clock::time_point start = Clock::now();
        Clock::time_point saved{};
        for (double share = 0; done() < last && share < 1;) {
            try {
                trainer.advance({interruption.token()});
            } catch (const Canceled&) {
                break;
            }
            const double minutes = std::chrono::duration<double>(Clock::now() - start).count() / 60;
            share = std::max(minutes_ > 0 ? minutes / minutes_ : 0,
                             static_cast<double>(done() - first) / static_cast<double>(last - first));
            if (progress.due()) progress.show(std::min(1.0, share), status(trainer.result()));
            if (Clock::now() - saved < std::chrono::seconds(5)) continue;
            policy.write(trainer.toJson());
            saved = Clock::now();
        }
        if (done() > first) policy.write(trainer.toJson());
        return !interruption.requested();
    }

    std::filesystem::path scenario_;
    std::filesystem::path out_;
    TrainingPlan plan_;
    std::vector<Setting> settings_;
    double minutes_ = 0;
    std::int64_t generations_ = 0;
    int threads_ = 0;
    bool force_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> makeTrainCommand() {
    return std::make_unique<TrainCommand>();
}

}  // namespace shoal::cli
