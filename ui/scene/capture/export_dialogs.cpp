#include "ui/scene/capture/export_dialogs.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLabel>
#include <QMessageBox>
#include <QProgressDialog>
#include <QPushButton>
#include <QScopeGuard>

#include "ui/scene/capture/video.h"
#include "ui/scene/scene_view.h"
#include "ui/scene/stage/film_camera.h"

namespace shoal::ui {
namespace {

/// A form that starts with a picture's size.
class PictureDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(PictureDialog)

public:
    PictureDialog(const SceneView& view, const QString& title, QWidget* parent) : QDialog(parent) {
        setWindowTitle(title);
        auto* presets = new QComboBox;
        presets->addItem(tr("As on screen"), view.size() * view.devicePixelRatioF());
        presets->addItem(tr("HD, 1280 × 720"), QSize(1280, 720));
        presets->addItem(tr("Full HD, 1920 × 1080"), QSize(1920, 1080));
        presets->addItem(tr("4K, 3840 × 2160"), QSize(3840, 2160));
        presets->setPlaceholderText(tr("Custom"));
        form->addRow(tr("&Size"), presets);
        form->addRow(tr("&Width"), width_);
        form->addRow(tr("&Height"), height_);
        for (QSpinBox* side : {width_, height_}) {
            side->setRange(16, kLargestPicture);
            side->setSuffix(tr(" pixels"));
            connect(side, &QSpinBox::valueChanged, this,
                    [this, presets] { presets->setCurrentIndex(presets->findData(pictureSize())); });
        }
        connect(presets, &QComboBox::activated, this,
                [this, presets] { setPictureSize(presets->currentData().toSize()); });
        setPictureSize({1920, 1080});

        buttons->button(QDialogButtonBox::Ok)->setText(tr("Export…"));
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        auto* column = new QVBoxLayout(this);
        column->addLayout(form);
        column->addWidget(buttons);
    }

    QSize pictureSize() const { return {width_->value(), height_->value()}; }

    QDoubleSpinBox* addNumber(const QString& label, double value, double least, double most,
                              const QString& unit) {
        auto* box = new QDoubleSpinBox;
        box->setRange(least, most);
        box->setValue(value);
        box->setSuffix(unit);
        form->addRow(label, box);
        return box;
    }

    /// The first of `endings` is added to a name that has none of them, such as "drain-0.02".
    QString askForPath(const QString& name, const QString& filter, const QStringList& endings) {
        QFileDialog dialog(parentWidget(), windowTitle(), {}, filter);
        dialog.setAcceptMode(QFileDialog::AcceptSave);
        dialog.setDefaultSuffix(endings.value(0));
        dialog.selectFile(name);
        while (dialog.exec() == Accepted) {
            QString path = dialog.selectedFiles().value(0);
            if (endings.isEmpty() || endings.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive))
                return path;
            path += '.' + endings.first();
            if (!QFileInfo::exists(path)) return path;
            // The dialog has not yet asked whether to replace that file.
            dialog.selectFile(path);
        }
        return {};
    }

    QString fail(const QString& cause) {
        QMessageBox box(QMessageBox::Warning, windowTitle(), tr("Nothing was exported.") + "\n\n" + cause,
                        QMessageBox::Ok, parentWidget());
        box.setTextFormat(Qt::PlainText);
        box.exec();
        return {};
    }

    QFormLayout* form = new QFormLayout;
    QDialogButtonBox* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);

private:
    void setPictureSize(QSize size) {
        width_->setValue(size.width());
        height_->setValue(size.height());
    }

    QSpinBox* width_ = new QSpinBox;
    QSpinBox* height_ = new QSpinBox;
};

}  // namespace

QString exportStill(SceneView& view, QWidget* parent) {
    PictureDialog dialog(view, PictureDialog::tr("Export Picture"), parent);
    if (!view.canRender() || !view.snapshot())
        return dialog.fail(PictureDialog::tr("There is no 3D view to draw."));
    if (dialog.exec() != QDialog::Accepted) return {};
    QString path = dialog.askForPath("shoal.png", PictureDialog::tr("Pictures (*.png *.jpg *.jpeg)"),
                                     {"png", "jpg", "jpeg"});
    if (path.isEmpty()) return {};
    try {
        QGuiApplication::setOverrideCursor(Qt::WaitCursor);
        const auto restore = qScopeGuard(&QGuiApplication::restoreOverrideCursor);
        savePicture(view.renderStill(dialog.pictureSize()), path);
    } catch (const std::exception& error) {
        return dialog.fail(QString::fromUtf8(error.what()));
    }
    return path;
}

