#pragma once

#include "core/sql/statement.h"

namespace lockscope::sql {

/// A column where a statement names it.
struct ColumnUse {
    std::string name;
    std::string qualifier;
    std::size_t offset = 0;
    bool inCondition = false; ///< It is neither selected nor part of an assignment.
    /// The operator that it is an operand of, as if the column stood on its left: `5 < a` gives `>`. NOT turns it
    /// round.
    std::string op;
    Strings constants;   ///< The operator's other operands that are constants, or conversions of one, as written.
    bool joined = false; ///< Another operand is a column.
};

/// Every one, in the order of the text.
std::vector<ColumnUse> columnUsesOf(const Statement& statement);

/// Whether the column can be that table's, by its qualifier.
bool mayBelongTo(const ColumnUse& use, const Statement& statement, std::string_view table);

/// Whether the assignment only adds to its column, or takes from it, what does not depend on the column.
bool addsToItself(const Assignment& assignment);

/// Whether a query selects one of these columns under another name, or computes from it.
bool renamesAnyOf(const Statement& query, const Strings& columns);

} // namespace lockscope::sql
