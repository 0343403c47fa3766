#pragma once

#include "core/base/model/text.h"
#include <functional>

namespace lockscope {

/// How a column's values are stored in an index record.
enum class ColumnType {
    Integer,
    Decimal,
    Float,
    Double,
    Bit,
    Year,
    Date,
    Time,
    DateTime,
    Timestamp,
    Enum,
    Set,
    Char,
    Text,
    Binary,
    Other
};

struct Column {
    std::string name;
    ColumnType type = ColumnType::Other;
    std::string declaration; ///< As the server prints it, such as `int unsigned`.
    bool isUnsigned = false;
    bool nullable = true;
    bool hasDefault = false;
    bool autoIncrement = false;
    bool generated = false;
    bool isVirtual = false;
    int length = 0; ///< Characters of text, bytes of binary and of an integer, digits of a DECIMAL, bits of a BIT.
    int scale = 0;  ///< Digits after the point, of a DECIMAL or a time.
    std::string charset;
    std::string collation;
    Strings members; ///< Of an ENUM or a SET.

    bool isNumeric() const;
    bool isText() const { return type == ColumnType::Char || type == ColumnType::Text; }
    bool isTemporal() const;
};

struct IndexPart {
    std::string column; ///< Empty for an expression.
    int prefix = 0;
    bool descending = false;
};

struct Index {
    std::string name;
    bool unique = false;
    std::vector<IndexPart> parts;
    bool hashed = false; ///< MariaDB's unique key on long values. Its records hold a hash in place of the parts.

    Strings columns() const { return mapped(parts, &IndexPart::column); }
};

struct ForeignKey {
    std::string name;
    Strings columns;
    std::string parent;
    Strings parentColumns;
    bool cascades = false;
};

/// One field of an index record. `column` is null for the hidden row id and for an expression.
struct RecordField {
    const Column* column = nullptr;
    std::string name;
    int prefix = 0;
    bool descending = false;
};

inline constexpr std::string_view hiddenClusteredIndex = "GEN_CLUST_INDEX";
inline constexpr std::string_view hiddenRowId = "DB_ROW_ID";

struct Table {
    std::string schema; ///< Empty when the table stands for any schema's table of its name.
    std::string name;
    std::string definition; ///< Its CREATE TABLE statement.
    std::vector<Column> columns;
    std::vector<Index> indexes;
    std::vector<ForeignKey> foreignKeys;
    Strings partitions;
    Strings partitionColumns;
    bool hasTriggers = false;
    bool storedOrderUnknown = false; ///< Columns may have been moved instantly, and the server does not say where to.
    /// INSERT statements with the rows that a dump has for it. They are never stored in a recording.
    Strings rows;
    bool rowsCut = false; ///< The dump has more.

    /// Tables of other engines have no row locks and no transactions.
    bool hasRowLocks() const { return !contains(definition, " ENGINE=") || contains(definition, " ENGINE=InnoDB"); }
    const Column* column(std::string_view columnName) const;
    const Index* index(std::string_view indexName) const;
    /// The primary key, or the unique key that InnoDB uses in its place; null when rows have a hidden id.
    const Index* clustered() const;
    bool isClustered(std::string_view indexName) const;
    bool isIndexed(std::string_view columnName) const;
    bool isInUniqueKey(std::string_view columnName) const;
    /// The first unique key for each of whose columns, given by name, `holds` is true; else null.
    const Index* uniqueKeyWhere(const std::function<bool(const std::string&)>& holds) const;
    const Index* uniqueKeyAmong(const Strings& columnNames) const;
    /// The fields that identify a record of the index: its own, then those of the clustered key that it lacks.
    std::vector<RecordField> recordFields(std::string_view indexName) const;
};

enum class ProgramKind { Trigger, View, Procedure, Function };

/// SQL that is stored in a schema, and runs on behalf of a statement that need not name it.
struct StoredProgram {
    ProgramKind kind = ProgramKind::Trigger;
    std::string name;
    std::string table;      ///< Of a trigger.
    std::string event;      ///< Of a trigger, such as `AFTER INSERT`.
    std::string definition; ///< Its CREATE statement, with no DEFINER. Empty when the account may not see it.
};

struct Catalog {
    std::vector<Table> tables;
    Strings views;
    Strings routines;
    std::vector<StoredProgram> programs; ///< Triggers stand in the order in which they fire.

    std::string collation; ///< The schema's own, which the parameters of routines get. Empty for the usual one.

    const Table* table(std::string_view name, std::string_view schema = {}) const;
};

} // namespace lockscope
