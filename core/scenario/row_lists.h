#pragma once

#include "core/base/model/frame.h"
#include "core/sql/statement.h"

namespace lockscope {

/// SQL has no variable for a list, but an application has: it reads some keys, and names them in its next statement.
/// `SELECT id INTO @ids... FROM t` keeps all rows of a result, and `WHERE id IN (@ids...)` gets them as literals.
class RowLists {
public:
    /// The list that the statement fills; empty if it fills none.
    static std::string filledBy(const sql::Statement& statement);
    /// The statement as the server is to get it.
    std::string expand(const sql::Statement& statement) const;
    void keep(const std::string& list, const ResultSet& result, const std::vector<bool>& numeric);

private:
    std::map<std::string, std::string> m_literals;
};

} // namespace lockscope
