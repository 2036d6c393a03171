#include "ui/charts/run/chart_type.h"

#include <algorithm>

namespace shoal::ui {

ChartTypes joined(std::initializer_list<ChartTypes> lists) {
    ChartTypes all;
    for (const ChartTypes& list : lists) all.insert(all.end(), list.begin(), list.end());
    return all;
}

const ChartType* findChartType(const ChartTypes& types, const QString& name) {
    const auto found = std::ranges::find_if(types, [wanted = name.toLower()](const ChartType& type) {
        return !wanted.isEmpty() && (type.name == wanted || type.formerName == wanted);
    });
    return found == types.end() ? nullptr : &*found;
}

Chart buildChart(const RunData& run, const ChartRequest& request) {
    const ChartType& type = *request.type;
    Chart chart = type.draw(run, request);
    if (chart.title.isEmpty()) {
        chart.title = type.title;
        if (request.species != kNoSpecies && request.prey == kNoSpecies) {
            chart.title += ": " + run.speciesName(request.species);
        }
    }
    return chart;
}

void saveChartData(const RunData& run, const ChartRequest& request, const CsvTarget& target) {
    BranchCsv out(run, target);
    request.type->write(run, request, out);
    out.finish();
}

std::vector<ChartRequest> allCharts(const ChartTypes& types, const RunData& run) {
    std::vector<ChartRequest> requests;
    for (const ChartType& type : types) {
        if (!type.draw || !type.applies(run)) continue;
        std::vector<ChartSubject> subjects = type.subjects(run);
        // Where a chart can show all species at once, that one stands for the rest.
        if (subjects.empty() || subjects.front().species == kNoSpecies) subjects.resize(1);
        for (const ChartSubject& subject : subjects) {
            requests.push_back({.type = &type,
                                .species = subject.species,
                                .prey = subject.prey,
                                .columns = kPaperColumns,
                                .paper = true});
        }
    }
    return requests;
}

QString chartFileName(const RunData& run, const ChartRequest& request) {
    const ChartType& type = *request.type;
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
