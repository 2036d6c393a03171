#include "tools/validation/checks.h"

#include "tests/support/test.h"

using namespace shoal::validation;

class QuickChecksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void meetsEveryCriterion_data() {
        QTest::addColumn<int>("index");
        int index = 0;
        for (const Check& check : allChecks()) QTest::newRow(std::string(check.name).c_str()) << index++;
    }

    void meetsEveryCriterion() {
        QFETCH(int, index);
        const Report report = allChecks()[index].run(Effort::Quick);
        QVERIFY(!report.findings.empty());
        std::string failures;
        for (const Finding& finding : report.findings) {
            if (!finding.passed)
                failures += "\n" + finding.quantity + ": expected " + finding.expected + ", measured " +
                            finding.measured;
        }
        QVERIFY2(failures.empty(), failures.c_str());
    }
};

SHOAL_TEST(QuickChecksTest)
#include "checks_test.moc"
