#include "tests/support/support.h"

#include <QCoreApplication>

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    return lockscope::test::runAllTests(argc, argv);
}
