#include "core/base/model/error.h"
#include "core/base/platform/files.h"
#include "core/base/platform/private_folder.h"
#include "core/input/trace/binary_events.h"
#include "core/input/trace/query_log.h"
#include "core/input/trace/templates.h"

using namespace lockscope;

/// Without checksums, so that damage reaches the decoders.
static void readAsEvents(std::string_view bytes)
{
    const trace::EntrySink sink = [](const trace::Entry&) {};
    trace::ChangeWriter writer(sink, nullptr);
    trace::EventReader reader(writer, sink);
    try {
        for (bytes.remove_prefix(4); !bytes.empty();) {
            const auto event = bytes.substr(0, trace::EventReader::sizeOf(bytes));
            reader.setChecksummed(false);
            reader.read(event.substr(0, event.size() - 4));
            bytes.remove_prefix(event.size());
        }
    } catch (const trace::DamagedEvent&) {
        return;
    }
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size)
{
    const std::string_view text(data, size);
    if (text.starts_with("\xFE"
                         "bin"))
        readAsEvents(text);
    trace::TemplateSet templates;
    static const platform::PrivateFolder folder;
    const std::string path = folder.path() / "query.log";
    platform::writeFile(path, text);
    try {
        trace::readQueryLogs({InputFile(path)}, [&](trace::Transaction&& transaction) {
            for (const auto& statement : transaction.statements)
                trace::queryTags(statement.sql);
            for (auto& part : trace::withoutTestWrapper(std::move(transaction)))
                templates.add(std::move(part));
        });
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
