#pragma once

#include <QColor>
#include <QPointF>
#include <QRectF>
#include <QStringList>
#include <cstdint>
#include <optional>
#include <vector>

// A chart as plain data, which ChartWidget shows and ui/charts/export saves. All text is plain text, never
// markup. A NaN is a missing value: it breaks a line and leaves a cell empty.

namespace shoal::ui {

struct Interval {
    double low = 0;
    double high = 0;

    double length() const { return high - low; }
    bool contains(double value) const { return value >= low && value <= high; }
    bool operator==(const Interval&) const = default;
};

struct ChartAxis {
    QString label{};              ///< with its unit: "Time (s)"
    std::optional<double> min{};  ///< a missing limit follows the data
    std::optional<double> max{};
    bool log = false;  ///< values of 0 or less are left out
    bool reversed = false;
    bool wholeNumbers = false;
    QStringList categories{};  ///< names for the values 0, 1, 2, ...
};

enum class SeriesKind : std::uint8_t {
    Line,       ///< with a band where it has a spread
    Steps,      ///< each value holds until the next
    Band,       ///< the spread alone
    ErrorBars,  ///< a line through markers, with the spread as whiskers
    Bars,       ///< from 0, at the places 0, 1, 2, ...; lying down when the y axis has the categories
    Scatter,
};

enum class Marker : std::uint8_t { Circle, Triangle, Square, Diamond, Star, Pentagon, TriangleDown };
/// How many of them, from the first on, a legend can show.
inline constexpr int kSeriesMarkers = 6;

enum class Emphasis : std::uint8_t { Faint, Normal, Strong };

struct ChartSeries {
    QString name{};  ///< series that share a name share a legend entry; an empty name has none
    SeriesKind kind = SeriesKind::Line;
    QColor color{};  ///< invalid: the palette's next color
    std::vector<QPointF> points{};
    std::vector<Interval> spread{};  ///< empty, or a range of y for each point; of x for lying bars
    Marker marker = Marker::Circle;
    Emphasis emphasis = Emphasis::Normal;
    int dash = 0;       ///< 0 is solid; 1, 2, ... are different patterns
    QString note{};     ///< shown in the hover read-out in place of the name
    QString reading{};  ///< follows the name in the legend
    /// The simulated time of each point, on a chart whose x is something else. Empty when unknown.
    std::vector<double> times{};
    int pane = 0;  ///< among Chart::panes, or 1 for Chart::lowerY
};

/// A labeled line across the plot.
struct ChartMark {
    double value = 0;
    QString label{};
};

/// Shaded stretches of x that share one legend entry.
struct ChartSpans {
    QString name{};
    QColor color{};
    std::vector<Interval> spans{};
};

struct ChartRegion {
    Interval x{};
    Interval y{};
    QString label{};
    bool shaded = true;
};

/// One cell for each pair of x and y categories: values[row * x.categories.size() + column].
struct HeatMap {
    QString label{};
    std::vector<double> values{};
};

/// Boxes in columns, joined by arrows.
struct Network {
    struct Node {
        QString name{};
        QString reading{};
        QColor color{};
        int column = 0;
    };
    struct Arrow {
        std::size_t from = 0;
        std::size_t to = 0;
        double weight = 0;  ///< widens it; NaN makes it dashed
        QString label{};
    };

    std::vector<Node> nodes{};
    std::vector<Arrow> arrows{};
    QString caption{};
};

struct Chart {
    QString title{};  ///< names the figure; a dock does not draw it
    ChartAxis x{};
    ChartAxis y{};
    std::optional<ChartAxis> lowerY{};  ///< of a second plot under the first, on the same x
    std::vector<ChartSeries> series{};
    std::vector<ChartMark> marks{};  ///< at a value of x
    std::vector<ChartSpans> spans{};
    std::vector<ChartRegion> regions{};
    std::optional<HeatMap> heatMap{};
    bool xIsTime = false;  ///< x is in seconds, and shown as a clock; the cursor and the zoom move along it
    QString emptyText{};   ///< shown when there is nothing to draw
    /// The headings of small multiples, which share x and each fit y to their own series. A series that is
    /// named as its pane needs no legend.
    QStringList panes{};
    std::optional<Network> network{};  ///< drawn in place of any axes
    QString caption{};                 ///< what the marks mean; under a figure, and not in a dock

    const ChartAxis& yOf(int pane) const { return pane == 1 && lowerY ? *lowerY : y; }
    int paneCount() const { return lowerY ? 2 : std::max(1, static_cast<int>(panes.size())); }
};

/// What lies under the pointer.
struct ChartHit {
    int series = -1;  ///< -1 for a cell of the heat map
    int index = 0;    ///< of the point, or the cell
    QPointF point{};
};

/// Colors that color-blind readers can tell apart; they repeat after eight.
QColor paletteColor(int index);

}  // namespace shoal::ui
