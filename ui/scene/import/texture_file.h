#pragma once

#include <QByteArray>
#include <QImage>

namespace shoal::ui {

/// Decodes any picture that Qt reads, or a TGA file. Throws InputError, for one too large before it is
/// decoded.
QImage decodeTexture(QByteArray bytes);

}  // namespace shoal::ui
