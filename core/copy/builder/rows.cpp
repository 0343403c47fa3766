#include "core/copy/builder/rows.h"

#include "core/copy/builder/values.h"
#include "core/sql/binding.h"

namespace lockscope::building {

bool agree(const Values& a, const Values& b)
{
    return std::ranges::all_of(
        a, [&](const auto& entry) { return !b.contains(entry.first) || sameValue(entry.second, b.at(entry.first)); });
}

bool shareKey(const Values& a, const Values& b, const Index* index)
{
    return index && std::ranges::all_of(index->parts, [&](const IndexPart& part) {
               return a.contains(part.column) && b.contains(part.column) && a.at(part.column) != "NULL" &&
                      sameValue(a.at(part.column), b.at(part.column));
           });
}

bool shareUniqueKey(const Values& a, const Values& b, const Table& table)
{
    return findIf(table.indexes, [&](const Index& index) { return index.unique && shareKey(a, b, &index); });
}

DumpedRows::DumpedRows(const Catalog& catalog)
{
    for (const auto& table : catalog.tables) {
        for (const auto& text : table.rows) {
            const auto statement = sql::analyze(text);
            auto& insert = m_rows[table.name].emplace_back(Insert{text});
            if (statement.rows.empty() || statement.upsert)
                continue;
            insert.start = text.substr(0, statement.rows.begin);
            const auto names = sql::columnsFilledBy(statement, table);
            for (const auto& row : statement.insertRows) {
                auto& values = insert.rows.emplace_back(fmt::format("({})", join(row, ", ")), Values()).second;
                for (std::size_t i = 0; i < std::min(names.size(), row.size()); ++i)
                    if (const auto* column = table.column(names[i]))
                        values[column->name] = row[i];
            }
        }
    }
}

DumpedRows DumpedRows::unparsed(const Catalog& catalog)
{
    DumpedRows dump;
    for (const auto& table : catalog.tables)
        for (const auto& text : table.rows)
            dump.m_rows[table.name].push_back({text});
    return dump;
}

const Values* DumpedRows::find(const Table& table, const Values& values) const
{
    const auto inserts = m_rows.find(table.name);
    if (inserts == m_rows.end())
        return nullptr;
    const bool keyed = shareUniqueKey(values, values, table);
    for (const auto& insert : inserts->second)
        for (const auto& [text, row] : insert.rows)
            if (keyed ? shareUniqueKey(values, row, table) : agree(values, row))
                return &row;
    return nullptr;
}

Strings DumpedRows::valuesOf(const Table& table, const Column& column) const
{
    Strings values;
    if (const auto inserts = m_rows.find(table.name); inserts != m_rows.end())
        for (const auto& insert : inserts->second)
            for (const auto& [text, row] : insert.rows)
                if (row.contains(column.name))
                    values.push_back(row.at(column.name));
    return values;
}

Strings DumpedRows::inserts(const Table& table, const GuessedRows& guessed) const
{
    const auto stands = [&](const Values& values) {
        const auto isIt = [&](const GuessedRow& row) {
            return row.table->name == table.name && shareUniqueKey(row.values, values, table);
        };
        return !findIf(guessed, [&](const GuessedRow& row) { return row.displaces && isIt(row); }) ||
               findIf(guessed, [&](const GuessedRow& row) { return row.dumped && isIt(row); });
    };
    Strings statements;
    const auto inserts = m_rows.find(table.name);
    for (std::size_t i = 0; inserts != m_rows.end() && i < inserts->second.size(); ++i) {
        const auto& insert = inserts->second[i];
        Strings kept;
        for (const auto& [text, values] : insert.rows)
            if (stands(values))
                kept.push_back(text);
        if (kept.size() == insert.rows.size())
            statements.push_back(insert.text);
        else if (!kept.empty())
            statements.push_back(insert.start + join(kept, ",\n  "));
    }
    return statements;
}

Strings takenValues(const GuessedRows& rows, const Table& table, const Column& column)
{
    Strings taken;
    for (const auto& row : rows)
        if (row.table == &table && row.values.contains(column.name))
            taken.push_back(row.values.at(column.name));
    return taken;
}

void complete(GuessedRow& row, const GuessedRows& others, const DumpedRows& dump, const std::function<bool()>& high)
{
    const auto& table = *row.table;
    for (const auto& column : table.columns) {
        if (column.generated)
            row.values.erase(column.name);
        if (row.values.contains(column.name) || column.generated || (column.autoIncrement && !row.present))
            continue;
        if (table.isIndexed(column.name)) {
            auto taken = takenValues(others, table, column);
            std::ranges::copy(dump.valuesOf(table, column), std::back_inserter(taken));
            row.values[column.name] = freshValue(column, taken, high() || dump.hasAnyOf(table));
        } else if (!column.nullable && !column.hasDefault) {
            row.values[column.name] = neutralValue(column);
        }
    }
}

} // namespace lockscope::building
