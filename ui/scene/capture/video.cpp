#include "ui/scene/capture/video.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QDir>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <filesystem>
#include <optional>
#include <stdexcept>

#include "core/base/named_file.h"
#include "ui/jobs/job.h"
#include "ui/scene/scene_view.h"
#include "ui/scene/stage/film_camera.h"

namespace shoal::ui {
namespace {

constexpr int kVideoPollMilliseconds = 20;

[[noreturn]] void failVideo(const QString& message) {
    throw std::runtime_error(message.toStdString());
}

/// Collects frames in a temporary folder beside the target, and moves the result into place at the end.
class VideoSink {
    Q_DECLARE_TR_FUNCTIONS(VideoSink)

public:
    explicit VideoSink(const VideoRequest& request)
        : target_(QDir::cleanPath(request.path)),
          encoded_(request.format == VideoFormat::Mp4),
          staging_(target_.absoluteDir().filePath(".shoal-video-XXXXXX")),
          result_(staging_.filePath(encoded_ ? "film.mp4" : "frames")) {
        if (!staging_.isValid())
            failVideo(tr("Cannot write in %1: %2").arg(target_.absolutePath(), staging_.errorString()));
        if (encoded_) {
            if (target_.isDir()) failVideo(tr("%1 is a folder.").arg(target_.filePath()));
            film_.emplace(target_.filePath().toStdU16String(), FileKind::Export);
            startEncoder(request);
        } else if (target_.exists() && !(target_.isDir() && QDir(target_.filePath()).isEmpty())) {
            failVideo(tr("%1 is already in use. Choose a new or empty folder.").arg(target_.filePath()));
        } else {
            QDir().mkdir(result_);
        }
    }

    ~VideoSink() {
        if (encoder_.state() == QProcess::NotRunning) return;
        encoder_.kill();
        encoder_.waitForFinished();
    }

    void add(const QImage& picture) {
        if (picture.isNull()) failVideo(tr("The graphics driver could not draw a picture of this size."));
        if (!encoded_) return savePicture(picture, result_ + QString::asprintf("/frame-%06d.png", ++count_));
        if (encoder_.state() == QProcess::NotRunning) failEncoder();
        const QImage bytes = picture.convertToFormat(QImage::Format_RGBX8888);
        encoder_.write(reinterpret_cast<const char*>(bytes.constBits()), bytes.sizeInBytes());
    }

    /// Waits a moment. True when the encoder has taken every frame so far.
    bool drained() {
        if (!encoded_) return true;
        if (encoder_.state() == QProcess::NotRunning) failEncoder();
        while (encoder_.bytesToWrite() > 0 && encoder_.waitForBytesWritten(kVideoPollMilliseconds)) {
        }
        return encoder_.bytesToWrite() == 0;
    }

    /// Waits a moment. True when the file is complete.
    bool closed() {
        if (encoder_.state() == QProcess::NotRunning) return true;
        encoder_.closeWriteChannel();
        return encoder_.waitForFinished(kVideoPollMilliseconds);
    }

    void commit() {
        if (encoded_ && (encoder_.exitStatus() != QProcess::NormalExit || encoder_.exitCode() != 0))
            failEncoder();
        if (!encoded_) QDir().rmdir(target_.absoluteFilePath());
        std::filesystem::rename(result_.toStdU16String(), target_.absoluteFilePath().toStdU16String());
    }

private:
    void startEncoder(const VideoRequest& request) {
        const QString program = ffmpegProgram();
        if (program.isEmpty()) failVideo(tr("MP4 files need the program ffmpeg, which is not installed."));
        // Without -xerror, some versions report a full disk and still exit with 0.
        QStringList arguments =
            QStringLiteral(
                "-loglevel error -xerror -f rawvideo -pixel_format rgb0 -video_size %1x%2 -framerate %3 -i "
                "pipe:0 "
                "-vf crop=trunc(iw/2)*2:trunc(ih/2)*2,scale=out_color_matrix=bt709:out_range=tv -colorspace "
                "bt709 "
                "-color_primaries bt709 -color_trc iec61966-2-1 -color_range tv "
                "-c:v libx264 -pix_fmt yuv420p -crf 18 -movflags +faststart")
                .arg(request.size.width())
                .arg(request.size.height())
                .arg(request.framesPerSecond)
                .split(' ');
        encoder_.setProcessChannelMode(QProcess::MergedChannels);
        encoder_.start(program, arguments << "file:" + result_);
        if (!encoder_.waitForStarted()) failEncoder();
    }

    [[noreturn]] void failEncoder() {
        const QString said = QString::fromLocal8Bit(encoder_.readAll()).trimmed();
        failVideo(tr("ffmpeg failed: %1\n\nAn MP4 file needs an ffmpeg with the encoder libx264. Numbered "
                     "PNG files do not.")
                      .arg(said.isEmpty() ? encoder_.errorString() : said));
    }

    QFileInfo target_;
    bool encoded_;
    QTemporaryDir staging_;
    QString result_;
    std::optional<NamedFile> film_;  ///< holds the name while ffmpeg writes
    QProcess encoder_;
    int count_ = 0;
};

}  // namespace

int VideoRequest::frameCount() const {
    return static_cast<int>(std::clamp(std::round((to - from) / speed * framesPerSecond), 1.0, 1e9));
}

QString ffmpegProgram() {
    return QStandardPaths::findExecutable("ffmpeg");
}

void savePicture(const QImage& picture, const QString& path) {
    const bool jpeg =
        path.endsWith(".jpg", Qt::CaseInsensitive) || path.endsWith(".jpeg", Qt::CaseInsensitive);
    QBuffer buffer;
    if (!picture.save(&buffer, jpeg ? "JPEG" : "PNG", jpeg ? 92 : -1)) {
        failVideo(VideoSink::tr("The graphics driver could not draw a picture of this size."));
    }
    NamedFile(path.toStdU16String(), FileKind::Picture)
        .write({buffer.data().constData(), static_cast<std::size_t>(buffer.data().size())});
}

bool recordVideo(SceneView& view, const SnapshotSource& source, const VideoRequest& request,
                 const std::function<bool(int)>& progress) {
    const std::unique_ptr<FilmCamera> camera = view.film(request.size);
    if (!camera) failVideo(VideoSink::tr("There is no 3D view to film."));
    VideoSink sink(request);
    const double step = 1.0 / request.framesPerSecond;
    const auto timeOf = [&](int frame) { return request.from + frame * step * request.speed; };

    int done = 0;
    bool canceled = false;
    const auto waitUntil = [&](const std::function<bool()>& ready) {
        do {
            QCoreApplication::processEvents();
            canceled = canceled || !progress(done);
        } while (!ready());
    };
    // The next snapshot is made while this one is drawn.
    std::shared_ptr<const Snapshot> next;
    Job job;
    const auto make = [&](int frame) {
        job.start([&, frame](const Progress&) { next = source(timeOf(frame)); });
    };
    make(0);
    for (; done < request.frameCount(); ++done) {
        waitUntil([&] { return job.wait(kVideoPollMilliseconds); });
        if (canceled) return false;
        job.rethrow();
        std::shared_ptr<const Snapshot> snapshot = next;
        if (!snapshot) failVideo(VideoSink::tr("The run has no state at %1 s.").arg(timeOf(done)));
        if (done + 1 < request.frameCount()) make(done + 1);
        sink.add(camera->next(std::move(snapshot), timeOf(done), step));
        waitUntil([&] { return canceled || sink.drained(); });
    }
    waitUntil([&] { return canceled || sink.closed(); });
    if (!canceled) sink.commit();
    return !canceled;
}

}  // namespace shoal::ui
