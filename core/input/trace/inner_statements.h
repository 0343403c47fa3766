#pragma once

#include "core/base/model/table.h"
#include "core/sql/statement.h"

#include <map>

namespace lockscope::trace {

/// A general log lists what a trigger or a stored function runs as if the application had sent it.
class InnerStatements {
public:
    explicit InnerStatements(const Catalog* catalog);

    /// Whether the statement is one that `outer`, the connection's last, ran through a trigger or a function.
    /// Adds a warning where the log cannot tell.
    bool includes(std::string_view statement, std::string_view outer, Strings& warnings) const;
    /// Whether it calls a procedure that starts a transaction and leaves it open.
    bool beginsTransaction(std::string_view statement) const;

private:
    struct Body {
        Strings startedBy; ///< The tables, views and routines through which it can be reached.
        std::string doubt; ///< Set if its trigger does not always run it.
    };

    std::multimap<std::string, Body> m_bodies; ///< By each of their statements.
    Strings m_beginningProcedures;
};

struct InnerStatement {
    const StoredProgram* program = nullptr;
    std::string written;
    std::string sql;
};

/// What the triggers of the statement's table, or the procedure that it calls, run for it. `NEW.x`, `OLD.x` and
/// parameters are replaced by the constants that the statement gives them. It goes one level deep.
std::vector<InnerStatement> statementsRunFor(const sql::Statement& outer, const Catalog& catalog);

} // namespace lockscope::trace
