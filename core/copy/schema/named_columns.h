#pragma once

#include "core/sql/statement.h"

namespace lockscope {

/// A column as statements show it.
struct NamedColumn {
    std::string name;
    Strings values;        ///< The constants that it is compared with or given, without their quotes.
    bool text = false;     ///< One of them is a string.
    bool number = false;   ///< One of them is a number, or it is added to.
    bool searched = false; ///< By equality.
    bool inserted = false;
    std::string type; ///< Set once an index record or a binary value has shown it.
};

struct NamedColumns {
    std::vector<NamedColumn> columns;
    bool fixed = false; ///< An INSERT without a column list says that these are all, and in this order.
};

NamedColumns columnsNamedBy(const std::vector<sql::Statement>& statements, const std::string& table);

} // namespace lockscope
