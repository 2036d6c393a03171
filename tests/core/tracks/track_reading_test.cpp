#include <fmt/format.h>
#include <zip.h>

#include "core/tracks/measure_files.h"
#include "core/tracks/track_file.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

using namespace shoal;
using namespace shoal::test;

namespace {

// Every sample holds the same scene: at 10 frames a second and 0.01 m a unit, one animal goes from (0, 0) by
// (1.5, 0) a frame, and another from (0, 8) by (0, -2). The second is lost in frame 2 of 0 to 3.
const TrackOptions kSceneUnits{.rate = 10, .scale = 0.01};
const std::string kSceneRows =
    "0,a,0,0\n0,b,0,8\n0.1,a,1.5,0\n0.1,b,0,6\n0.2,a,3,0\n0.3,a,4.5,0\n0.3,b,0,2\n";
const std::vector<double> kSceneCube{0, 0, 0, 8, 1.5, 0, 0, 6, 3, 0, NAN, NAN, 4.5, 0, 0, 2};

void checkScene(const Tracks& tracks) {
    SHOAL_NEAR(tracks.rate, 10, 1e-9);
    QVERIFY(tracks.planar);
    const std::vector<std::array<double, 4>> wanted{
        {0, 0, 0, 0}, {0, 1, 0, 8}, {1, 0, 1.5, 0}, {1, 1, 0, 6}, {2, 0, 3, 0}, {3, 0, 4.5, 0}, {3, 1, 0, 2}};
    QCOMPARE(tracks.sightings.size(), wanted.size());
    for (std::size_t row = 0; row < wanted.size(); ++row) {
        QCOMPARE(tracks.sightings[row].frame, wanted[row][0]);
        QCOMPARE(tracks.sightings[row].animal, wanted[row][1]);
        SHOAL_NEAR(tracks.sightings[row].position.x, (wanted[row][2] - 2.25) / 100, 1e-7);
        SHOAL_NEAR(tracks.sightings[row].position.z, (wanted[row][3] - 4) / 100, 1e-7);
    }
}

std::string npyBytes(const std::string& type, const std::string& shape, const std::vector<double>& values,
                     const char* fortran = "False") {
    const std::string header =
        fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': ({}), }}\n", type, fortran, shape);
    std::string bytes = std::string("\x93NUMPY\1") + '\0' + static_cast<char>(header.size()) + '\0' + header;
    for (const double value : values) {
        const auto single = static_cast<float>(value);
        std::string number = type.ends_with('4') ? std::string(reinterpret_cast<const char*>(&single), 4)
                                                 : std::string(reinterpret_cast<const char*>(&value), 8);
        if (type.starts_with('>')) std::ranges::reverse(number);
        bytes += number;
    }
    return bytes;
}

void putNpz(const std::filesystem::path& path, const std::map<std::string, std::string>& arrays) {
    zip_t* archive = zip_open(path.c_str(), ZIP_CREATE, nullptr);
    for (const auto& [name, bytes] : arrays)
        zip_file_add(archive, (name + ".npy").c_str(),
                     zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
    zip_close(archive);
}

}  // namespace

class TrackReadingTest : public QObject {
    Q_OBJECT

    TrackFile read(const std::string& bytes, const TrackOptions& options = kSceneUnits,
                   const char* name = "t.csv") {
        putBytes(folder_ / name, bytes);
        return readTracks(folder_ / name, options);
    }

    DepthLog dives(const std::string& bytes) {
        putBytes(folder_ / "log.csv", bytes);
        return readDepthLog(folder_ / "log.csv", {}, {.threshold = 4, .surfaceOffset = 3});
    }

