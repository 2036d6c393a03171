#include <QRegularExpression>

#include "core/experiments/sweep/run_result.h"
#include "core/experiments/sweep/run_tally.h"
#include "core/sim/simulation.h"
#include "tests/support/test.h"

using namespace shoal;

class RunTallyTest : public QObject {
    Q_OBJECT

    /// A step is a second.
    const ScenarioFile bay_ = parseScenario(R"(
        format = 1
        world = { steps_per_second = 1 }
        [species.fish]
        flock = {}
        [species.seal]
        hunt = { prey = ["fish"] }
        oxygen = {}
        [species.shark]
        hunt = { prey = ["fish", "seal"] }
    )");

    using Values = std::map<std::string, double>;

    /// The measures of 100 s with 20 fish, 2 seals and a shark, and a burn-in of 20 s.
    Values measuresOf(const RecordBatch& all) const {
        RunTally tally(bay_.scenario, 20);
        for (Tick tick = 0; tick <= 100; ++tick) {
            RecordBatch now = all;
            forEachTable(
                [&](auto& rows) { std::erase_if(rows, [&](const auto& row) { return row.tick != tick; }); },
                now);
            if (tick % 10 == 0) now.populations = {{tick, 0, 20}, {tick, 1, 2}, {tick, 2, 1}};
            tally.add(tick, std::array<std::uint32_t, 3>{20, 2, 1}, now);
        }
        Values values;
        for (const SweepMeasure& measure : sweepMeasures({{.duration = 100}, bay_}))
            values[measure.name] = tally.value(measure);
        return values;
    }

    QStringList namesOf(const std::vector<Setting>& varied = {}) const {
        QStringList names;
        for (const SweepMeasure& measure : sweepMeasures({{.varied = varied, .duration = 1}, bay_}))
            names << QString::fromStdString(measure.name);
        return names;
    }

private Q_SLOTS:
    void theManualsColumnsAreInEverySweep() {
        QString promised =
            "final_* mean_* hunts_caught hunts_escaped hunts_timed_out hunts_out_of_air hunts_target_gone "
            "hunts_hunter_died hunt_success extinct_s_* deaths_predation deaths_starvation deaths_drowning "
            "deaths_age deaths_removed dives dive_mean_s dive_depth_mean_m dive_min_oxygen_mean oxygen_mean "
            "kelp_mean plankton_mean school_size_* polarization_* milling_* nearest_neighbor_m_* ";
        promised.replace(QRegularExpression(R"((\w+)\*)"), R"(\1fish \1seal \1shark)");
        const QStringList names = namesOf();
        for (const QString& name : promised.split(' ', Qt::SkipEmptyParts))
            QVERIFY2(names.contains(name), qPrintable(name));
    }

    void newColumnsAreThoseThatCanApply() {
        QVERIFY(namesOf().contains("hunt_rate_shark_on_seal"));
        for (const char* name : {"hunt_rate_seal_on_shark", "hunt_rate_fish", "dive_rate_shark"})
            QVERIFY(!namesOf().contains(name));
        QVERIFY(namesOf({{"species.seal.hunt.prey", "fish,shark"}}).contains("hunt_rate_seal_on_shark"));
        QVERIFY(namesOf({{"species.shark.oxygen.enabled", "false,true"}}).contains("dive_rate_shark"));
    }

    void ratesAreForEachAnimalAfterTheBurnIn() {
        const auto hunt = [](Tick end, SpeciesIndex hunter, SpeciesIndex prey, bool caught) {
            return HuntRecord{
                end, end - 2, 1, 2, hunter, prey, caught ? HuntOutcome::Caught : HuntOutcome::Escaped};
        };
        RecordBatch batch;
        batch.hunts = {hunt(10, 1, 0, true),  hunt(30, 1, 0, true),  hunt(40, 1, 0, false),
                       hunt(50, 2, 0, false), hunt(60, 2, 0, false), hunt(70, 2, 0, false),
                       hunt(80, 2, 1, true)};
        for (const Tick tick : {10, 30, 31})
            batch.events.push_back(
                {tick, EventKind::Death, 9, 0, tick == 31 ? DeathCause::Age : DeathCause::Predation});
        const Values values = measuresOf(batch);
        const Values expected{{"hunts_caught", 3},
                              {"hunt_success", 2.0 / 6},
                              {"hunt_success_seal", 0.5},
                              {"hunt_success_shark", 0.25},
                              {"hunt_success_shark_on_fish", 0},
                              {"hunt_rate_seal", 2.0 / (2 * 80)},
                              {"catch_rate_shark_on_seal", 1.0 / 80},
                              {"death_rate_seal_by_shark", 1.0 / (2 * 80)},
                              {"deaths_predation", 2},
                              {"death_rate_fish", 2.0 / (20 * 80)},
                              {"death_rate_fish_age", 1.0 / (20 * 80)}};
        for (const auto& [name, value] : expected)
            QVERIFY2(std::abs(values.at(name) - value) < 1e-12, name.c_str());
    }

