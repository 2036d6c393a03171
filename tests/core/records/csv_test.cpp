#include "core/records/csv.h"

#include <bit>
#include <charconv>
#include <locale>
#include <random>

#include "tests/support/test.h"

using namespace shoal;

class CsvTest : public QObject {
    Q_OBJECT

    template <class... Cells>
    static std::string rowOf(CsvDialect dialect, const Cells&... cells) {
        CsvWriter csv(dialect);
        csv.row(cells...);
        return csv.text();
    }

private Q_SLOTS:
    void namesStayText() {
        QCOMPARE(rowOf(CsvDialect::Standard, "a,b", "say \"hi\"", "two\nlines", "<b>", "", "a;b"),
                 "\"a,b\",\"say \"\"hi\"\"\",\"two\nlines\",<b>,,\"a;b\"\r\n");
        QCOMPARE(rowOf(CsvDialect::Standard, "=1", "+1", "-1", "@a", " =1", "=A(1,2)", "a-b", -1, -0.5),
                 "'=1,'+1,'-1,'@a,' =1,\"'=A(1,2)\",a-b,-1,-0.5\r\n");
    }

    void numbersAreShortestAndNeverNan() {
        QCOMPARE(rowOf(CsvDialect::Standard, 0.1F, 0.1, 3.0, -0.0, std::nan(""), HUGE_VALF, UINT64_MAX),
                 "0.1,0.1,3,0,,,18446744073709551615\r\n");
        QCOMPARE(rowOf(CsvDialect::Semicolon, 1.5, "v1.5", 1234567, 0.25F), "1,5;v1.5;1234567;0,25\r\n");
    }

    void numbersRoundTrip() {
        std::mt19937_64 random(1);
        for (int trial = 0; trial < 2000; ++trial) {
            const auto number = std::bit_cast<double>(random());
            if (!std::isfinite(number)) continue;
            const std::string text = rowOf(CsvDialect::Standard, number);
            double read = 0;
            std::from_chars(text.data(), text.data() + text.size(), read);
            QVERIFY2(read == number, text.c_str());
        }
    }

    void localeHasNoSay() {
        struct German : std::numpunct<char> {
            char do_decimal_point() const override { return ','; }
            char do_thousands_sep() const override { return '.'; }
            std::string do_grouping() const override { return "\3"; }
        };
        const std::locale before = std::locale::global(std::locale(std::locale(), new German));
        const std::string text = rowOf(CsvDialect::Standard, 1234.5, 1234567);
        std::locale::global(before);
        QCOMPARE(text, "1234.5,1234567\r\n");
    }
};

SHOAL_TEST(CsvTest)
#include "csv_test.moc"