    ScratchFolder folder_;

private Q_SLOTS:
    void everyFormatGivesTheSameTracks_data() {
        QTest::addColumn<QString>("format");
        QTest::addColumn<QByteArray>("text");
        const auto add = [](const char* format, const std::string& text, const char* name = nullptr) {
            QTest::newRow(name != nullptr ? name : format) << format << QByteArray::fromStdString(text);
        };
        add("a long table", "time,id,x,y\n" + kSceneRows);
        add("idtracker.ai",
            "seconds,x1,y1,x2,y2\n0,0,0,0,8\n0.1,1.5,0,0,6\n0.2,3,0,nan,nan\n0.3,4.5,0,0,2\n");
        add("idTracker",
            "X1\tY1\tProbId1\tX2\tY2\tProbId2\t\n0\t0\tNaN\t0\t8\t1\n1."
            "5\t0\t1\t0\t6\t1\n3\t0\t1\tNaN\tNaN\tNaN\n"
            "4.5\t0\t1\t0\t2\t1\n");
        add("ToxTrac",
            "0\t0\t1\t0\t0\t1\r\n1\t0\t1\t1.5\t0\t1\r\n2\t0\t1\t3\t0\t1\r\n3\t0\t1\t4."
            "5\t0\t1\r\n0\t0\t2\t0\t8\t1\r\n"
            "1\t0\t2\t0\t6\t1\r\n2\t0\t2\t0\t4\t0\r\n3\t0\t2\t0\t2\t1\r\n0\t1\t1\t50\t50\t1\r\n");
        add("a wide table",
            "time,fish1.x,fish1.y,fish2.x,fish2.y\n0,0,0,0,8\n0.1,1.5,0,0,6\n0.2,3,0,NA,NA\n0.3,4.5,0,0,2\n");
        add("idtracker.ai", R"("time" "x1" "y1" "x2" "y2"
"1" 0 0 0 0 8
"2" 0.1 1.5 0 0 6
"3" 0.2 3 0 NA NA
"4" 0.3 4.5 0 0 2
)",
            "from R's write.table");
        add("Tracktor",
            ",frame,pos_x,pos_y,id\n0,3.0,0,0,A\n1,3.0,0,8,B\n2,4.0,1.5,0,A\n3,4.0,0,6,B\n4,5.0,3,0,A\n5,6.0,"
            "4.5,0,A\n"
            "6,6.0,0,2,B\n");
        add("DeepLabCut",
            "scorer,n,n,n,n,n,n,n,n,n\nindividuals,f1,f1,f1,f1,f1,f1,f2,f2,f2\n"
            "bodyparts,head,head,head,tail,tail,tail,head,head,head\n"
            "coords,x,y,likelihood,x,y,likelihood,x,y,likelihood\n0,0,0,1,-1,0,1,0,8,1\n1,1.5,0,1,1,0,1,0,6,"
            "1\n"
            "2,3,0,1,,,,-1,-1,-1\n3,4.5,0,1,4,0,1,0,2,1\n");
        add("SLEAP",
            "frame_idx,video_path,inst0.track,inst0.h.x,inst0.h.y,inst1.track,inst1.h.x,inst1.h.y\n0,v,a,0,0,"
            "b,0,8\n"
            "1,v,b,0,6,a,1.5,0\n2,v,a,3,0,,,\n3,v,a,4.5,0,b,0,2\n",
            "SLEAP by frame");
        add("SLEAP",
            "frame_idx,track,node,x,y,score\n0,a,h,1,0,1\n0,b,h,1,8,1\n0,a,t,-1,0,1\n0,b,t,-1,8,1\n1,a,h,2,0,"
            "1\n"
            "1,a,t,1,0,1\n1,b,h,1,6,1\n1,b,t,-1,6,1\n2,a,h,4,0,1\n2,a,t,2,0,1\n2,b,h,0,0,0\n3,a,h,5,0,1\n3,a,"
            "t,4,0,1\n"
            "3,b,h,1,2,1\n3,b,t,-1,2,1\n",
            "SLEAP by point");
        add("TrackMate",
            "ID,TRACK_ID,POSITION_X,POSITION_Y,POSITION_T,FRAME\nSpot ID,Track ID,X,Y,T,Frame\nSpot ID,Track "
            "ID,X,Y,T,Frame\n"
            ",,(pixel),(pixel),(frame),\n1,0,0,0,0,0\n2,1,0,8,0,0\n3,0,1.5,0,1,1\n4,1,0,6,1,1\n5,0,3,0,2,2\n"
            "6,None,9,9,2,2\n7,0,4.5,0,3,3\n8,1,0,2,3,3\n");
        add("AnimalTA",
            "Frame;Time;X_Arena0_Ind0;Y_Arena0_Ind0;X_Arena0_Ind1;Y_Arena0_Ind1;X_Arena1_Ind0;Y_Arena1_Ind0\n"
            "0;0;0;0;0;8;50;50\n3;0.1;1.5;0;0;6;50;50\n6;0.2;3;0;NA;NA;50;50\n9;0.3;4.5;0;0;2;50;50\n");
        add("a long table",
            "Date,Time,id,x,y,missing\n31-Jan-2024,23:59:59.8,1,0,0,0\n31-Jan-2024,23:59:59.8,2.0,0,8,0\n"
            "31-Jan-2024,23:59:59.9,1.0,1.5,0,0\n31-Jan-2024,23:59:59.9,2,0,6,0\n01-Feb-2024,00:00:00,1,3,0,"
            "0\n"
            "01-Feb-2024,00:00:00,2,0,4,1\n01-Feb-2024,00:00:00.1,1,4.5,0,0\n01-Feb-2024,00:00:00.1,2,0,2,0\n"
            "01-Feb-2024,00:00:00.2,2,-999,-999,0\n",
            "through midnight");
        add("SLEAP",
            "track,frame_idx,instance.score,head.x,head.y,head.score\nt0,0,1,0,0,1\nt1,0,1,0,8,1\nt0,1,1,1.5,"
            "0,1\n"
            "t1,1,1,0,6,1\nt0,2,1,3,0,1\nt1,2,1,,,\n,2,1,9,9,1\nt0,3,1,4.5,0,1\nt1,3,1,0,2,1\n");
        add("FastTrack",
            "xHead\txBody\tyBody\timageNumber\tid\n9\t0\t0\t0\t9\n9\t0\t8\t0\t10\n9\t1."
            "5\t0\t1\t9\n9\t0\t6\t1\t10\n"
            "9\t3\t0\t2\t9\n9\t4.5\t0\t3\t9\n9\t0\t2\t3\t10\n");
        add("a long table",
            "\xef\xbb\xbfTrial 4, x, y;;;\r\n\r\n;;;\r\n Time (s) "
            ";\"ID\";X;Y\r\n0,3;b;0;2\r\n0;a;0;0\r\n0;b;0;8\r\n;;;\r\n"
            "0,1;a;1,5;0\r\n0,1;b;0;6\r\n0,2;a;3;0\r\n0,2;b;NA;NA\r\n0,3;a;4,5;0\r\n0,3;a;4,5;0",
            "from a spreadsheet");
        add("a long table",
            "time,id,x,y\r12:00:00,a,500000,6000000\r12:00:00,b,500000,6000008\r12:00:00.1,a,500001.5,"
            "6000000\r"
            "12:00:00.1,b,500000,6000006\r12:00:00.2,a,500003,6000000\r12:00:00.3,a,500004.5,6000000\r"
            "12:00:00.3,b,500000,6000002\r",
            "a clock and a map");
    }

