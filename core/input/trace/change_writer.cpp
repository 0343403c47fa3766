#include "core/input/trace/change_writer.h"

#include "core/sql/control.h"
#include "core/sql/quoting.h"

namespace lockscope::trace {
namespace {

/// Without a definition that fits, columns go by their numbers, as `mysqlbinlog` prints them.
class RowWriter {
public:
    RowWriter(const RowChange& row, const Table* table)
        : m_row(row), m_name(sql::writeName(row.table)),
          m_table(table && table->columns.size() == std::max(row.before.size(), row.after.size()) ? table : nullptr)
    {
    }

    std::pair<std::string, std::string> insertAndValues() const
    {
        Strings columns;
        Strings values;
        for (std::size_t i = 0; i < m_row.after.size(); ++i) {
            if (const auto& value = m_row.after[i]; value && !isGenerated(i)) {
                columns.push_back(column(i));
                values.push_back(*value);
            }
        }
        const auto list = m_table ? fmt::format(" ({})", join(columns, ", ")) : "";
        return {fmt::format("INSERT INTO {}{} VALUES ", m_name, list), fmt::format("({})", join(values, ", "))};
    }

    std::string updateOrDelete() const
    {
        if (m_row.after.empty())
            return fmt::format("DELETE FROM {} WHERE {}", m_name, condition());
        Strings changed;
        for (std::size_t i = 0; i < m_row.after.size(); ++i)
            if (const auto& value = m_row.after[i];
                value && !isGenerated(i) && (i >= m_row.before.size() || value != m_row.before[i]))
                changed.push_back(fmt::format("{} = {}", column(i), *value));
        if (changed.empty())
            changed.push_back(fmt::format("{0} = {0}", column(0)));
        return fmt::format("UPDATE {} SET {} WHERE {}", m_name, join(changed, ", "), condition());
    }

private:
    bool isGenerated(std::size_t i) const { return m_table && m_table->columns[i].generated; }

    std::string column(std::size_t i) const
    {
        return m_table ? sql::writeName(m_table->columns[i].name) : fmt::format("@{}", i + 1);
    }

    std::string condition() const
    {
        const auto* key = m_table ? m_table->clustered() : nullptr;
        Strings terms;
        for (std::size_t i = 0; i < m_row.before.size(); ++i)
            if (const auto& value = m_row.before[i];
                value && (!key || containsName(key->columns(), m_table->columns[i].name)))
                terms.push_back(column(i) + (*value == "NULL" ? " IS NULL" : " = " + *value));
        return join(terms, " AND ");
    }

    const RowChange& m_row;
    std::string m_name;
    const Table* m_table;
};

} // namespace

void ChangeWriter::beginAnonymously()
{
    m_connection = 0;
    m_inTransaction = m_beginOwed = true;
}

void ChangeWriter::query(std::uint64_t connection, std::string_view database, std::string_view text)
{
    endStatement();
    const auto control = sql::controlOf(text);
    if (!m_inTransaction || m_beginOwed || control == sql::Control::Begin)
        m_connection = connection;
    m_inTransaction = control == sql::Control::Begin ||
                      (m_inTransaction && control != sql::Control::Commit && control != sql::Control::Rollback);
    write(database, text, Basis::Seen);
}

void ChangeWriter::annotate(std::string_view text)
{
    endStatement();
    write({}, text, Basis::Seen);
    m_annotated = true;
}

void ChangeWriter::mapTable(std::string_view table)
{
    if (m_ownTable.empty())
        m_ownTable = table;
}

void ChangeWriter::change(const RowChange& row)
{
    const auto* own = definitionOf(m_ownTable);
    if (m_annotated || (own && own->hasTriggers && row.table != m_ownTable) ||
        (row.before.empty() && row.after.empty()))
        return;
    const RowWriter writer(row, definitionOf(row.table));
    if (!row.before.empty()) {
        writeInsert();
        return write(row.schema, writer.updateOrDelete(), Basis::Rebuilt);
    }
    const auto [start, values] = writer.insertAndValues();
    if (start != m_insertStart || m_insertRows.size() > longestStatement / 2)
        writeInsert();
    m_insertStart = start;
    m_insertSchema = row.schema;
    m_insertRows.append(m_insertRows.empty() ? "" : ", ").append(values);
}

void ChangeWriter::endStatement()
{
    writeInsert();
    m_annotated = false;
    m_ownTable.clear();
}

void ChangeWriter::commit()
{
    query(m_connection, {}, "COMMIT");
}

void ChangeWriter::writeInsert()
{
    if (!m_insertRows.empty())
        write(m_insertSchema, m_insertStart + std::exchange(m_insertRows, {}), Basis::Rebuilt);
}

void ChangeWriter::write(std::string_view database, std::string_view text, Basis basis)
{
    Entry entry{.command = Command::Query, .connection = m_connection, .text = "BEGIN", .began = m_time};
    if (std::exchange(m_beginOwed, false))
        m_sink(entry);
    entry.text = text;
    entry.database = database;
    entry.insertId = std::exchange(m_insertId, 0);
    entry.basis = basis;
    m_sink(entry);
}

} // namespace lockscope::trace
