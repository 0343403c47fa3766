#include "core/schema/dump.h"
#include "core/model/error.h"
#include "core/schema/reached_part.h"
#include "core/trace/inner_statements.h"

using namespace lockscope;

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size)
{
    try {
        const auto dump = Dump::ofText({data, size});
        const auto& catalog = dump.written();
        reachedPart(catalog, {"DELETE FROM " + catalog.tables.front().name}, Around::Yes);
        trace::InnerStatements(&catalog).includes("DO 1", "DO 1");
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