    void everyFormatGivesTheSameTracks() {
        QFETCH(QString, format);
        QFETCH(QByteArray, text);
        const bool timed = format == "AnimalTA";
        const TrackFile file = read(text.toStdString(), timed ? TrackOptions{.scale = 0.01} : kSceneUnits);
        QCOMPARE(file.format.c_str(), format);
        checkScene(file.tracks);
    }

    void arraysAndFoldersGiveThemToo() {
        checkScene(read(npyBytes("<f8", "4, 2, 2", kSceneCube), kSceneUnits, "t.npy").tracks);
        std::vector<double> transposed(16);
        for (std::size_t at = 0; at < 16; ++at)
            transposed[at / 4 + at / 2 % 2 * 4 + at % 2 * 8] = kSceneCube[at];
        checkScene(read(npyBytes(">f4", "4, 2, 2", transposed, "True"), kSceneUnits, "t.npy").tracks);

        const ScratchFolder tables;
        const std::string header = "frame,X (cm),X#wcentroid (cm),Y#wcentroid (cm),time,\n";
        putBytes(tables / "v_fish9.csv", header + "0,7,0,0,0\n1,7,1.5,0,0.1\n2,7,3,0,0.2\n3,7,4.5,0,0.3\n");
        putBytes(tables / "v_fish10.csv", header + "0,7,0,8,0\n1,7,0,6,0.1\n2,7,inf,inf,0.2\n3,7,0,2,0.3\n");
        putBytes(tables / "notes.txt", "fed at noon");
        putBytes(tables / "v_visual_field_fish9.npz", "PK");
        checkScene(readTracks(tables.path(), {}).tracks);
        putBytes(tables / "w_fish0.csv", header + "0,7,0,8,0\n1,7,0,6,0.1\n");
        QVERIFY(thrownMessage<InputError>([&] {
                    readTracks(tables.path(), {});
                }).contains("v or w with --video"));
        checkScene(readTracks(tables.path(), {.video = "v"}).tracks);

        const ScratchFolder session;
        create_directories(session / "trajectories/trajectories_csv");
        putBytes(session / "trajectories/trajectories.h5", "HDF");
        QVERIFY(thrownMessage<InputError>([&] {
                    readTracks(session.path(), {});
                }).contains("idtrackerai_format"));
        putBytes(session / "trajectories/trajectories_csv/areas.csv", "mean, median\n1, 1\n");
        putBytes(session / "trajectories/trajectories_csv/trajectories.csv",
                 "time,x1,y1,x2,y2\n0,0,0,0,8\n0.1,1.5,0,0,6\n0.2,3,0,nan,nan\n0.3,4.5,0,0,2\n");
        checkScene(readTracks(session.path(), {.scale = 0.01}).tracks);

        const ScratchFolder archives;
        const auto column = [](const std::vector<double>& values) { return npyBytes("<f8", "4,", values); };
        const std::string time = column({0, 0.1, 0.2, 0.3});
        putNpz(archives / "fish0.npz", {{"time", time},
                                        {"cm_per_pixel", npyBytes("<f8", "1,", {0.3})},
                                        {"X#wcentroid", column({0, 1.5, 3, 4.5})},
                                        {"Y#wcentroid", column({0, 0, 0, 0})}});
        putNpz(archives / "fish1.npz", {{"time", time},
                                        {"cm_per_pixel", npyBytes("<f8", "1,", {0.3})},
                                        {"missing", column({0, 0, 1, 0})},
                                        {"X#wcentroid", column({0, 0, 0, 0})},
                                        {"Y#wcentroid", column({8, 6, 4, 2})}});
        checkScene(readTracks(archives.path(), {}).tracks);

        // The half floats 1, -2, 4 and 0.5, of one animal.
        const std::string halves = npyBytes("<f2", "2, 2", {}) + std::string("\0\x3c\0\xc0\0\x44\0\x38", 8);
        const Vec3 size = read(halves, {.rate = 1, .scale = 1}, "t.npy").tracks.arena.size;
        QCOMPARE(size.x, 3);
        QCOMPARE(size.z, 2.5);
    }

