#pragma once

#include <QFrame>

namespace shoal::ui {

class Document;

/// Each species' head count, as large as its room allows.
class Counters : public QFrame {
    Q_OBJECT

public:
    explicit Counters(Document& document, QWidget* parent = nullptr);

    /// The size that it would like within `room`.
    QSize sizeWithin(QSize room) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    struct Grid {
        int columns;
        int rows;
        double scale;  ///< of the text, 1 at most
    };

    Grid gridWithin(QSize room) const;
    QSizeF fullCell() const;
    void refresh();

    Document& document_;
};

}  // namespace shoal::ui
