#pragma once

#include <QTest>
#include <cmath>
#include <filesystem>
#include <map>
#include <memory>
#include <string>

namespace shoal::test {

using Factory = std::unique_ptr<QObject> (*)();

inline std::map<std::string, Factory>& registry() noexcept {
    static std::map<std::string, Factory> tests;
    return tests;
}

/// Registers a test class under its file's name, less "_test.cpp".
template <class Test>
bool add(const char* file) {
    const std::string stem = std::filesystem::path(file).stem().string();
    registry()[stem.substr(0, stem.rfind("_test"))] = []() -> std::unique_ptr<QObject> {
        return std::make_unique<Test>();
    };
    return true;
}

}  // namespace shoal::test

/// Stands once in each foo_test.cpp, after its Qt Test class and before `#include "foo_test.moc"`.
#define SHOAL_TEST(Class) static const bool registered##Class = shoal::test::add<Class>(__FILE__);

#define SHOAL_NEAR(actual, expected, tolerance)                                                 \
    do {                                                                                        \
        const double got = (actual);                                                            \
        const double want = (expected);                                                         \
        QVERIFY2(std::abs(got - want) <= (tolerance),                                           \
                 qPrintable(QStringLiteral(#actual " is %1, expected %2").arg(got).arg(want))); \
    } while (false)
