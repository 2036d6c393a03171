#include "ui/scene/import/model_limits.h"

#include <QFile>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLocale>
#include <QtEndian>

#include "core/base/error.h"

namespace shoal::ui {
namespace {

QJsonObject gltfHeaderOf(const QByteArray& file) {
    QByteArray text = file;
    if (file.startsWith("glTF")) {
        constexpr qsizetype kJsonStart = 20;
        const auto word = [&](int index) { return qFromLittleEndian<quint32>(file.constData() + 4 * index); };
        // The words are the magic, the version, the file's length (often wrong in version 1) and the JSON's.
        if (file.size() < kJsonStart || (word(1) > 1 && word(2) > file.size()) ||
            word(3) > file.size() - kJsonStart) {
            refuseModel(ModelText::tr("the file is cut short"));
        }
        text = file.mid(kJsonStart, word(3));
    }
    while (text.endsWith('\0')) text.chop(1);
    QJsonParseError error{};
    const QJsonDocument document = QJsonDocument::fromJson(text, &error);
    if (!document.isObject()) {
        refuseModel(
            ModelText::tr("it is not valid glTF (%1 at byte %2)").arg(error.errorString()).arg(error.offset));
    }
    return document.object();
}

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
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) refuseModel(file.errorString());
    return file.read(info.size());
}

void checkGltfHeader(const QByteArray& file) {
    const QJsonObject header = gltfHeaderOf(file);
    checkModelCount(static_cast<double>(gltfParts(header["nodes"]).size()), kMaxModelNodes,
                    ModelText::tr("nodes"));
    for (const QJsonObject& buffer : gltfParts(header["buffers"])) {
        checkModelCount(buffer["byteLength"].toDouble(), kMaxModelBytes, ModelText::tr("bytes in a buffer"));
    }
    double values = 0;
    for (const QJsonObject& accessor : gltfParts(header["accessors"])) values += accessor["count"].toDouble();
    // Three corners to a triangle, each with an index and a handful of attributes.
    checkModelCount(values, kMaxModelTriangles * 3 * 8, ModelText::tr("array elements"));
}

}  // namespace shoal::ui
