#pragma once

// Editing of the scenario's lists, [[schedule]], [[place]] and [[zone]]. Each change is one step that can be
// undone.

#include <QString>

#include "core/scenario/scenario.h"

class QWidget;

namespace shoal::ui {

class ScenarioDraft;

/// "5:00.0, every 30 s: Remove 20 fish"
QString eventText(const Scenario& scenario, const ScheduledCommand& entry);

void askAndAddEvent(QWidget* parent, ScenarioDraft& draft, double at);
void askAndEditEvent(QWidget* parent, ScenarioDraft& draft, std::size_t index);
void setEventTime(ScenarioDraft& draft, std::size_t index, double at);
void removeEvent(ScenarioDraft& draft, std::size_t index);

/// The whole list, with buttons to add, edit and remove. `now` is the time that a new event starts from.
void editSchedule(QWidget* parent, ScenarioDraft& draft, double now);
void editPlacements(QWidget* parent, ScenarioDraft& draft);
void editZones(QWidget* parent, ScenarioDraft& draft);

}  // namespace shoal::ui
