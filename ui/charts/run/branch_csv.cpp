#include "ui/charts/run/branch_csv.h"

#include "core/records/result_tables.h"
#include "ui/document/text.h"

namespace shoal::ui {
namespace {

/// The rows of a result file; with `id`, only those of the selected creature.
template <class Row>
void writeRecordRows(const RunData& run, BranchCsv& out, Table<Row> Records::*table,
                     CreatureId Row::*id = nullptr) {
    writeHeader<Row>(out.header());
    const std::optional<Breather> selected = run.breather(run.selection);
    for (const BranchId which : run.charted) {
        // After two branches part, they give the same ids to different newborns.
        if (id && (!selected || selected->first > run.sharedUntil(which))) continue;
        const Branch& branch = run.branch(which);
        out.forRows(branch.records.*table, 1, [&](const Row& row) {
            if (!id || row.*id == run.selection) writeRow(out.row(branch), run.scenario(), row);
        });
    }
}

}  // namespace

BranchCsv::BranchCsv(const RunData& run, const CsvTarget& target)
    : run_(run),
      target_(target),
      named_(pathFromQt(target.path), FileKind::Export),
      file_(named_.path()),
      csv_(target.dialect) {}

void BranchCsv::flush(double shareOfTable, std::size_t parts) {
    file_.write(csv_.text());
    csv_.clear();
    const double done = (tablesDone_ + shareOfTable) / static_cast<double>(parts * run_.charted.size());
    canceled_ = target_.progress && !target_.progress(done);
}

bool BranchCsv::finish() {
    if (canceled_) return false;
    file_.write(csv_.text());
    named_.commit(file_);
    return true;
}

void writeOxygenRows(const RunData& run, BranchCsv& out, bool selectedOnly) {
    writeRecordRows(run, out, &Records::oxygen, selectedOnly ? &OxygenSample::id : nullptr);
}

void writeBreathRows(const RunData& run, BranchCsv& out) {
    writeRecordRows(run, out, &Records::breaths);
}

void writeTraitRows(const RunData& run, BranchCsv& out) {
    writeRecordRows(run, out, &Records::traits);
}

bool saveHuntList(const RunData& run, const CsvTarget& target) {
    BranchCsv out(run, target);
    writeRecordRows(run, out, &Records::hunts);
    return out.finish();
}

bool saveDiveList(const RunData& run, const CsvTarget& target) {
    BranchCsv out(run, target);
    writeRecordRows(run, out, &Records::dives, &DiveRecord::id);
    return out.finish();
}

}  // namespace shoal::ui
