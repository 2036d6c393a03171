#pragma once

#include <QString>
#include <QUrl>

#include "core/scenario/schema/parameter_table.h"

namespace shoal::ui {

/// A file of qml/. The environment variable SHOAL_ASSETS may name a source tree to read these and the shaders
/// from, so that they can be changed without a build.
QUrl qmlUrl(const QString& name);

/// The URL, ending in a slash, of a folder with every shader for one WATER_QUALITY. Qt Quick 3D reads shaders
/// only from files and cannot include ours, so they are put together in a temporary folder.
/// Throws std::runtime_error when that cannot be written.
/// Without `habitat`, it is always noon in still water, which costs less.
QString shaderFolder(int quality, bool habitat, Scenery scenery);

/// Why the 3D view cannot be drawn here, for the user; empty when it can.
QString renderingProblem();

}  // namespace shoal::ui
