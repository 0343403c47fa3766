#pragma once

#include "core/base/model/table.h"
#include <functional>

namespace lockscope::sql {

/// Reads single facts from a table's definition.

/// Fills in the column's type, length, scale and members from its declaration.
void readType(Column& column);

/// Of each, the parent, its columns and whether it cascades. The original of CREATE TABLE ... LIKE counts as a parent.
std::vector<ForeignKey> parentsIn(std::string_view definition);

/// The table option AUTO_INCREMENT; empty without one.
std::string nextIdIn(std::string_view definition);

struct PartitionBounds {
    bool areRanges = false;
    /// For each partition, a value of the column: the one below which its range ends, or the first of its list.
    Strings values;
};

PartitionBounds partitionBoundsIn(std::string_view definition);

/// Replaces the collations for which `replacement` gives a name, when it is given theirs in lower case.
std::string withCollations(std::string_view definition,
                           const std::function<std::optional<std::string>(const std::string&)>& replacement);

/// The character set and the collation of the first CREATE DATABASE in the text, as its options.
std::string schemaOptionsIn(std::string_view text);

/// The table in `DESCRIBE t` or `SHOW COLUMNS FROM t`, wherever that stands in the line.
std::string tableAskedFor(std::string_view line);

/// `INSERT INTO t (a, b) VALUES`, as a dump writes it in front of rows.
struct InsertHead {
    std::string table;
    Strings columns;
    std::size_t length = 0;
};

/// Reads no further than the head, since the rows can be of any length.
std::optional<InsertHead> insertHeadOf(std::string_view line);

} // namespace lockscope::sql
