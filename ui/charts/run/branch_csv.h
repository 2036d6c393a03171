#pragma once

#include "core/base/named_file.h"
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
        for (std::size_t begin = 0; begin < table.size() && !canceled_; begin += kBlock) {
            for (const Row& row : table.rows(begin, begin + kBlock)) write(row);
            flush(static_cast<double>(begin) / static_cast<double>(table.size()), parts);
        }
        ++tablesDone_;
    }

    /// False when canceled.
    bool finish();

private:
    void flush(double shareOfTable, std::size_t parts);

    const RunData& run_;
    const CsvTarget& target_;
    NamedFile named_;
    AtomicFile file_;
    CsvWriter csv_;
    int tablesDone_ = 0;
    bool canceled_ = false;
};

/// The rows of oxygen.csv: all, or the selected creature's.
void writeOxygenRows(const RunData& run, BranchCsv& out, bool selectedOnly);

/// The rows of breaths.csv.
void writeBreathRows(const RunData& run, BranchCsv& out);

/// The rows of traits.csv.
void writeTraitRows(const RunData& run, BranchCsv& out);

// These return false when canceled, and throw std::system_error when the file cannot be written.
bool saveHuntList(const RunData& run, const CsvTarget& target);
/// Of the selected creature.
bool saveDiveList(const RunData& run, const CsvTarget& target);

}  // namespace shoal::ui
