#include "ui/scene/import/texture_file.h"

#include <QBuffer>
#include <QImageReader>

#include "ui/scene/import/model_limits.h"

// TGA is common beside FBX and DAE files, and Qt reads it only in part, with an optional plugin.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#include <stb_image.h>

namespace shoal::ui {
namespace {

void checkTextureSize(QSize size) {
    checkModelCount(std::max(size.width(), size.height()), kMaxModelTextureSide,
                    ModelText::tr("pixels on a side"));
}

QImage decodeTga(const QByteArray& bytes) {
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.constData());
    const auto length = static_cast<int>(bytes.size());
    QSize size;
    if (stbi_info_from_memory(data, length, &size.rwidth(), &size.rheight(), nullptr) == 0) return {};
    checkTextureSize(size);
    stbi_uc* pixels = stbi_load_from_memory(data, length, &size.rwidth(), &size.rheight(), nullptr, 4);
    if (!pixels) return {};
    return {pixels, size.width(), size.height(), QImage::Format_RGBA8888, stbi_image_free, pixels};
}

}  // namespace

QImage decodeTexture(QByteArray bytes) {
    QBuffer buffer(&bytes);
    QImageReader reader(&buffer);
    checkTextureSize(reader.size());
    QImage image = reader.read();
    if (image.isNull()) image = decodeTga(bytes);
    if (image.isNull()) refuseModel(ModelText::tr("it is damaged, or not a PNG, JPEG, BMP or TGA picture"));
    return image;
}

}  // namespace shoal::ui
