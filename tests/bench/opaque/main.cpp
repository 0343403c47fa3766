// The share of the statements of query logs that the parser does not understand. Arguments: LOG...

#include "core/input/trace/query_log.h"
#include "core/sql/statement.h"

#include <map>

using namespace lockscope;

int main(int argc, char** argv)
{
    if (argc < 2)
        fmt::print("Name some general or slow logs.\n");
    for (const auto& path : Strings(argv + 1, argv + argc)) {
        std::map<sql::StatementClass, int> counts;
        std::map<std::string, int> opaque;
        int total = 0;
        const auto summary = trace::readQueryLogs({path}, [&](trace::Transaction&& transaction) {
            for (const auto& statement : transaction.statements) {
                const auto kind = sql::analyze(statement.sql).kind;
                ++total;
                ++counts[kind];
                if (kind == sql::StatementClass::Opaque)
                    ++opaque[elide(sql::fingerprint(statement.sql), 150)];
            }
        });
        fmt::print(
            "{}: of {} statements ({} with settings and transaction control), {} are opaque ({:.2f}%), and {} change "
            "definitions or lock tables\n",
            path, total, summary.statements, counts[sql::StatementClass::Opaque],
            100.0 * counts[sql::StatementClass::Opaque] / std::max(total, 1), counts[sql::StatementClass::Global]);
        for (const auto& [shape, count] : opaque)
            fmt::print("  {:>5} {}\n", count, shape);
    }
}
