#include "core/copy/schema/dump.h"
#include "core/base/model/error.h"
#include "core/copy/schema/reached_part.h"
#include "core/input/trace/inner_statements.h"

using namespace lockscope;

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size)
{
    try {
        const auto dump = Dump::ofText({data, size});
        const auto& catalog = dump.written();
        reachedPart(catalog, {"DELETE FROM " + catalog.tables.front().name}, Around::Yes);
        Strings warnings;
        trace::InnerStatements(&catalog).includes("DO 1", "DO 1", warnings);
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