    void schoolMeansComeWithTheShareInSchools() {
        RecordBatch batch;
        batch.schools = {{10, 0, 1, 20, 1}, {30, 0, 2, 3, 1}, {30, 0, 3, 6, 0.5}};
        const Values values = measuresOf(batch);
        QCOMPARE(values.at("polarization_fish"), 0.5);
        QCOMPARE(values.at("in_school_fish"), 9.0 / (9 * 20));
    }

    void unfinishedAndFatalDivesAreCensored() {
        RecordBatch batch;
        batch.descents = {{6, 5, 5, 1}, {31, 30, 1, 1}, {31, 30, 2, 1}, {31, 30, 3, 1}, {51, 50, 1, 1}};
        batch.dives = {{40, 30, 1, 1, 2}, {60, 30, 3, 1, 7}, {70, 5, 5, 1, 9}};
        batch.events = {{50, EventKind::Death, 2, 1, DeathCause::Drowning}};
        // Of 10, 20+, 30 and 50+ s: a quarter end at 10 s, and half of the rest at 30 s.
        const Values values = measuresOf(batch);
        QCOMPARE(values.at("dive_mean_s"), 10 + 20 * 0.75 + 20 * 0.375);
        QCOMPARE(values.at("dive_mean_s_seal"), values.at("dive_mean_s"));
        QCOMPARE(values.at("dive_depth_mean_m"), (0.25 * 2 + 0.375 * 7) / 0.625);
        batch.dives.clear();
        QVERIFY(std::isnan(measuresOf(batch).at("dive_mean_s")));
    }

    void unfinishedHuntsCountInTheSuccess() {
        RecordBatch batch;
        for (CreatureId id = 1; id <= 4; ++id) batch.locks.push_back({31, 30, id, 2, 0});
        batch.locks.push_back({96, 95, 5, 2, 1});
        batch.hunts = {{40, 30, 1, 9, 2, 0, HuntOutcome::Caught}, {50, 30, 2, 9, 2, 0, HuntOutcome::Escaped}};
        // Of four long hunts one caught. The fifth is too young to tell, and takes after them.
        const Values values = measuresOf(batch);
        QCOMPARE(values.at("hunt_success"), 0.25);
        QCOMPARE(values.at("hunt_success_shark_on_fish"), 0.25);
        QVERIFY(std::isnan(values.at("hunt_success_seal")));
    }

    void aSimulatedDrowningIsCensored() {
        const SweepPlan plan({.duration = 30}, parseScenario(R"(
            format = 1
            world = { size = [60, 200, 60] }
            species.seal = { oxygen = { drain = 0.1, resume = 1, refill = 0.001, dive_depth = 0.5 } }
            place = [{ species = "seal", position = [0, -1, 0], oxygen = 0.3 },
                     { species = "seal", position = [0, -150, 0] }]
        )"));
        Simulation world(plan.base().scenario, {.threads = 1});
        while (world.time() < 30) world.step();
        const DiveRecord first = world.records().dives.at(0);
        QCOMPARE(world.records().dives.size(), 1U);

        // One comes up and stays there. The other's tank lasts 10 s.
        const std::vector<SweepMeasure> measures = sweepMeasures(plan);
        const auto index = std::ranges::find(measures, "dive_mean_s", &SweepMeasure::name) - measures.begin();
        SHOAL_NEAR(measureRun(plan, 1).measures.at(index),
                   (plan.base().scenario.seconds(first.tick) + 10) / 2, 0.02);
    }
};

SHOAL_TEST(RunTallyTest)
#include "tally_test.moc"
