#include "ui/charts/polyline.h"

#include <algorithm>

#include <cmath>

namespace shoal::ui {
namespace {

bool isGap(QPointF point) {
    return !std::isfinite(point.x()) || !std::isfinite(point.y());
}

/// Liang and Barsky's test: narrows [enter, leave] to where the segment lies between two parallel edges.
bool narrowToEdges(double start, double change, double low, double high, double& enter, double& leave) {
    if (change == 0) return start >= low && start <= high;
    const double atLow = (low - start) / change;
    const double atHigh = (high - start) / change;
    enter = std::max(enter, std::min(atLow, atHigh));
    leave = std::min(leave, std::max(atLow, atHigh));
    return enter <= leave;
}

}  // namespace

QPolygonF thinned(const QPolygonF& line, double columnWidth) {
    QPolygonF result;
    for (qsizetype first = 0; first < line.size();) {
        const double column = std::floor(line[first].x() / columnWidth);
        qsizetype last = first;
        qsizetype lowest = first;
        qsizetype highest = first;
        while (!isGap(line[first]) && last + 1 < line.size() && !isGap(line[last + 1]) &&
               std::floor(line[last + 1].x() / columnWidth) == column) {
            ++last;
            if (line[last].y() < line[lowest].y()) lowest = last;
            if (line[last].y() > line[highest].y()) highest = last;
        }
        qsizetype previous = -1;
        for (const qsizetype index : {first, std::min(lowest, highest), std::max(lowest, highest), last}) {
            if (index != previous) result.append(line[index]);
            previous = index;
        }
        first = last + 1;
    }
    return result;
}

QPolygonF simplified(const QPolygonF& line, double tolerance) {
    if (line.size() < 3) return line;
    QPolygonF result({line.front()});
    std::vector<qsizetype> ends{line.size() - 1};
    for (qsizetype start = 0; !ends.empty();) {
        const qsizetype end = ends.back();
        const double dx = line[end].x() - line[start].x();
        const double dy = line[end].y() - line[start].y();
        const double squaredLength = std::max(dx * dx + dy * dy, 1e-12);
        qsizetype farthest = end;
        double greatest = tolerance * tolerance;
        for (qsizetype index = start + 1; index < end; ++index) {
            const double x = line[index].x() - line[start].x();
            const double y = line[index].y() - line[start].y();
            const double along = std::clamp((x * dx + y * dy) / squaredLength, 0.0, 1.0);
            const double squared = (x - along * dx) * (x - along * dx) + (y - along * dy) * (y - along * dy);
            if (squared > greatest) {
                greatest = squared;
                farthest = index;
            }
        }
        if (farthest == end) {
            result.append(line[end]);
            start = end;
            ends.pop_back();
        } else {
            ends.push_back(farthest);
        }
    }
    return result;
}

std::vector<QPolygonF> clipped(const QPolygonF& line, const QRectF& bounds) {
    std::vector<QPolygonF> pieces;
    bool joined = false;
    for (qsizetype index = 1; index < line.size(); ++index) {
        const QPointF from = line[index - 1];
        const QPointF change = line[index] - from;
        double enter = 0;
        double leave = 1;
        if (isGap(change) ||
            !narrowToEdges(from.x(), change.x(), bounds.left(), bounds.right(), enter, leave) ||
            !narrowToEdges(from.y(), change.y(), bounds.top(), bounds.bottom(), enter, leave)) {
            joined = false;
            continue;
        }
        if (!joined || enter > 0) pieces.push_back(QPolygonF({from + change * enter}));
        pieces.back().append(from + change * leave);
        joined = leave == 1;
    }
    return pieces;
}

}  // namespace shoal::ui
