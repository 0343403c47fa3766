#pragma once

#include "core/model/text.h"

namespace lockscope {

/// A statement that defines a table, rewritten so that it touches nothing but the current schema.
struct DefinitionText {
    std::string table;
    std::string sql;
    std::string partitioning; ///< Goes after `sql`.
    bool creates = true;      ///< Otherwise it changes a table, as ALTER TABLE and CREATE INDEX do.
};

/// The definitions in a script, a dump, a client's output or an article. Storage options are left out.
std::vector<DefinitionText> findDefinitions(std::string_view text);

} // namespace lockscope
