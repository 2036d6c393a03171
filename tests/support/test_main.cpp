// Usage: test_folder [NAME [Qt Test arguments]]. Without a name, every test of the folder runs.

#include <cstdio>

#include "tests/support/test.h"

#ifdef SHOAL_TEST_WIDGETS
#include <QApplication>
using Application = QApplication;
#else
#include <QCoreApplication>
using Application = QCoreApplication;
#endif

int main(int argc, char** argv) {
    // Property tests are seeded, so that a failure can be run again.
    if (!qEnvironmentVariableIsSet("RC_PARAMS")) qputenv("RC_PARAMS", "seed=1");
    const Application application(argc, argv);
    QStringList arguments = Application::arguments();
    const std::string wanted = arguments.size() > 1 ? arguments.takeAt(1).toStdString() : "";
    if (!wanted.empty() && !shoal::test::registry().contains(wanted)) {
        std::fprintf(stderr, "no test is named %s\n", wanted.c_str());
        return 2;
    }
    // Qt Test 6.4's crash handler raises an abort again and again, so the test would never exit.
    arguments.append("-nocrashhandler");
    int failures = 0;
    for (const auto& [name, create] : shoal::test::registry()) {
        if (wanted.empty() || name == wanted) failures += QTest::qExec(create().get(), arguments);
    }
    return failures == 0 ? 0 : 1;
}