    void optionsChooseColumnsPartsAndTheTank() {
        TrackOptions options{.scale = 0.01};
        options.nameColumns("time=Zeit, id=Tier,x=Ost,y=Nord");
        options.setTank("0.5");
        const Tracks tracks = read("Zeit,Tier,Ost,Nord\n" + kSceneRows, options).tracks;
        checkScene(tracks);
        SHOAL_NEAR(tracks.arena.wallDistance({0.03, 0, 0.04}), 0.2, 1e-6);

        const std::string parts =
            "scorer,n,n,n,n,n,n\nbodyparts,a,a,a,b,b,b\ncoords,x,y,likelihood,x,y,likelihood\n"
            "0,0,0,1,0,0,1\n4,2,0,1,8,0,0.2\n";
        const auto width = [&](const TrackOptions& chosen) {
            return read(parts, chosen).tracks.arena.size.x;
        };
        QCOMPARE(width({.rate = 1, .scale = 1}), 5);
        QCOMPARE(width({.rate = 1, .scale = 1, .part = "B"}), 8);
        QCOMPARE(width({.rate = 1, .scale = 1, .likelihood = 0.5}), 2);
        QCOMPARE(read(parts).tracks.rate, 2.5);
    }

    void roundedTimesGiveTheRateOfTheWholeSpan() {
        std::string text = "time,x,y\n";
        for (int frame = 0; frame <= 2400; ++frame) {
            if (frame < 100 || frame >= 130) text += fmt::format("{:.3f},{},0\n", frame / 240.0, frame);
        }
        const Tracks tracks = read(text, {.scale = 1}).tracks;
        SHOAL_NEAR(tracks.rate, 240, 1e-6);
        QCOMPARE(tracks.sightings[100].frame, 130U);
    }

    void unitsAreConvertedColumnByColumn() {
        const auto wayOf = [&](const std::string& text, const char* columns = nullptr) {
            TrackOptions options;
            if (columns != nullptr) options.nameColumns(columns);
            const Tracks tracks = read(text, options).tracks;
            return (tracks.sightings[1].position - tracks.sightings[0].position) *
                   static_cast<float>(tracks.rate);
        };
        // Each goes by 1, 2 and 3 m/s: right, down the image and deeper.
        for (const Vec3 way : {wayOf("time (min),x (m),y [cm],z_mm\n0,0,0,0\n0.5,30,6000,90000\n"),
                               wayOf("t,x,y,depth\nms,km,m,feet\n0,0,0,0\n1016,0.001016,2.032,10\n"),
                               wayOf("0;0;0;0\n500;50;100;1,5\n", "time=1:ms,x=2:cm,y=3,z=4 (m)"),
                               wayOf("a,b,c,d\n0,0,0,0\n1,1,2,3\n", "time=a,x=2:m,y=c,depth=d")}) {
            SHOAL_NEAR(glm::distance(way, Vec3(1, -3, 2)), 0, 1e-5);
        }
        // EthoVision's y points up.
        const Vec3 way = wayOf(
            "\"Number of header lines:\";\"3\"\n\"Trial time\";\"X center\";\"Y center\"\n"
            "\"s\";\"cm\";\"cm\"\n0;\"-\";\"-\"\n1;0;0\n2;100;200\n");
        QCOMPARE(way, Vec3(1, 0, -2));
        QCOMPARE(read("t (ms),x_cm,y,note\n0,0,0,a\n40,1,1,a\n", {}).columns,
                 R"x(time: "t (ms)" in ms; x: "x_cm" in cm; y: "y" in cm; not used: "note")x");
    }

