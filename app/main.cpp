#include "app/command_line.h"
#include "core/base/model/error.h"
#include "core/base/platform/process.h"
#include "core/base/platform/system.h"
#include "core/input/report/encoding.h"
#include "core/present/resources/translations.h"

#include <QApplication>

using namespace lockscope;
using namespace lockscope::app;

namespace {

std::unique_ptr<QCoreApplication> makeApplication(Command::Needs needs, int& argc, char** argv)
{
    QCoreApplication::setOrganizationName("lockscope");
    QCoreApplication::setApplicationName("lockscope");
    QCoreApplication::setApplicationVersion(LOCKSCOPE_VERSION);
    if (needs == Command::Needs::Core)
        return std::make_unique<QCoreApplication>(argc, argv);
    if (needs == Command::Needs::Painting) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        return std::make_unique<QGuiApplication>(argc, argv);
    }
    if (!platform::hasDisplay())
        throw Error(say("There is no display for the window. The commands need none: see `lockscope --help`."));
    return std::make_unique<QApplication>(argc, argv);
}

} // namespace

int main(int argc, char** argv)
{
    try {
        const auto stop = platform::stopOnSignals();
        auto parsed = parseCommandLine(argc, argv);
        if (!parsed.command)
            return parsed.status;
        parsed.invocation.stop = stop;
        int programOnly = 1;
        const auto application = makeApplication(parsed.command->needs, programOnly, argv);
        // Scripts read the JSON, so that stays in English.
        if (!parsed.invocation.has("json") && !parsed.invocation.has("events"))
            installTranslations();
        // A name that is no encoding is refused before any work.
        if (const auto encoding = encodingOf({}, parsed.invocation.value("encoding")); !encoding.empty())
            Decoder(encoding).decode({});
        requireSafeOutputs(*parsed.command, parsed.invocation);
        const int status = parsed.command->run(parsed.invocation);
        finishPrinting();
        return status;
    } catch (const Cancelled&) {
        report("Interrupted.");
        return Interrupted;
    } catch (const std::exception& error) {
        report(fmt::format("lockscope: {}", error.what()));
        return BadInput;
    }
}
