#include "ui/widgets/icons.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QSvgRenderer>

namespace shoal::ui {
namespace {

class PaletteIconEngine : public QIconEngine {
public:
    explicit PaletteIconEngine(QByteArray svg) : svg_(std::move(svg)) {}

    QIconEngine* clone() const override { return new PaletteIconEngine(svg_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        const qreal scale = painter->device()->devicePixelRatio();
        painter->drawPixmap(rect, pixmap(rect.size() * scale, mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QPalette::ColorGroup group = mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active;
        const QPalette::ColorRole role =
            mode == QIcon::Selected ? QPalette::HighlightedText : QPalette::WindowText;
        const QColor color = QApplication::palette().color(group, role);
        QPixmap& drawn = cache_[{size.width(), size.height(), color.rgb()}];
        if (drawn.isNull() && !size.isEmpty()) {
            drawn = QPixmap(size);
            drawn.fill(Qt::transparent);
            QPainter painter(&drawn);
            QSvgRenderer(QByteArray(svg_).replace("currentColor", color.name().toLatin1())).render(&painter);
        }
        return drawn;
    }

private:
    QByteArray svg_;
    std::map<std::tuple<int, int, QRgb>, QPixmap> cache_;
};

}  // namespace

QIcon icon(const QString& name) {
    QFile file(":/resources/icons/" + name + ".svg");
    if (!file.open(QIODevice::ReadOnly)) {
        qWarning("There is no icon named %s.", qPrintable(name));
        return {};
    }
    return QIcon(new PaletteIconEngine(file.readAll()));
}

QIcon applicationIcon() {
    QIcon drawn = icon("shoal");
    QIcon sized;
    for (const int side : {16, 32, 48, 128}) sized.addPixmap(drawn.pixmap(side));
    return sized;
}

}  // namespace shoal::ui