    void timesOutrankFrameNumbers() {
        // The times are rounded to more than half a frame, or to more than a whole one.
        for (const double rate : {25.0, 60.0, 90.0, 240.0}) {
            std::string text = "frame,time,x,y\n";
            for (int frame = 0; frame < 2000; ++frame)
                text += fmt::format("{},{:.2f},{},0\n", frame, (frame + (frame < 500 ? 0 : 7 * rate)) / rate,
                                    frame);
            const Tracks tracks = read(text, {.scale = 1}).tracks;
            SHOAL_NEAR(tracks.rate / rate, 1, 2e-3);
            QCOMPARE(tracks.sightings[499].frame, 499U);
            SHOAL_NEAR(tracks.sightings[500].frame, 500 + 7 * rate, rate / 50);
            QCOMPARE(tracks.frames() - tracks.sightings[500].frame, 1500U);
        }
        QCOMPARE(read("frame,time,x,y\n0,0,0,0\n1,0.04,1,0\n2,0.12,3,0\n3,0.16,4,0\n").tracks.frames(), 5U);
    }

    void anUnseenPartNeverMovesTheAnimal() {
        for (const int every : {2, 10, 50}) {
            std::string text = "scorer,n,n,n,n\nbodyparts,snout,snout,tail,tail\ncoords,x,y,x,y\n";
            for (int frame = 1; frame <= 100; ++frame)
                text += fmt::format("{0},{1},5,{2}\n", frame, frame + 40,
                                    frame % every == 0 ? "," : fmt::format("{},5", frame));
            const Distribution speeds = measureTracks(read(text).tracks).distributions[kSpeed];
            SHOAL_NEAR(speeds.quantile(0), 0.1, 1e-5);
            SHOAL_NEAR(speeds.quantile(1), 0.1, 1e-5);
            QVERIFY(speeds.size() > 90);
        }
    }

    void idsAreOneAnimalHoweverTheyAreSpelled() {
        QCOMPARE(read("frame,id,x,y\n0,Zoë,0,0\n1,ZOË,1,0\n2,zoe\u0308.,2,0\n").tracks.animals.size(), 1U);
        QCOMPARE(read("frame,id,x,y\n0,a,0,0\n1,A,1,0\n1,a,2,0\n").tracks.animals.size(), 2U);
    }

    void twoRecordingsAreNeverOneSchool() {
        // The animal goes 1 m a second in the first, and 2 m in the second.
        const auto table = [](const char* header, const char* first, const char* second) {
            std::string text = fmt::format("{},x_m,y\n", header);
            for (int time = 0; time < 5; ++time) {
                text += fmt::format("{}{},{},0\n{}{},{},0\n", first, time, time, second, time, 2 * time);
            }
            return text;
        };
        const std::vector<std::array<std::string, 3>> cases{
            {table("time", "2024-03-05 10:00:0", "2024-03-06 09:00:0"), "2024-03-05", "2024-03-06"},
            {table("day,time", "05-Mar-2024,", "05-Mar-2025,"), "2024-03-05", "2025-03-05"},
            {table("trial,time", "a,", "b,10"), "a", "b"},
            {table("trial,tank,time", "1,a,", "1,b,"), "1/a", "1/b"},
            {table("date,trial,frame", "2024-03-05,1,", "2024-03-06,1,"), "2024-03-05/1", "2024-03-06/1"}};
        for (const auto& each : cases) {
            const QString message = thrownMessage<InputError>([&] { read(each[0], {.rate = 1}); });
            QVERIFY2(message.contains((each[1] + " or " + each[2] + " with --video").c_str()),
                     qPrintable(message));
            QCOMPARE(read(each[0], {.rate = 1, .video = each[1]}).tracks.arena.size.x, 4);
            QCOMPARE(read(each[0], {.rate = 1, .video = each[2]}).tracks.arena.size.x, 8);
        }
        TrackOptions asOne;
        asOne.nameColumns("video=none");
        QCOMPARE(read(cases[0][0], asOne).tracks.frames(), 23U * 3600 + 5);
        QCOMPARE(read("trial,time,x_m,y\na,0,0,0\na,1,1,0\nb,2,2,0\nb,3,3,0\n", {}).tracks.frames(), 4U);
    }

