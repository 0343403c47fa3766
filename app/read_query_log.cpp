#include "app/incident_commands.h"
#include "app/output.h"
#include "app/server_options.h"
#include "core/copy/schema/definitions.h"
#include "core/input/trace/log_time.h"
#include "core/input/trace/query_log.h"
#include "core/input/trace/templates.h"
#include "core/sql/statement.h"

namespace lockscope::app {
namespace {

/// Only a binary log needs a server to have read the tables, for their columns' names.
std::shared_ptr<const Catalog> catalogFor(const Invocation& invocation, Strings& warnings)
{
    if (!invocation.has("schema"))
        return nullptr;
    const auto dump = namedDump(invocation).value_or(Dump());
    const auto isBinary = [](const std::string& path) { return trace::formatOfLog(path) == trace::LogFormat::Binary; };
    if (!findIf(invocation.files, isBinary))
        return std::make_shared<const Catalog>(dump.written());
    Strings tables;
    trace::readQueryLogs(invocation.inputs(invocation.files),
                         [&](trace::Transaction&& transaction) {
                             for (const auto& statement : transaction.statements)
                                 if (statement.basis == trace::Basis::Rebuilt)
                                     addOnce(tables, sql::quoteName(sql::analyze(statement.sql).table()));
                         },
                         {.stop = invocation.stop});
    if (tables.empty())
        return std::make_shared<const Catalog>(dump.written());
    Workbench bench(sandboxFor(invocation, Dialect::Unknown, dump.server()), invocation.stop);
    return std::make_shared<const Catalog>(loadDefinitions(bench, dump, tables, warnings));
}

void printTemplates(const trace::TemplateSet& templates, const trace::LogSummary& summary, bool brief)
{
    constexpr std::size_t longestStatement = 150;
    print(say("{} and {} in {}", counted(summary.statements, "statement", "statements"),
              counted(summary.transactions, "transaction", "transactions"),
              counted(templates.all().size(), "template", "templates")));
    if (summary.first != 0)
        print(say("  first seen {}, last seen {}", trace::timeText(summary.first), trace::timeText(summary.last)));
    int number = 0;
    for (const auto* each : brief ? std::vector<const trace::Template*>() : templates.ranked()) {
        print(say("\nTemplate {}: {} ×{}{}", ++number, each->count,
                  each->tables.empty() ? "" : say(" on {}", listInWords(each->tables)),
                  each->rolledBack == 0 ? "" : say(", {} rolled back", each->rolledBack)));
        for (std::size_t i = 0; i < each->statements.size(); ++i)
            print((each->repeated[i] ? "  ↻ " : "    ") + elide(each->statements[i], longestStatement));
    }
}

} // namespace

int listQueryLogs(const Invocation& invocation)
{
    Strings warnings;
    const auto catalog = catalogFor(invocation, warnings);
    trace::TemplateSet templates(1);
    const auto summary =
        trace::readQueryLogs(invocation.inputs(invocation.files),
                             [&](trace::Transaction&& transaction) { templates.add(std::move(transaction)); },
                             {.catalog = catalog, .stop = invocation.stop});
    std::ranges::copy(summary.allWarnings(), std::back_inserter(warnings));
    if (summary.lacksQuickStatements())
        warnings.push_back(say("The slow log has only slow statements. It needs long_query_time=0."));
    if (templates.overflow() > 0)
        warnings.push_back(say("{} transactions are not listed, since the log has too many different templates.",
                               templates.overflow()));
    if (invocation.has("json")) {
        const auto listed = mapped(templates.ranked(), [](const trace::Template* each) {
            return Json{{"count", each->count}, {"statements", each->statements}, {"tables", each->tables}};
        });
        Json result{{"statements", summary.statements}, {"transactions", summary.transactions}, {"templates", listed}};
        for (const auto* name : {"deadlocks", "groups", "waits"})
            result[name] = Json::array();
        result["warnings"] = warnings;
        printJson(result);
    } else {
        printTemplates(templates, summary, invocation.has("summary"));
    }
    std::ranges::for_each(warnings, report);
    return Done;
}

} // namespace lockscope::app
