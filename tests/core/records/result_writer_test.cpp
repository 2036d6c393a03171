#include "core/records/result_writer.h"

#include <QJsonDocument>
#include <QJsonObject>

#include "core/scenario/scenario_file.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

using namespace shoal;
using namespace shoal::test;

class ResultWriterTest : public QObject {
    Q_OBJECT

    const Scenario scenario_ =
        parseScenario("format = 1\nseed = 9\n[species.fish]\ncount = 1\n[species.\"=a,b\"]\n").scenario;

private Q_SLOTS:
    void filesHaveTheDocumentedColumns() {
        RecordBatch batch;
        batch.populations = {{30, 1, 0}};
        batch.resources = {{30, 1.5, 2}};
        batch.oxygen = {{60, 4, 0, State::Surface, 0.3F, 2}};
        batch.schools = {{60, 0, 7, 12, 0.5F, 0.25F, 0.1F}};
        batch.tracks = {{60, 4, 0, State::Flee, {1, -2, 3}, {4, 5, 6}, 2.5F}};
        batch.tracks[0].draft = 0.5F;
        batch.tracks[0].energy = 0.75F;
        batch.tracks[0].heading = {0.6F, 0, 0.8F};
        batch.tracks[0].school = 7;
        batch.hunts = {
            {120, 30, 4, 5, 1, 0, HuntOutcome::OutOfAir, 0.4F, 0.3F, {1, -2, 3}, 12, {4, -5, 6}, 2, 9}};
        batch.dives = {{120, 30, 4, 0, 9.5F, 0.2F, 3, 1}};
        batch.descents = {{270, 210, 4, 0}};
        batch.events = {
            {.tick = 6, .kind = EventKind::Birth, .id = 8, .species = 0, .other = 5},
            {.tick = 6, .kind = EventKind::Death, .id = 5, .species = 0, .cause = DeathCause::Drowning},
            {.tick = 6, .kind = EventKind::Intervention, .detail = "add 2, here"}};
        const ScratchFolder folder;
        ResultWriter writer(folder.path(), scenario_, {.tracks = true});
        writer.write(batch);
        QVERIFY(!std::filesystem::exists(folder / "run.json"));
        writer.finish(
            {.modelVersion = 1, .steps = 120, .agentSteps = 240, .stateHash = "abc", .branch = "\"b\""});

        QCOMPARE(bytesOf(folder / "populations.csv"), "time_s,species,count\r\n0.5,\"'=a,b\",0\r\n");
        QCOMPARE(bytesOf(folder / "resources.csv"),
                 "time_s,resource,amount\r\n0.5,kelp,1.5\r\n0.5,plankton,2\r\n");
        QCOMPARE(bytesOf(folder / "oxygen.csv"),
                 "time_s,id,species,oxygen,depth_m,state,alarm\r\n1,4,fish,0.3,2,surface,\r\n");
        QCOMPARE(bytesOf(folder / "schools.csv"),
                 "time_s,species,school,size,polarization,milling,nearest_neighbor_m\r\n1,fish,7,12,0.5,0.25,"
                 "0.1\r\n");
        const std::string tracks = bytesOf(folder / "tracks.csv");
        QVERIFY(
            tracks.starts_with("time_s,id,species,x,y,z,vx,vy,vz,state,throttle,heading_x,heading_y,heading_"
                               "z,school,energy,oxygen,draft"));
        QVERIFY(tracks.find("\r\n1,4,fish,1,-2,3,4,5,6,flee,2.5,0.6,0,0.8,7,0.75,,0.5") != std::string::npos);
        QCOMPARE(bytesOf(folder / "hunts.csv"),
                 "start_s,end_s,hunter_id,hunter_species,prey_id,prey_species,outcome,oxygen_start,oxygen_"
                 "end,x,y,z,"
                 "prey_school_size,end_x,end_y,end_z,strikes,prey_neighbors\r\n0.5,2,4,\"'=a,b\",5,fish,out_"
                 "of_air,0.4,0.3,1,-2,3,12,4,-5,6,2,9\r\n");
        QCOMPARE(bytesOf(folder / "dives.csv"),
                 "start_s,end_s,id,species,max_depth_m,min_oxygen,hunts,catches,surface_s,oxygen_used,"
                 "oxygen_used_l\r\n0.5,2,4,fish,9.5,0.2,3,1,1.5,,\r\n");
        QCOMPARE(bytesOf(folder / "events.csv"),
                 "time_s,event,id,species,detail\r\n0.1,birth,8,fish,5\r\n0.1,death,5,fish,drowning\r\n"
                 "0.1,intervention,,,\"add 2, here\"\r\n");
        const QJsonObject run =
            QJsonDocument::fromJson(QByteArray::fromStdString(bytesOf(folder / "run.json"))).object();
        QCOMPARE(run["version"].toString(), SHOAL_VERSION);
        QCOMPARE(run["seed"].toInt(), 9);
        QCOMPARE(run["agent_steps"].toInt(), 240);
        QCOMPARE(run["state_hash"].toString(), "abc");
        QCOMPARE(run["branch"].toString(), "\"b\"");
        QVERIFY(loadScenario(folder / "scenario.toml").scenario.species == scenario_.species);
    }

    void resultsAreReplacedOnlyByForce() {
        const ScratchFolder folder;
        putBytes(folder / "notes.txt", "mine");
        ResultWriter(folder.path(), scenario_, {.tracks = true}).finish({});
        QVERIFY(thrownMessage<InputError>([&] {
                    ResultWriter(folder.path(), scenario_).finish({});
                }).contains("--force"));
        ResultWriter(folder.path(), scenario_, {.force = true, .dialect = CsvDialect::Semicolon}).finish({});
        QCOMPARE(bytesOf(folder / "populations.csv"), "time_s;species;count\r\n");
        QVERIFY(!std::filesystem::exists(folder / "tracks.csv"));
        QCOMPARE(bytesOf(folder / "notes.txt"), "mine");
    }

    void rowsReachTheDiskWhileTheRunGoesOn() {
        const ScratchFolder folder;
        ResultWriter writer(folder.path(), scenario_);
        RecordBatch batch;
        batch.populations.resize(50000);
        writer.write(batch);
        QVERIFY(std::filesystem::file_size(folder / "populations.csv") > 400000);
    }

    void folderThatCannotBeMadeIsAnError() {
        const ScratchFolder folder;
        putBytes(folder / "file", "");
        QVERIFY(thrownMessage<std::system_error>([&] {
                    ResultWriter(folder / "file" / "out", scenario_).finish({});
                }).startsWith("cannot make the folder"));
    }

#ifdef Q_OS_UNIX
    void fullDiskIsNeverASuccess() {
        const ScratchFolder folder;
        ResultWriter writer(folder.path(), scenario_);
        RecordBatch batch;
        batch.populations.resize(200);
        const QString message = thrownMessage<std::system_error>([&] {
            const FileSizeLimit full(1000);
            writer.write(batch);
            writer.finish({});
        });
        QVERIFY(message.contains("populations.csv"));
        QVERIFY(!std::filesystem::exists(folder / "run.json"));
    }
#endif
};

SHOAL_TEST(ResultWriterTest)
#include "result_writer_test.moc"
