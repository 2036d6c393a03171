#pragma once

#include "ui/jobs/job.h"

class QWidget;

namespace shoal::ui {

/// Runs `work` on another thread and waits for it while the window stays alive. When it takes a while, a
/// dialog shows its progress and offers to cancel. Returns false when canceled; throws what `work` throws.
bool runLongTask(QWidget* parent, const QString& label, const Job::Work& work);

}  // namespace shoal::ui