    void aRunsTracksWrapWithoutTheirScenario() {
        const auto tracksOf = [&](const std::function<double(int)>& placeAt) {
            std::string text = "time_s,id,x,y,z,throttle\n";
            for (int frame = 0; frame < 1000; ++frame)
                text += fmt::format("{},1,{},-2,1,\n", frame / 25.0, placeAt(frame));
            return read(text, {}).tracks;
        };
        const Tracks wrapping = tracksOf([](int frame) { return std::remainder(0.123 * frame, 10); });
        const Distribution speeds = measureTracks(wrapping).distributions[kSpeed];
        SHOAL_NEAR(speeds.mean(), 0.123 * 25, 0.01);
        SHOAL_NEAR(wrapping.arena.size.x, 10, 0.02);
        // Neither a tracker's slip nor a quick swimmer between walls is a wrap.
        QVERIFY(tracksOf([](int frame) { return frame == 100 ? 4 : frame / 100.0 - 5; }).arena.shape !=
                Arena::Shape::Periodic);
        QVERIFY(tracksOf([](int frame) { return 5 * std::sin(2 * frame); }).arena.shape !=
                Arena::Shape::Periodic);
    }

    void aLongTableInUtf16IsReadWhole() {
        std::string text = "time,x,y,note\r\n";
        for (int row = 0; row < 4500; ++row) text += fmt::format("{0},{0},0,{1:1000}\r\n", row, 'a');
        std::string wide(2 * text.size() + 2, '\0');
        wide.replace(0, 2, "\xff\xfe");
        for (std::size_t at = 0; at < text.size(); ++at) wide[2 + 2 * at] = text[at];
        QCOMPARE(read(wide).tracks.sightings.size(), 4500U);
    }

    void faultsCarryTheirKind() {
        const auto kindOf = [&](const std::string& bytes, const char* columns = nullptr) {
            try {
                TrackOptions options;
                if (columns != nullptr) options.nameColumns(columns);
                read(bytes, options);
            } catch (const InputError& error) {
                return error.diagnostics()[0].kind;
            }
            return FaultKind::Invalid;
        };
        using enum FaultKind;
        QCOMPARE(kindOf("frame,x_m,y\n0,0,0\n"), Rate);
        QCOMPARE(kindOf("frame,time,individual,x_m,y,probability\n0,0,0,0,0,1\n1,1,0,1,1,1\n"), Rate);
        QCOMPARE(kindOf("time,x (px),y\n0,0,0\n"), Scale);
        QCOMPARE(kindOf("time,x (m),y (cubits)\n0,0,0\n"), Scale);
        QCOMPARE(kindOf("time (moons),x_m,y\n0,0,0\n"), Columns);
        QCOMPARE(kindOf("a,b\n0,0\n"), Columns);
        QCOMPARE(kindOf("time,x1_m,y1,tag\n0,0,0,a\n1,1,1,a\n", "id=tag"), Columns);
        QCOMPARE(kindOf("time,x_m,y,z,d\n0,0,0,0,0\n1,1,1,1,1\n", "z=z,depth=d"), Columns);
        QCOMPARE(kindOf("time,video,id,x_m,y\n0,a,1,0,0\n1,a,1,1,1\n0,b,2,0,0\n1,b,2,1,1\n"), Video);
        QCOMPARE(kindOf("time,depth\n0,0\n"), DiveThreshold);
    }

