#include "ui/charts/run/branch_csv.h"

#include "ui/document/text.h"

namespace shoal::ui {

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
    target_.progress(done);
}

void BranchCsv::finish() {
    file_.write(csv_.text());
    named_.commit(file_);
}

}  // namespace shoal::ui
