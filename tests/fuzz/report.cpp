#include "core/base/model/error.h"
#include "core/base/model/wait_graph.h"
#include "core/input/report/key_decoder.h"
#include "core/input/report/parser.h"
#include "core/input/report/writer.h"
#include "core/sql/ddl/definition_text.h"

#include <cstdlib>

using namespace lockscope;

/// A table of the lock's name with a column of some type for each field, so that every decoder meets damaged bytes.
static Catalog catalogFor(const Lock& lock)
{
    Table table{.name = lock.table, .indexes = {{lock.index, true}}};
    for (const auto& field : lock.dump) {
        const auto choice = static_cast<std::size_t>(lock.heapNo) + table.columns.size();
        const int size = static_cast<int>(field.bytes.size() % 31);
        const auto type = static_cast<ColumnType>(choice % (static_cast<std::size_t>(ColumnType::Other) + 1));
        table.columns.push_back({.name = std::to_string(table.columns.size()),
                                 .type = type,
                                 .length = type == ColumnType::Decimal ? 2 * size + 6 : size,
                                 .scale = static_cast<int>(choice % 7)});
        table.indexes[0].parts.push_back({table.columns.back().name});
    }
    if (!table.columns.empty())
        table.indexes.push_back({"PRIMARY", true, {{"0"}}});
    return {{table}};
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size)
{
    sql::findDefinitions({data, size});
    try {
        for (auto& deadlock : parseReport({data, size}).deadlocks) {
            decodeKeys(deadlock, {});
            deadlock.forEachLock([](Lock& lock) { decodeKey(lock, catalogFor(lock)); });
            if (deadlock.victim < 0 || deadlock.victim > std::ssize(deadlock.transactions))
                std::abort();
            frameOfDeadlock(deadlock);
            rewriteRawText(deadlock);
        }
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
