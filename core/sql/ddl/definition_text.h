#pragma once

#include "core/base/model/table.h"

namespace lockscope::sql {

/// A statement that defines a table, rewritten so that it touches nothing but the current schema.
struct DefinitionText {
    std::string table;
    std::string sql;
    std::string partitioning; ///< Goes after `sql`.
    bool creates = true;      ///< Otherwise it changes a table, as ALTER TABLE and CREATE INDEX do.
};

struct FoundDefinitions {
    std::vector<DefinitionText> tables;
    std::vector<StoredProgram> programs;
    Strings events;
    Strings inserts;
};

/// What a script, a dump, a client's output or an article defines, once its decoration is off. Storage options are
/// left out.
FoundDefinitions findDefinitions(std::string_view text);

} // namespace lockscope::sql
