#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <QBuffer>
#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>
#include <span>
#include <utility>

#include "tests/support/test.h"
#include "tests/ui/import/model_samples.h"

using namespace shoal;
using namespace shoal::ui;
using namespace shoal::test;

namespace {

/// One triangle: the nose at +z, a fin up at the tail, and a corner to the left. It is 4 long, 1 tall and 0.5
/// wide.
const std::vector<float> kDart{0, 0, 2, 0, 1, -2, 0.5F, 0, -2};

QByteArray pngOf(QColor top, QColor bottom) {
    QImage image(8, 8, QImage::Format_ARGB32);
    for (int pixel = 0; pixel < 64; ++pixel)
        image.setPixelColor(pixel % 8, pixel / 8, pixel < 32 ? top : bottom);
    QBuffer buffer;
    image.save(&buffer, "PNG");
    return buffer.data();
}

QColor texelOf(const CreatureModel& model, const SkinVertex& vertex) {
    const glm::ivec2 pixel = glm::fract(vertex.uv) * glm::vec2(model.texture.width(), model.texture.height());
    return model.texture.pixelColor(pixel.x, pixel.y);
}

}  // namespace

class UserModelsTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    CreatureModel load(const GlbSample& sample, const ModelOptions& options = {}) {
        return importCreatureModel(writeSample(folder_, "sample.glb", sample.bytes()), options);
    }

    static GlbSample dart() {
        GlbSample sample;
        sample.addMesh({{"POSITION", sample.floats(3, kDart)}});
        return sample;
    }

