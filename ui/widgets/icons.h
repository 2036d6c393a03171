#pragma once

#include <QIcon>

namespace shoal::ui {

/// The line drawing resources/icons/NAME.svg, in the palette's text color.
QIcon icon(const QString& name);

/// Shoal's own icon, in color.
QIcon applicationIcon();

}  // namespace shoal::ui
