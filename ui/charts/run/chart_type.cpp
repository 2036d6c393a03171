#include "ui/charts/run/chart_type.h"

#include <algorithm>

#include "core/base/error.h"

namespace shoal::ui {

const std::vector<ChartType>& chartTypes() {
    static const std::vector<ChartType> types = [] {
        std::vector<ChartType> all;
        for (const auto list : {populationChartTypes, breatherChartTypes, intervalChartTypes, huntChartTypes,
                                foodWebChartTypes, schoolChartTypes, traitChartTypes, zoneChartTypes}) {
            std::ranges::move(list(), std::back_inserter(all));
        }
        return all;
    }();
    return types;
}

const ChartType* findChartType(const QString& name) {
    const auto found = std::ranges::find(chartTypes(), name, &ChartType::name);
    return found == chartTypes().end() ? nullptr : &*found;
}

const ChartType& chartType(const QString& name) {
    if (const ChartType* found = findChartType(name)) return *found;
    QStringList names;
    for (const ChartType& type : chartTypes()) names.append(type.name);
    throw InputError(QObject::tr("There is no chart \"%1\". The charts are %2.")
                         .arg(name, names.join(", "))
                         .toStdString());
}

Chart buildChart(const RunData& run, const ChartRequest& request) {
    const ChartType& type = chartType(request.chart);
    Chart chart = type.draw(run, request);
    if (chart.title.isEmpty()) {
        chart.title = type.title;
        if (request.species != kNoSpecies && request.prey == kNoSpecies) {
            chart.title += ": " + run.speciesName(request.species);
        }
    }
    return chart;
}

bool saveChartData(const RunData& run, const ChartRequest& request, const CsvTarget& target) {
    BranchCsv out(run, target);
    chartType(request.chart).write(run, request, out);
    return out.finish();
}

std::vector<ChartRequest> allCharts(const RunData& run) {
    std::vector<ChartRequest> requests;
    for (const ChartType& type : chartTypes()) {
        if (!type.applies(run)) continue;
        std::vector<ChartSubject> subjects = type.subjects(run);
        // Where a chart can show all species at once, that one stands for the rest.
        if (subjects.empty() || subjects.front().species == kNoSpecies) subjects.resize(1);
        for (const ChartSubject& subject : subjects) {
            requests.push_back({.chart = type.name,
                                .species = subject.species,
                                .prey = subject.prey,
                                .columns = kPaperColumns,
                                .paper = true});
        }
    }
    return requests;
}

QString chartFileName(const RunData& run, const ChartRequest& request) {
    const ChartType& type = chartType(request.chart);
    QString name = type.fileName.isEmpty() ? type.name : type.fileName;
    const std::vector<ChartSubject> subjects = type.subjects(run);
    for (std::size_t index = 1; index < subjects.size(); ++index) {
        if (subjects[index].species != request.species || subjects[index].prey != request.prey) continue;
        const QString& text = subjects[index].text;
        QString words = text.left(40).toLower();
        for (QChar& character : words) {
            if (!character.isLetterOrNumber()) character = u' ';
        }
        words = words.simplified();
        // The number keeps apart names that differ only in what a file name cannot hold.
        if (words != text) words += QStringLiteral("_%1").arg(index + 1);
        name += u'-' + words.replace(u' ', u'-');
    }
    return name;
}

}  // namespace shoal::ui
