#pragma once

#include "core/copy/builder/named_rows.h"

namespace lockscope::building {

struct GuessedRow {
    const Table* table = nullptr;
    Values values;
    Strings reported;                  ///< The columns that a record dump or a lock's key shows.
    bool present = true;               ///< An absent row is one that some session may insert, or look for in vain.
    std::vector<std::size_t> concerns; ///< The members of a deadlock whose wait is likely to be at this row.
    bool dumped = false;               ///< It is one of the dump's own.
    bool displaces = false;            ///< It is absent even if the dump, taken at another time, has its key.
};

using GuessedRows = std::vector<GuessedRow>;

/// Whether no column has one value in `a` and another in `b`.
bool agree(const Values& a, const Values& b);
bool shareKey(const Values& a, const Values& b, const Index* index);
bool shareUniqueKey(const Values& a, const Values& b, const Table& table);

/// The rows that the catalog's tables bring along.
class DumpedRows {
public:
    DumpedRows() = default;
    explicit DumpedRows(const Catalog& catalog);
    /// For a setup with no guessed rows, which needs no values, and so no time to parse them.
    static DumpedRows unparsed(const Catalog& catalog);

    bool empty() const { return m_rows.empty(); }
    bool hasAnyOf(const Table& table) const { return m_rows.contains(table.name); }
    /// The row with the same unique key, or else the first that has all these values.
    const Values* find(const Table& table, const Values& values) const;
    Strings valuesOf(const Table& table, const Column& column) const;
    /// The table's INSERT statements, less the rows that are displaced.
    Strings inserts(const Table& table, const GuessedRows& guessed) const;

private:
    struct Insert {
        std::string text;
        std::string start; ///< Up to its rows; empty when they cannot be told apart.
        std::vector<std::pair<std::string, Values>> rows;
    };

    std::map<std::string, std::vector<Insert>> m_rows;
};

/// Gives the row's indexed and required columns values that no other row has.
void complete(GuessedRow& row, const GuessedRows& others, const DumpedRows& dump, const std::function<bool()>& high);
Strings takenValues(const GuessedRows& rows, const Table& table, const Column& column);

/// The tables, the dump's rows, the guessed ones with their parents, the filler, and then the programs, which the rows
/// would otherwise set off.
Strings writeSetup(const Catalog& catalog, const GuessedRows& rows, const DumpedRows& dump, const Strings& filler = {});

/// `INTO t (a, b) VALUES (1, 2)`
std::string intoClause(const Table& table, const Values& values);

/// Takes out the foreign keys to tables that are not defined, which would make every insert fail. It remarks on
/// those of the tables that the statements name.
void dropDanglingKeys(Catalog& part, const Strings& statements, Strings& remarks);

} // namespace lockscope::building
