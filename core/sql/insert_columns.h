#pragma once

#include "core/model/table.h"
#include "core/sql/statement.h"

namespace lockscope::sql {

/// The columns that an INSERT's values go to: those that it lists, or else all of the table's.
inline Strings columnsFilledBy(const Statement& insert, const Table& table)
{
    return insert.insertColumns.empty() ? mapped(table.columns, &Column::name) : insert.insertColumns;
}

} // namespace lockscope::sql