private Q_SLOTS:
    void unnamedClipUnderARotatedScaledRoot() {
        // The mesh was made with z up and its nose at -y. The root stands it up, moves it and scales it by
        // 100.
        GlbSample sample;
        sample.addMesh({{"POSITION", sample.floats(3, {0, -2, 0, 0, 2, 1, 0.5F, 2, 0})}});
        const double half = std::sqrt(0.5);
        sample.append("nodes", {{"rotation", QJsonArray{-half, 0, 0, half}},
                                {"scale", QJsonArray{100, 100, 100}},
                                {"translation", QJsonArray{700, -300, 50}},
                                {"children", QJsonArray{1}}});
        sample.append("nodes", {{"mesh", 0}});
        sample.addClip({}, 1, "translation", 2, {0, 0, 0, 0.4F, 0, 0, 0, 0, 0});

        const CreatureModel model = load(sample);
        QVERIFY(!model.procedural);
        SHOAL_NEAR(model.clip.seconds, 2, 1e-6);
        const SampleBox box = calmBox(model);
        QVERIFY(glm::distance(box.size(), Vec3(0.125F, 0.25F, 1)) < 1e-3F);
        QVERIFY(glm::length(box.low + box.high) < 1e-3F);
        SHOAL_NEAR(extremeVertex(model, {0, 1, 0}).calmPosition.z, -0.5, 1e-3);
        SHOAL_NEAR(extremeVertex(model, {0, 0, 1}).calmPosition.y, -0.125, 1e-3);
        SHOAL_NEAR(posedVertices(model, 0.5)[0].x - posedVertices(model, 0)[0].x, 0.1, 1e-3);
    }

    void forwardAxisTurnsWithoutMirroring_data() {
        QTest::addColumn<int>("axis");
        QTest::addColumn<QList<float>>("frame");  // the file's left, up and forward
        QTest::newRow("+x") << int(Axis::PlusX) << QList<float>{0, 0, -1, 0, 1, 0, 1, 0, 0};
        QTest::newRow("-x") << int(Axis::MinusX) << QList<float>{0, 0, 1, 0, 1, 0, -1, 0, 0};
        QTest::newRow("+y") << int(Axis::PlusY) << QList<float>{-1, 0, 0, 0, 0, 1, 0, 1, 0};
        QTest::newRow("-y") << int(Axis::MinusY) << QList<float>{1, 0, 0, 0, 0, 1, 0, -1, 0};
        QTest::newRow("-z") << int(Axis::MinusZ) << QList<float>{-1, 0, 0, 0, 1, 0, 0, 0, -1};
    }
    void forwardAxisTurnsWithoutMirroring() {
        QFETCH(int, axis);
        QFETCH(QList<float>, frame);
        std::vector<float> turned(9);
        for (int index = 0; index < 27; ++index) {
            const int corner = index / 9;
            turned[3 * corner + index % 3] += kDart[3 * corner + index % 9 / 3] * frame[index % 9];
        }
        GlbSample sample;
        sample.addMesh({{"POSITION", sample.floats(3, turned)}});
        sample.append("nodes", {{"mesh", 0}});
        const CreatureModel model = load(sample, {.forward = static_cast<Axis>(axis)});
        QVERIFY(glm::distance(extremeVertex(model, {0, 0, 1}).calmPosition, Vec3(-0.0625F, -0.125F, 0.5F)) <
                1e-4F);
        QVERIFY(glm::distance(extremeVertex(model, {1, 0, 0}).calmPosition, Vec3(0.0625F, -0.125F, -0.5F)) <
                1e-4F);
    }

    void wrongForwardAxisIsPointedOut() {
        GlbSample sample = dart();
        sample.append("nodes", {{"mesh", 0}});
        QCOMPARE(load(sample).warnings, QStringList());
        QVERIFY(load(sample, {.forward = Axis::PlusX}).warnings.join(' ').contains("model_forward"));
    }

    void clipIsChosenByNameOrElseTheFirst() {
        GlbSample sample = dart();
        sample.append("nodes", {{"mesh", 0}});
        const std::vector<float> sway{0, 0, 0, 1, 0, 0, 0, 0, 0};
        sample.addClip("Idle", 0, "translation", 3, sway);
        sample.addClip("Armature|swim", 0, "translation", 0.5F, sway);
        sample.addClip("Leap", 0, "translation", 1.5F, sway);
        SHOAL_NEAR(load(sample).clip.seconds, 0.5, 1e-6);
        SHOAL_NEAR(load(sample, {.clip = "Leap"}).clip.seconds, 1.5, 1e-6);
        SHOAL_NEAR(load(sample, {.clip = "Dance"}).clip.seconds, 3, 1e-6);
    }

    void clipThatTravelsSwimsInPlace() {
        GlbSample sample = dart();
        sample.append("nodes", {{"mesh", 0}});
        sample.addClip("Swim", 0, "translation", 1, {0, 0, 0, 1, 0, 10, 0, 0, 20});
        const CreatureModel model = load(sample);
        const Vec3 swing = swingOf(model, model.skinned[0].vertices[0]);
        SHOAL_NEAR(swing.x, 0.25, 0.01);
        SHOAL_NEAR(swing.z, 0, 0.001);
    }

    void withoutARigTheBodyUndulates() {
        const CreatureModel fish =
            importCreatureModel(writeSample(folder_, "a.obj", "v 0 0 2\nv 0 1 -2\nv 0 -1 -2\nf 1 2 3\n"));
        const CreatureModel whale =
            importCreatureModel(writeSample(folder_, "b.obj", "v 0 0 2\nv 1 0 -2\nv -1 0 -2\nf 1 2 3\n"));
        QVERIFY(fish.procedural && whale.procedural && !fish.painted);
        const Vec3 sideways = swingOf(fish, extremeVertex(fish, {0, 0, -1}));
        const Vec3 upAndDown = swingOf(whale, extremeVertex(whale, {0, 0, -1}));
        QVERIFY(sideways.x > 0.1F && sideways.y < 1e-4F);
        QVERIFY(upAndDown.y > 0.1F && upAndDown.x < 1e-4F);
        QVERIFY(swingOf(fish, extremeVertex(fish, {0, 0, 1})).x < sideways.x / 4);
    }

    void meshesKeepTheirPlacesTexturesAndColors() {
        GlbSample sample;
        const int positions = sample.floats(3, kDart);
        const std::array images{pngOf(Qt::red, Qt::green), pngOf(Qt::blue, Qt::yellow)};
        for (int index = 0; index < 2; ++index) {
            sample.append("images",
                          {{"mimeType", "image/png"}, {"bufferView", sample.view(images.at(index))}});
            sample.append("textures", {{"source", index}});
            sample.append("materials", {{"pbrMetallicRoughness",
                                         QJsonObject{{"baseColorTexture", QJsonObject{{"index", index}}}}}});
            // The second mesh's coordinates lie in a repeat of its texture.
            const auto v = static_cast<float>(2 * index);
            sample.addMesh(
                {{"POSITION", positions},
                 {"TEXCOORD_0", sample.floats(2, {0.5F, v + 0.25F, 0.2F, v + 0.75F, 0.8F, v + 0.75F})}},
                index);
        }
        sample.addMesh(
            {{"POSITION", positions}, {"COLOR_0", sample.floats(3, {1, 0.5F, 0, 1, 0.5F, 0, 1, 0.5F, 0})}});
        sample.append("nodes", {{"mesh", 0}, {"children", QJsonArray{1, 2}}});
        sample.append("nodes", {{"mesh", 1}, {"translation", QJsonArray{0, 0, -4}}});
        sample.append("nodes", {{"mesh", 2}, {"translation", QJsonArray{0, -3, -2}}});

        const CreatureModel model = load(sample);
        QCOMPARE(model.skinned[0].triangles(), 3U);
        QVERIFY(glm::distance(calmBox(model).size(), Vec3(0.5F, 4, 8) / 8.0F) < 1e-4F);
        QCOMPARE(texelOf(model, extremeVertex(model, {0, 0, 1})), QColor(Qt::red));
        QCOMPARE(texelOf(model, extremeVertex(model, {0, 1, 0.01F})), QColor(Qt::green));
        QCOMPARE(texelOf(model, extremeVertex(model, {0, 0, -1})), QColor(Qt::yellow));
        const SkinVertex& lowest = extremeVertex(model, {0, -1, 0});
        QCOMPARE(texelOf(model, lowest), QColor(Qt::white));
        QVERIFY(lowest.color == glm::vec4(1, 0.5F, 0, 1));
    }

    void textureBesideTheFileIsFoundAndAMissingOneIsNamed() {
        writeSample(folder_, "skin.mtl", "newmtl skin\nmap_Kd C:\\work\\schuppen-ä.png\n");
        const QString path = writeSample(folder_, "hering-ö.obj",
                                         "mtllib skin.mtl\nusemtl skin\nv 0 0 2\nv 0 1 -2\nv 0 -1 -2\n"
                                         "vt 0.5 0.9\nvt 0.5 0.1\nf 1/1 2/2 3/2\n");
        QVERIFY(importCreatureModel(path).warnings.join(' ').contains("schuppen-ä.png"));
        writeSample(folder_, "schuppen-ä.png", pngOf(Qt::red, Qt::green));
        const CreatureModel model = importCreatureModel(path);
        QCOMPARE(model.warnings, QStringList());
        QCOMPARE(texelOf(model, extremeVertex(model, {0, 0, 1})), QColor(Qt::red));
    }

    void runLengthTgaIsRead() {
        // 2 by 2 pixels, bottom row first: a run of two blue ones, then of two red ones.
        writeSample(folder_, "skin.tga",
                    QByteArray::fromHex("00000a 0000000000 0000 0000 0200 0200 18 00 81ff0000 810000ff"));
        writeSample(folder_, "tga.mtl", "newmtl skin\nmap_Kd skin.tga\n");
        const CreatureModel model = importCreatureModel(writeSample(
            folder_, "tga.obj",
            "mtllib tga.mtl\nusemtl skin\nv 0 0 2\nv 0 1 -2\nv 0 -1 -2\nvt 0 0\nf 1/1 2/1 3/1\n"));
        QCOMPARE(model.texture.pixelColor(0, 0), QColor(Qt::red));
        QCOMPARE(model.texture.pixelColor(1, 1), QColor(Qt::blue));
    }

    void filesFromOtherProgramsLoad_data() {
        QTest::addColumn<bool>("animated");
        QTest::addColumn<bool>("textured");
        QTest::newRow("Collada/duck.dae") << false << true;
        QTest::newRow("Collada/box_nested_animation.dae") << true << false;
        QTest::newRow("FBX/animation_with_skeleton.fbx") << true << false;
        QTest::newRow("FBX/embedded_ascii/box.FBX") << false << true;
        QTest::newRow("OBJ/spider.obj") << false << true;
        QTest::newRow("glTF2/BoxTextured-glTF-Binary/BoxTextured.glb") << false << true;
        QTest::newRow("glTF2/BoxTextured-glTF/BoxTextured.gltf") << false << true;
        QTest::newRow("glTF2/BoxTextured-glTF-Embedded/BoxTextured.gltf") << false << true;
    }
    void filesFromOtherProgramsLoad() {
        QFETCH(bool, animated);
        QFETCH(bool, textured);
        const QString path = QStringLiteral("/usr/share/assimp/models/") + QTest::currentDataTag();
        if (!QFile::exists(path)) QSKIP("needs the package assimp-testmodels");
        const CreatureModel model = importCreatureModel(path);
        QCOMPARE(model.warnings.filter("texture"), QStringList());
        QCOMPARE(!model.procedural, animated);
        QCOMPARE(model.texture.width() > 1, textured);
        const SampleBox box = calmBox(model);
        QVERIFY(box.size().z < 1.01F && glm::length(box.low + box.high) < 0.01F);
    }

    void everyFormatGivesTheSameFish_data() {
        QTest::addColumn<QString>("suffix");
        QTest::addColumn<bool>("rigged");
        QTest::newRow("gltf2") << "gltf" << true;
        QTest::newRow("fbxa") << "fbx" << true;
        QTest::newRow("collada") << "dae"
                                 << false;  // Assimp cannot read back the clips that it writes as DAE
        QTest::newRow("obj") << "obj" << false;
    }
    void everyFormatGivesTheSameFish() {
        QFETCH(QString, suffix);
        QFETCH(bool, rigged);
        Assimp::Importer importer;
        const int rig = rigged ? 0 : aiComponent_ANIMATIONS | aiComponent_BONEWEIGHTS;
        importer.SetPropertyInteger(AI_CONFIG_PP_RVC_FLAGS,
                                    aiComponent_TEXTURES | aiComponent_MATERIALS | rig);
        QVERIFY(importer.ReadFile(builtInModelFile("fish").toStdString(), aiProcess_RemoveComponent));
        const std::unique_ptr<aiScene> scene(importer.GetOrphanedScene());
        // Assimp 5.4 writes the times of an FBX file's keys in whole seconds.
        for (aiAnimation* clip : std::span(scene->mAnimations, scene->mNumAnimations))
            clip->mTicksPerSecond = 1;
        // Groups that only move the whole fish must make no difference.
        for (const char* name : {"group", "stage"}) {
            aiMatrix4x4::Translation({1, 2, 3}, scene->mRootNode->mTransformation);
            aiNode* held = std::exchange(scene->mRootNode, new aiNode(name));
            scene->mRootNode->addChildren(1, &held);
        }
        const QString path = folder_.filePath("fish." + suffix);
        QCOMPARE(Assimp::Exporter().Export(scene.get(), QTest::currentDataTag(), path.toStdString()),
                 AI_SUCCESS);

        const CreatureModel model = importCreatureModel(path);
        QCOMPARE(model.procedural, !rigged);
        QVERIFY(glm::distance(calmBox(model).size(), calmBox(*builtInCreatureModel("fish")).size()) < 0.04F);
        const Vec3 tail = swingOf(model, extremeVertex(model, {0, 0, -1}));
        QVERIFY(tail.x > 0.1F && tail.y < 0.01F);
    }
};

SHOAL_TEST(UserModelsTest)
#include "user_models_test.moc"