QString exportVideo(SceneView& view, const SnapshotSource& source, double from, double to, QWidget* parent) {
    PictureDialog dialog(view, PictureDialog::tr("Export Video"), parent);
    if (!view.canRender() || !view.snapshot())
        return dialog.fail(PictureDialog::tr("There is no 3D view to draw."));
    const auto* start = dialog.addNumber(PictureDialog::tr("&From"), from, 0, 1e7, PictureDialog::tr(" s"));
    const auto* end = dialog.addNumber(PictureDialog::tr("&To"), to, 0, 1e7, PictureDialog::tr(" s"));
    const auto* speed =
        dialog.addNumber(PictureDialog::tr("S&peed"), 1, 0.05, 100, PictureDialog::tr(" × real time"));
    auto* rate =
        dialog.addNumber(PictureDialog::tr("Frame &rate"), 30, 1, 120, PictureDialog::tr(" a second"));
    rate->setDecimals(0);
    const bool canEncode = !ffmpegProgram().isEmpty();
    auto* format = new QComboBox;
    if (canEncode) format->addItem(PictureDialog::tr("MP4 video"));
    format->addItem(canEncode ? PictureDialog::tr("Numbered PNG files")
                              : PictureDialog::tr("Numbered PNG files (install ffmpeg for MP4)"));
    dialog.form->addRow(PictureDialog::tr("F&ormat"), format);
    auto* summary = new QLabel;
    dialog.form->addRow(summary);
    // Tab visits widgets in the order in which they joined, so the buttons join again after these rows.
    dialog.buttons->setParent(nullptr);
    dialog.layout()->addWidget(dialog.buttons);

    VideoRequest request;
    const auto read = [&] {
        request = {start->value(),        end->value(),         speed->value(),
                   qRound(rate->value()), dialog.pictureSize(), {}};
        const bool valid = request.to > request.from;
        dialog.buttons->button(QDialogButtonBox::Ok)->setEnabled(valid);
        summary->setText(valid ? PictureDialog::tr("%1 frames, %2 s of film, with the %3 camera.")
                                     .arg(request.frameCount())
                                     .arg((request.to - request.from) / request.speed, 0, 'f', 1)
                                     .arg(cameraModeName(view.cameraMode()))
                               : PictureDialog::tr("The end must come after the start."));
    };
    read();
    for (const QDoubleSpinBox* box : {start, end, speed, static_cast<const QDoubleSpinBox*>(rate)}) {
        QObject::connect(box, &QDoubleSpinBox::valueChanged, summary, read);
    }
    if (dialog.exec() != QDialog::Accepted) return {};
    read();
    request.format = canEncode && format->currentIndex() == 0 ? VideoFormat::Mp4 : VideoFormat::Frames;
    request.path = request.format == VideoFormat::Mp4
                       ? dialog.askForPath("shoal.mp4", PictureDialog::tr("MP4 video (*.mp4)"), {"mp4"})
                       : dialog.askForPath("shoal-frames", PictureDialog::tr("Name of a new folder (*)"), {});
    if (request.path.isEmpty()) return {};

    try {
        QProgressDialog progress({}, PictureDialog::tr("Cancel"), 0, request.frameCount(), parent);
        progress.setWindowTitle(dialog.windowTitle());
        progress.setWindowModality(Qt::ApplicationModal);
        progress.setAutoReset(false);
        progress.show();
        const bool finished = recordVideo(view, source, request, [&](int done) {
            if (progress.wasCanceled()) return false;
            progress.setLabelText(
                PictureDialog::tr("%1 of %2 frames drawn").arg(done).arg(request.frameCount()));
            progress.setValue(done);
            return true;
        });
        return finished ? request.path : QString();
    } catch (const std::exception& error) {
        return dialog.fail(QString::fromUtf8(error.what()));
    }
}

}  // namespace shoal::ui
