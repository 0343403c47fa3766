#include "core/run/explore/final_data.h"

#include "core/sql/quoting.h"

namespace lockscope {

FinalData readFinalData(Connection& connection)
{
    FinalData data;
    for (const auto& row : connection.query("SHOW FULL TABLES WHERE Table_type <> 'VIEW'")) {
        auto result = connection.attempt("SELECT * FROM " + sql::quoteName(textAt(row, 0)));
        if (!result.set)
            throw Error(say("The records of {} cannot be read: {}", textAt(row, 0), result.message));
        data[textAt(row, 0)] = std::move(*result.set);
    }
    return data;
}

} // namespace lockscope
