#pragma once

class QWidget;

namespace shoal::ui {

class Document;

QWidget* makeTrainingPanel(Document& document);

}  // namespace shoal::ui
