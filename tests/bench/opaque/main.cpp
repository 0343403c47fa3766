// The share of the statements of query logs that the parser does not understand. Arguments: LOG...

#include "core/input/trace/query_log.h"
#include "core/sql/fingerprint.h"
#include "core/sql/statement.h"

#include <map>

using namespace lockscope;

int main(int argc, char** argv)
{
    if (argc < 2)
        fmt::print("Name some general or slow logs.\n");
    for (const auto& path : Strings(argv + 1, argv + argc)) {
        int unread = 0;
        int global = 0;
        std::map<std::string, int> opaque;
        int total = 0;
        const auto summary = trace::readQueryLogs({path}, [&](trace::Transaction&& transaction) {
            for (const auto& statement : transaction.statements) {
                const auto parsed = sql::analyze(statement.sql);
                ++total;
                unread += parsed.opaque ? 1 : 0;
                global += parsed.kind == sql::StatementClass::Global ? 1 : 0;
                if (parsed.opaque)
                    ++opaque[elide(sql::fingerprint(statement.sql), 150)];
            }
        });
        fmt::print(
            "{}: of {} statements ({} with settings and transaction control), {} are opaque ({:.2f}%), and {} change "
            "definitions or lock tables\n",
            path, total, summary.statements, unread, 100.0 * unread / std::max(total, 1), global);
        for (const auto& [shape, count] : opaque)
            fmt::print("  {:>5} {}\n", count, shape);
    }
}
