#include "core/run/explore/final_data.h"

#include "core/sql/quoting.h"

namespace lockscope {

namespace {

/// `*` leaves out invisible columns, and gives only six digits of a FLOAT.
std::string wholeRowOf(Connection& connection, const std::string& name, const Table* table)
{
    if (table && !contains(table->definition, "INVISIBLE") &&
        !has(mapped(table->columns, &Column::type), ColumnType::Float))
        return "*";
    // The catalog is of the setup, and a step may have altered the table.
    const auto inFull = [](const Row& column) {
        return fmt::format(fmt::runtime(textAt(column, 1).starts_with("float") ? "{0} + 0e0 AS {0}" : "{0}"),
                           sql::quoteName(textAt(column, 0)));
    };
    return join(mapped(connection.query("SHOW COLUMNS FROM " + sql::quoteName(name)), inFull), ", ");
}

} // namespace

FinalData readFinalData(Connection& connection, const Catalog& catalog)
{
    FinalData data;
    for (const auto& row : connection.query("SHOW FULL TABLES WHERE Table_type <> 'VIEW'")) {
        const auto& name = textAt(row, 0);
        auto result = connection.attempt(
            fmt::format("SELECT {} FROM {}", wholeRowOf(connection, name, catalog.table(name)), sql::quoteName(name)));
        if (!result.set)
            throw Error(say("The records of {} cannot be read: {}", name, result.message));
        data[name] = std::move(*result.set);
    }
    return data;
}

} // namespace lockscope
