#include "ui/scene/import/model_limits.h"

#include <QFile>
#include <QFileInfo>
#include <QJsonArray>
#include <QLocale>

#include "core/base/error.h"
#include "core/base/known_files.h"

namespace shoal::ui {
namespace {

/// glTF 2 keeps its parts in arrays, and glTF 1 in objects.
QList<QJsonObject> gltfParts(const QJsonValue& list) {
    QList<QJsonObject> parts;
    for (const QJsonValueRef part : list.toArray()) parts.append(part.toObject());
    for (const QJsonValueRef part : list.toObject()) parts.append(part.toObject());
    return parts;
}

}  // namespace

void refuseModel(const QString& cause) {
    throw InputError(cause.toStdString());
}

void checkModelCount(double count, std::size_t limit, const QString& things) {
    if (count <= static_cast<double>(limit)) return;
    refuseModel(ModelText::tr("it has %1 %2, and the limit is %3")
                    .arg(QLocale().toString(count, 'f', 0), things, QLocale().toString(qulonglong{limit})));
}

QByteArray readModelFile(const QString& path) {
    const QFileInfo info(path);
    if (!info.exists()) refuseModel(ModelText::tr("there is no such file"));
    if (!info.isFile()) refuseModel(ModelText::tr("it is not a plain file"));
    constexpr double kMebibyte = 1 << 20;
    checkModelCount(std::ceil(static_cast<double>(info.size()) / kMebibyte), kMaxModelBytes >> 20,
                    ModelText::tr("MiB"));
    noteInput(path.toStdU16String());
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) refuseModel(file.errorString());
    return file.read(info.size());
}

void checkGltfHeader(const QJsonObject& header) {
    checkModelCount(static_cast<double>(gltfParts(header["nodes"]).size()), kMaxModelNodes,
                    ModelText::tr("nodes"));
    for (const QJsonObject& buffer : gltfParts(header["buffers"])) {
        checkModelCount(buffer["byteLength"].toDouble(), kMaxModelBytes, ModelText::tr("bytes in a buffer"));
    }
    double values = 0;
    for (const QJsonObject& accessor : gltfParts(header["accessors"]))
        values += std::abs(accessor["count"].toDouble());
    // Three corners to a triangle, each with an index and a handful of attributes.
    checkModelCount(values, kMaxModelTriangles * 3 * 8, ModelText::tr("array elements"));
}

}  // namespace shoal::ui
