#pragma once

#include "core/base/named_file.h"
#include "core/records/result_tables.h"
#include "core/records/result_writer.h"
#include "ui/document/run_data.h"

namespace shoal::ui {

struct CsvTarget {
    QString path{};
    CsvDialect dialect = CsvDialect::Standard;
    Progress progress{};
};

/// The full records behind a chart or list: never thinned, whatever the zoom, for every charted branch from
/// time 0. The first column names the branch. It is written atomically, in flat memory, on any thread.
class BranchCsv {
public:
    BranchCsv(const RunData& run, const CsvTarget& target);

    CsvWriter& header() { return csv_.cell("branch"); }
    CsvWriter& row(const Branch& branch) { return csv_.cell(branch.name); }

    /// Calls `write` for each row of a table, which is one of `parts` for its branch.
    template <class Row, class Write>
    void forRows(const Table<Row>& table, std::size_t parts, const Write& write) {
        constexpr std::size_t kBlock = 8192;
        for (std::size_t begin = 0; begin < table.size(); begin += kBlock) {
            for (const Row& row : table.rows(begin, begin + kBlock)) write(row);
            flush(static_cast<double>(begin) / static_cast<double>(table.size()), parts);
        }
        ++tablesDone_;
    }

    /// The rows of a result file; with `id`, only those of the selected creature.
    template <class Row>
    void writeTable(Table<Row> Records::*table, CreatureId Row::*id = nullptr) {
        writeHeader<Row>(header());
        const std::optional<Breather> selected = run_.breather(run_.selection);
        for (const BranchId which : run_.charted) {
            // After two branches part, they give the same ids to different newborns.
            if (id && (!selected || selected->first > run_.sharedUntil(which))) continue;
            const Branch& branch = run_.branch(which);
            forRows(branch.records.*table, 1, [&](const Row& each) {
                if (!id || each.*id == run_.selection) writeRow(row(branch), run_.scenario(), each);
            });
        }
    }

    void finish();

private:
    void flush(double shareOfTable, std::size_t parts);

    const RunData& run_;
    const CsvTarget& target_;
    NamedFile named_;
    AtomicFile file_;
    CsvWriter csv_;
    int tablesDone_ = 0;
};

}  // namespace shoal::ui
