#pragma once

#include "core/model/table.h"

namespace lockscope::trace {

/// A general log lists what a trigger or a stored function runs as if the application had sent it.
class InnerStatements {
public:
    explicit InnerStatements(const Catalog* catalog);

    /// Whether the statement is one that `outer`, the connection's last, ran through a trigger or a function.
    bool includes(std::string_view statement, std::string_view outer) const;

private:
    struct Body {
        std::string text;
        Strings startedBy; ///< The names of tables, views and routines through which a statement can reach it.
    };

    std::vector<Body> m_bodies;
};

/// Whether it names a trigger's row, as in `NEW.id`.
bool usesTriggerRow(std::string_view statement);

} // namespace lockscope::trace
