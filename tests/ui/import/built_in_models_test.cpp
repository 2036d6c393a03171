#include "tests/support/test.h"
#include "tests/ui/import/model_samples.h"

using namespace shoal;
using namespace shoal::ui;
using namespace shoal::test;

class BuiltInModelsTest : public QObject {
    Q_OBJECT

    static std::shared_ptr<const CreatureModel> current() {
        return builtInCreatureModel(QTest::currentDataTag());
    }

    static void addAnimals() {
        QTest::addColumn<bool>("sideways");
        for (const char* fish : {"fish", "sardine", "zebrafish", "shark"}) QTest::newRow(fish) << true;
        for (const char* mammal : {"dolphin", "manatee", "narwhal"}) QTest::newRow(mammal) << false;
    }

private Q_SLOTS:
    void swimsWithItsOwnClip_data() { addAnimals(); }
    void swimsWithItsOwnClip() {
        QFETCH(bool, sideways);
        const CreatureModel& model = *current();
        QCOMPARE(model.clip.name, "Swim");
        QVERIFY(!model.procedural && model.painted && model.warnings.isEmpty());
        SHOAL_NEAR(calmBox(model).size().z, 1, 0.03);

        const Vec3 tail = swingOf(model, extremeVertex(model, {0, 0, -1}));
        QVERIFY((sideways ? tail.x : tail.y) > 0.1F);
        QVERIFY((sideways ? tail.y : tail.x) < 0.001F);
        QVERIFY(glm::length(swingOf(model, extremeVertex(model, {0, 0, 1}))) < glm::length(tail) / 3);
    }

    void clipLoopsWithoutAJump_data() { addAnimals(); }
    void clipLoopsWithoutAJump() {
        const std::vector<Vec3> first = posedVertices(*current(), 0);
        const std::vector<Vec3> last = posedVertices(*current(), 0.9999);
        for (std::size_t index = 0; index < first.size(); ++index)
            QVERIFY(glm::distance(first[index], last[index]) < 0.005F);
    }

    void backIsDarkerThanBelly_data() { addAnimals(); }
    void backIsDarkerThanBelly() { QVERIFY(2 * current()->speck.back.g < current()->speck.belly.g); }

    void levelsKeepTheOutline_data() { addAnimals(); }
    void levelsKeepTheOutline() {
        const CreatureModel& model = *current();
        const SampleBox whole = calmBox(model);
        for (int level = 1; level < kSkinnedLevels; ++level) {
            QVERIFY(model.skinned.at(level).triangles() < model.skinned.at(level - 1).triangles());
            const SampleBox box = boxOf(model.skinned.at(level), &SkinVertex::calmPosition);
            QVERIFY(glm::distance(box.low, whole.low) < 0.04F && glm::distance(box.high, whole.high) < 0.04F);
        }
        QVERIFY(model.hull.triangles() <= 24);
        SHOAL_NEAR(boxOf(model.hull, &HullVertex::position).size().z, 1, 0.03);
    }

    void hullBeatsItsTailAsTheClipDoes_data() { addAnimals(); }
    void hullBeatsItsTailAsTheClipDoes() {
        const CreatureModel& model = *current();
        const HullVertex& tip = *std::ranges::min_element(
            model.hull.vertices, {}, [](const HullVertex& vertex) { return vertex.position.z; });
        const Vec3 swing = 2.0F * glm::sqrt(tip.cosine * tip.cosine + tip.sine * tip.sine);
        QVERIFY(glm::distance(glm::vec2(swing), glm::vec2(swingOf(model, extremeVertex(model, {0, 0, -1})))) <
                0.05F);
    }

    void otherNamesAreFiles() { QVERIFY(!builtInCreatureModel("fish.glb")); }
};

SHOAL_TEST(BuiltInModelsTest)
#include "built_in_models_test.moc"
