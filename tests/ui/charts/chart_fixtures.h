#pragma once

#include <QFile>
#include <QRegularExpression>
#include <QSettings>
#include <QTemporaryDir>
#include <QXmlStreamReader>

#include "core/scenario/scenario_file.h"
#include "tests/support/test.h"
#include "ui/document/document.h"

namespace shoal::test {

/// Gives each test function a folder and settings of its own, and fails it on a Qt warning.
class ChartFixture : public QObject {
    Q_OBJECT

protected:
    QString path(const QString& name) const { return folder_->filePath(name); }

private Q_SLOTS:
    void init() {
        folder_ = std::make_unique<QTemporaryDir>();
        QCoreApplication::setOrganizationName("ShoalTests");
        QSettings::setDefaultFormat(QSettings::IniFormat);
        QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, path("settings"));
        QTest::failOnWarning(QRegularExpression("^(?!QStandardPaths)"));
    }

private:
    std::unique_ptr<QTemporaryDir> folder_;
};

/// Dolphin 1 hunts all the time in a small tank, so that a minute holds catches, an alarm and a breath.
inline Scenario huntingTank() {
    return parseScenario(R"(
        format = 1
        name = "Tank"
        [world]
        size = [24, 10, 24]
        [kelp]
        count = 4
        [plankton]
        [species.fish]
        count = 60
        spawn = { center = [0, -5, 0], radius = 3 }
        flock = { radius = 3 }
        [species.dolphin]
        count = 0
        body = { length = 2.4, radius = 0.3, mass = 200 }
        swim = { speed = 3 }
        hunt = { prey = ["fish"], trigger = "rate", rate = 1, radius = 20, strike_success = 0.9 }
        oxygen = { drain = 0.03 }
        [[place]]
        species = "dolphin"
        position = [4, -6, 0]
        [[place]]
        species = "dolphin"
        position = [-4, -6, 0]
    )")
        .scenario;
}

inline void advanceTo(ui::Document& document, double seconds) {
    document.runTo(document.scenario().nearestTick(seconds));
    document.settle();
}

inline void openAndRun(ui::Document& document, const Scenario& scenario, double seconds) {
    document.open(scenario);
    document.settle();
    advanceTo(document, seconds);
}

inline QByteArray bytesOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// The lines of a text file.
inline QStringList linesOf(const QString& path) {
    return QString::fromUtf8(bytesOf(path)).remove(u'\r').split(u'\n', Qt::SkipEmptyParts);
}

/// What the text elements of an SVG drawing say; empty when it is not well-formed.
inline QStringList textsOfSvg(const QByteArray& svg) {
    QXmlStreamReader reader(svg);
    QStringList texts;
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text") {
            texts.append(reader.readElementText());
        }
    }
    return reader.hasError() ? QStringList() : texts;
}

}  // namespace shoal::test
