#include "core/base/error.h"
#include "core/mechanisms/list.h"
#include "core/sim/commands.h"
#include "core/world/spawning.h"
#include "tests/core/systems/lab.h"

using namespace shoal;
using namespace shoal::test;

/// The limit of 20,000,000 living creatures is enforced before any is made.
class LimitsTest : public QObject {
    Q_OBJECT

    static std::string hugeAddsAt(std::initializer_list<int> seconds) {
        std::string toml;
        for (const int at : seconds) {
            toml +=
                fmt::format("[[schedule]]\nat = {}\naction = 'add'\nspecies = 'fish'\ncount = 5000000\n", at);
        }
        return toml;
    }

    static std::string faultyKey(const std::string& toml) {
        try {
            scenarioOf(toml);
        } catch (const InputError& error) {
            return error.diagnostics().front().key;
        }
        return "none";
    }

private Q_SLOTS:
    void aScheduleThatMustPassTheLimitIsRefused() {
        const std::string fish = "[species.fish]\ncount = 1\n";
        QCOMPARE(faultyKey(fish + hugeAddsAt({4, 1, 2, 3})), "schedule.1.count");
        QCOMPARE(faultyKey(fish + "life = {}\n" + hugeAddsAt({0, 0, 0, 0})), "schedule.4.count");
        QCOMPARE(faultyKey("[species.fish]\ncount = 0\n" + hugeAddsAt({1, 2, 3, 4})), "none");
    }

    void aScheduleThatDeathsMayMakeRoomForIsAccepted() {
        const std::string fish = "[species.fish]\ncount = 1\n";
        const std::string adds = hugeAddsAt({1, 2, 4, 5});
        QCOMPARE(faultyKey(fish + "life = {}\n" + adds), "none");
        QCOMPARE(faultyKey(fish + adds + "[[schedule]]\nat = 3\naction = 'remove'\n"), "none");
        QCOMPARE(faultyKey(fish + adds + "[[schedule]]\nat = 0\nevery = 3\naction = 'remove'\n"), "none");
    }

    void anAddPastTheLimitChangesNothing() {
        World world(scenarioOf("[species.fish]\ncount = 3\n"), allMechanisms());
        populate(world, {});
        const Command add{.action = Action::Add, .species = "fish", .count = 19'999'998};
        QVERIFY_THROWS_EXCEPTION(InputError, applyCommand(world, add));
        QCOMPARE(world.headCount(), 3U);
        QCOMPARE(world.commandsApplied, 0U);
        QVERIFY(world.records.events.empty());
    }
};

SHOAL_TEST(LimitsTest)
#include "limits_test.moc"