    void faultsAreNamed() {
        const auto refuses = [&](const std::string& bytes, const char* words,
                                 const TrackOptions& options = kSceneUnits, const char* name = "t.csv") {
            const QString message = thrownMessage<InputError>([&] { read(bytes, options, name); });
            QVERIFY2(message.contains(words), qPrintable(message));
        };
        refuses("x1,y1\n0,0\n1,1\n", "--rate", {.scale = 1});
        refuses("time,x,y\n0,0,0\n1,1,1\n", "--scale", {});
        refuses("", "empty");
        refuses("time,x,y\n", "no positions");
        refuses("Zeit,id,x,y\n" + kSceneRows, "\"Zeit\", \"id\", \"x\", \"y\"; name or number");
        refuses("time,Tier,x,y\n" + kSceneRows, "t.csv:3: there are two positions in one frame");
        refuses("time,x,y\n0,0,0\n\n1,1O,1\n", "t.csv:4: x: \"1O\" is not a number");
        refuses("time;x;y\n0,5;0;0\n1;1.234;1\n", "t.csv:3: x: \"1.234\" has a point, but line 2");
        refuses("time,x,y\n0,0,0\n1,1,5,1\n", "t.csv:3: the row has 4 cells");
        refuses("time x y\n1 0 0 0\n", "row.names=FALSE");
        refuses("time,x,y\n# a comment\n#REF!,0,0\n", "t.csv:3: time: \"#REF!\" is not a number");
        refuses("time,x,y\n0,0,0\n1,1", "t.csv:3: y: the row ends");
        refuses("time,x,y\n0,0,0\n\"1,1,1\n2,2,2\n", "t.csv:3: a quotation mark");
        refuses("frame,x,y\n0,0,0\n1,0,0\n1e12,1,1\n", "more frames than the limit");
        refuses("time,depth\n0,1\n", "--dive-threshold");
        refuses(npyBytes("|O", "", {}), "export CSV", kSceneUnits, "t.npy");
        refuses(npyBytes("<f8", "4, 4", kSceneCube), "frames × animals", kSceneUnits, "t.npy");
        refuses(npyBytes("<f8", "5, 2, 2", kSceneCube), "cut short", kSceneUnits, "t.npy");
        refuses(npyBytes("<f8", "99999999999, 99999999999, 2", {}), "limit", kSceneUnits, "t.npy");
        refuses("PK", "not a NumPy archive", kSceneUnits, "t.npz");
    }

    void aLoggerGivesItsWholeDives() {
        // It starts under water and passes midnight; 7 m is not deeper than 4 m once 3 m are taken off.
        for (const auto& [before, after] :
             {std::pair("05/01/2002", "06/01/2002"), std::pair("1/5/02", "1/6/02"),
              std::pair("2002-01-05", "2002-01-06")}) {
            const DepthLog log = dives(fmt::format(
                "Depth "
                "record\ndate;time;depth\n{0};23:59:40;9\n{0};23:59:45;7\n{0};23:59:50;7,5\n{0};23:59:55;\n"
                "{1};00:00:00;23\n{1};00:00:05;3\n{1};00:00:10;8\n{1};00:00:15;2\n",
                before, after));
            QCOMPARE(log.dives.size(), 2U);
            QCOMPARE(log.dives[0].surface, 5);
            QCOMPARE(log.dives[0].start, 10);
            QCOMPARE(log.dives[0].end, 25);
            QCOMPARE(log.dives[0].maxDepth, 20);
            QCOMPARE(log.dives[1].end, 35);
            QCOMPARE(log.gapShare, 0.125);
            QCOMPARE(log.notes.size(), 2U);
        }
        QVERIFY(thrownMessage<InputError>([&] {
                    dives("time,depth\n0,1\n5,1\n2,1\n9,1\n");
                }).contains("log.csv:4: the time goes back"));
    }

