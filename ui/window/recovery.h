#pragma once

#include <QString>
#include <memory>

namespace shoal::ui {

class AutosaveFolder;
class MainWindow;

/// Offers the run of a window that did not close properly. When the user takes it, opens it and returns its
/// folder, to go on saving to. Otherwise returns null.
std::unique_ptr<AutosaveFolder> offerRecovery(MainWindow& window, const QString& autosaveRoot);

}  // namespace shoal::ui
