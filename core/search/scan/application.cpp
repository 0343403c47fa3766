#include "core/search/scan/application.h"

#include "core/copy/builder/rows.h"
#include "core/copy/schema/reached_part.h"

namespace lockscope::scan {

std::vector<SetupStatement> Application::setupFor(const Strings& statements) const
{
    auto part = reachedPart(*catalog, statements);
    Strings remarks;
    building::dropDanglingKeys(part, statements, remarks);
    return mapped(building::writeSetup(part, {}, building::DumpedRows::unparsed(part)),
                  [](const std::string& sql) { return SetupStatement{sql}; });
}

std::vector<Need> RequestGroup::needs(const Application& application) const
{
    std::vector<Need> all;
    for (const auto& request : requests)
        std::ranges::move(needsOf(request, *application.catalog, application.domains, optionalRows),
                          std::back_inserter(all));
    return all;
}

} // namespace lockscope::scan