    void everySpellingOfTimeAndDepthGivesTheSameDive() {
        // 36 s to 10 m, which is 13 m before the offset, across a midnight.
        const std::vector<std::array<const char*, 4>> logs{
            {"Time (minutes),Depth (feet)", "0,0", "0.6,42.65", "1.2,0"},
            {"hours,Press(Bar)", "0,0", "0.01,1.3067", "0.02,0"},
            {"time_ms,pressure_psi", "0,0", "36000,18.953", "72000,0"},
            {"date,depth", "45322.99958333,0", "45323,13", "45323.00041667,0"},
            {"time,depth", "23:59:24,0", "00:00:00,13", "00:00:36,0"},
            {"time,depth", "23:59:24 31-Jan-2024,0", "00:00:00 01-Feb-2024,13", "00:00:36 01-Feb-2024,0"},
            {"time,depth", "2024-01-31T23:59:24Z,0", "2024-02-01T01:00:00+01:00,13",
             "2024-01-31 18:30:36 -0530,0"},
            {"time,depth", "January 31 2024 11:59:24 PM UTC,0", "Feb 1 2024 12:00:00 am,13",
             "1 feb 24 0:00:36,0"},
            {"date,time,depth", "24-01-31,23:59:24,0", "24-02-01,0:00,13", "24-02-01,0:00:36,0"},
            {"date,time,depth", "20240131,86364,0", "20240201,0,13", "20240201,36,0"},
            {"date,time,depth", "2024-01-31,0,0", "2024-02-01,36,13", "2024-02-01,72,0"},
            {"date,time,depth", "2024-01-31,2024-01-31 23:59:24,0", "2024-02-01,2024-02-01 00:00:00,13",
             "2024-02-01,2024-02-01 00:00:36,0"},
            {"DeployID,Ptt,Day,Time,Depth", "a,1,31-Jan-2024,23:59:24,0", "a,1,01-Feb-2024,00:00:00,13",
             "a,1,01-Feb-2024,00:00:36,0"},
            {"Day,Time,Depth", "31-Jan-2024,86364,0", "01-Feb-2024,0,13", "01-Feb-2024,36,0"},
            {"Date/Time,depth", "0 days 23:59:24,0", "1 days 00:00:00,13", "1 days 00:00:36,0"},
            {"time (mm:ss),depth", "59:24,0", "60:00,13", "60:36,0"}};
        for (const auto& rows : logs) {
            const DepthLog log = dives(fmt::format("{}\n{}\n{}\n{}\n", rows[0], rows[1], rows[2], rows[3]));
            QVERIFY2(log.dives.size() == 1 && std::abs(log.dives[0].start - 36) < 1e-6 &&
                         std::abs(log.dives[0].end - 72) < 1e-6 &&
                         std::abs(log.dives[0].maxDepth - 10) < 1e-3,
                     rows[1]);
        }
        QVERIFY(
            thrownMessage<InputError>([&] { dives("time,depth\n0,0\n1,-20\n2,0\n"); }).contains("--y-up"));
        QVERIFY(thrownMessage<InputError>([&] { dives("time,depth (cubits)\n0,0\n"); }).contains("cubits"));
        QVERIFY(thrownMessage<InputError>([&] {
                    dives("time,depth\n45322.5,0\n45322.501,9\n");
                }).contains("time=1:days"));
    }

    void rowsOfOtherSensorsAreNoGaps() {
        std::string text = "time,depth,light\n";
        for (int time = 0; time <= 100; ++time)
            text += fmt::format("{},{},1\n", time,
                                time % 10 != 0            ? ""
                                : time >= 30 && time < 60 ? "13"
                                                          : "0");
        const DepthLog log = dives(text);
        QCOMPARE(log.dives.size(), 1U);
        QCOMPARE(log.dives[0].end - log.dives[0].start, 30);
        QCOMPARE(log.gapShare, 0);
    }

    void aDiveWhoseBottomIsMissingHasNoPartInTheMeanDepth() {
        std::string text = "time,depth\n";
        int time = 0;
        for (const int depth : {0, 13, 23, 13, 0, 13, -999, 13, 0, 9, -999, 13, 33, 13, 0})
            text += fmt::format("{},{}\n", time++, depth);
        const ScratchFolder out;
        const MeasureSummary summary = writeDives(out.path(), dives(text), CsvDialect::Standard);
        const std::map<std::string_view, double> values(summary.begin(), summary.end());
        QCOMPARE(values.at("dives"), 3);
        QCOMPARE(values.at("dive_depth"), 25);
    }

    void aDiveSurvivesThreeMissingReadings() {
        for (const char* missing : {"{0},a,\n", "{0},a,-999\n", "{0},b,0\n"}) {
            for (const int count : {3, 4}) {
                // One diver is deep from 10 to 20 s and from 25 to 27 s, and another at the surface
                // throughout.
                std::string text = "time,id,depth\n";
                for (int time = 0; time < 30; ++time) {
                    const bool deep = (time >= 10 && time < 20) || time == 25 || time == 26;
                    text += time >= 12 && time < 12 + count
                                ? fmt::format(fmt::runtime(missing), time)
                                : fmt::format("{0},b,0\n{0},a,{1}\n", time, deep ? 9 : 0);
                    if (time >= 12 && time < 12 + count && missing[4] == 'a')
                        text += fmt::format("{},b,0\n", time);
                }
                const DepthLog log = dives(text);
                QCOMPARE(log.dives.size(), count == 3 ? 2U : 1U);
                QCOMPARE(log.dives[0].end - log.dives[0].start, count == 3 ? 10 : 2);
                QCOMPARE(log.divers[log.dives[0].diver].id, "a");
                SHOAL_NEAR(log.gapShare, count / 60.0, 1e-12);
            }
        }
        const DepthLog log = dives("time,depth\n0,0\n1,9\n2,0\n3,0\n60,0\n61,9\n62,0\n");
        QCOMPARE(log.dives.size(), 2U);
        QVERIFY(std::isnan(log.dives[0].surface));
    }
};

SHOAL_TEST(TrackReadingTest)
#include "track_reading_test.moc"
