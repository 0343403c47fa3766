#include "core/copy/schema/inferred_tables.h"

#include "core/copy/schema/named_columns.h"
#include "core/input/report/field_decoder.h"

#include <map>

namespace lockscope {
namespace {

constexpr std::string_view someText = "varchar(191)";

/// One field of an index, as all its dumped records show it.
struct SeenField {
    Strings values;
    std::string type;
};

std::string typeOfField(const RawField& field)
{
    static const std::map<std::size_t, std::string> integers{
        {1, "tinyint"}, {2, "smallint"}, {3, "mediumint"}, {4, "int"}, {8, "bigint"}};
    const auto value = guessField(field);
    const auto size = field.bytes.size();
    if (field.bytes.starts_with(value))
        return std::string(someText);
    if (value.starts_with("0x"))
        return "varbinary(191)";
    if (!looksNumeric(value))
        return size == 3 ? "date" : "datetime";
    return integers.at(size) + (static_cast<unsigned char>(field.bytes[0]) < 0x7F ? " unsigned" : "");
}

/// A clustered record has a transaction's id and a roll pointer after its key.
std::size_t keyLengthOf(const Lock& lock)
{
    for (std::size_t i = 1; i + 1 < lock.dump.size(); ++i)
        if (lock.dump[i].bytes.size() == 6 && lock.dump[i + 1].bytes.size() == 7)
            return i;
    return lock.dump.size();
}

class TableInferrer {
public:
    TableInferrer(std::string name, const std::vector<sql::Statement>& statements, const Locks& locks)
        : m_name(std::move(name)), m_named(columnsNamedBy(statements, m_name))
    {
        for (const auto& lock : locks) {
            if (!sameName(lock.table, m_name) || !lock.onRecord())
                continue;
            auto& fields = m_indexes[lock.index];
            if (lock.kind == LockKind::Record && lock.index != "PRIMARY" && lock.granted)
                m_lockedAlone.push_back(lock.index);
            fields.resize(std::max(fields.size(), lock.key.supremum ? 0 : keyLengthOf(lock)));
            for (std::size_t i = 0; !lock.key.supremum && i < keyLengthOf(lock); ++i)
                if (const auto& field = lock.dump[i]; !field.null)
                    fields[i] = {joined(fields[i].values, guessField(field)), typeOfField(field)};
        }
        choosePrimaryKey();
    }

    /// An insert waits for a record of a secondary index only to check for a duplicate.
    void noteWait(const Lock& lock, const sql::Statement& statement)
    {
        if (statement.inserts() && lock.kind != LockKind::InsertIntention && sameName(lock.table, m_name))
            m_unique.push_back(lock.index);
    }

    /// A write that waits to share a row of a table that it does not name is checking a foreign key.
    void noteParent(const Lock& lock, const TableInferrer& parent)
    {
        const auto* column = findIf(m_named.columns, [&](const NamedColumn& each) {
            return lock.key.fields.empty()
                       ? contains(lower(each.name), lower(parent.m_name))
                       : has(each.values, lock.key.fields.front().value_or("")) && !containsName(m_primary, each.name);
        });
        if (!column || parent.m_primary.size() != 1 || !m_keys.empty())
            return;
        const auto* key =
            findIf(parent.m_named.columns, [&](const NamedColumn& each) { return each.name == parent.m_primary[0]; });
        findIf(m_named.columns, [&](const NamedColumn& each) { return &each == column; })->type = typeOf(*key);
        m_keys.push_back(fmt::format("FOREIGN KEY ({}) REFERENCES {} ({})", sql::quoteName(column->name),
                                     sql::quoteName(parent.m_name), sql::quoteName(key->name)));
    }

    std::string definition()
    {
        const auto list = [](const Strings& names) { return join(mapped(names, sql::quoteName), ", "); };
        for (auto [index, fields] : m_indexes) {
            if (index == "PRIMARY" || index == hiddenClusteredIndex)
                continue;
            fields.resize(fields.size() - std::min(fields.size(), std::max<std::size_t>(m_primary.size(), 1)));
            const auto columns = columnsFor(index, fields, {});
            const auto name = lower(index);
            const bool unique = has(m_unique, index) || contains(name, "uniq") || name.starts_with("uk") ||
                                name.starts_with("ux") || name.ends_with("_uk") ||
                                (has(m_lockedAlone, index) && !contains(name, "idx") && !contains(name, "index"));
            m_keys.insert(m_keys.begin(),
                          fmt::format("{}KEY {} ({})", unique ? "UNIQUE " : "", sql::quoteName(index), list(columns)));
        }
        if (!m_primary.empty())
            m_keys.insert(m_keys.begin(), fmt::format("PRIMARY KEY ({})", list(m_primary)));
        if (m_named.columns.empty())
            m_named.columns.push_back({"id"});
        auto clauses = mapped(m_named.columns, [&](const NamedColumn& column) {
            const bool counts = m_primary == Strings{column.name} && contains(typeOf(column), "int");
            return fmt::format("{} {}{}", sql::quoteName(column.name), typeOf(column), counts ? " AUTO_INCREMENT" : "");
        });
        clauses.insert(clauses.end(), m_keys.begin(), m_keys.end());
        return fmt::format("CREATE TABLE {} ({});\n", sql::quoteName(m_name), join(clauses, ", "));
    }

private:
    static Strings joined(Strings values, std::string value)
    {
        values.push_back(std::move(value));
        return values;
    }

    static std::string typeOf(const NamedColumn& column)
    {
        const auto any = [&](auto test) { return std::ranges::any_of(column.values, test); };
        return !column.type.empty()                                                 ? column.type
               : any([](const std::string& value) { return value.size() > 191; })   ? "text"
               : column.text || !column.number                                      ? std::string(someText)
               : any([](const std::string& value) { return contains(value, "."); }) ? "decimal(20,6)"
                                                                                    : "bigint";
    }

    void choosePrimaryKey()
    {
        if (m_indexes.contains(std::string(hiddenClusteredIndex)))
            return;
        auto fields = m_indexes["PRIMARY"];
        // A secondary record ends in the primary key.
        for (const auto& [index, own] : m_indexes)
            if (fields.empty() && own.size() > 1)
                fields = {own.back()};
        const bool onlyPrimary = m_indexes.size() == 1;
        const auto* id = findIf(m_named.columns, [](const NamedColumn& each) { return sameName(each.name, "id"); });
        const bool searched = findIf(m_named.columns, [](const NamedColumn& each) { return each.searched; });
        const auto isLink = [](const NamedColumn& each) { return each.inserted && lower(each.name).ends_with("_id"); };
        // A table that only links others has those links for its key.
        if (fields.empty() && onlyPrimary && m_named.columns.size() > 1 &&
            std::ranges::all_of(m_named.columns, isLink)) {
            m_primary = mapped(m_named.columns, &NamedColumn::name);
            return;
        }
        if (fields.empty() && (id || !onlyPrimary || !searched))
            fields = {{.type = id && id->text ? std::string(someText) : "bigint"}};
        m_primary = columnsFor(onlyPrimary ? "PRIMARY" : "id", fields, "id");
    }

    int fitOf(const NamedColumn& column, const std::string& index, const SeenField& field) const
    {
        const bool wantsNumber = contains(field.type, "int");
        const bool allNumbers = std::ranges::all_of(column.values, looksNumeric);
        if (!field.type.empty() && (wantsNumber ? !allNumbers : column.number && !column.text))
            return 0;
        const bool primary = index == "PRIMARY" || index == "id";
        const auto shared =
            std::ranges::count_if(field.values, [&](const auto& value) { return has(column.values, value); });
        // An index on `user_id` is often called after `user`.
        const auto stem = column.name.substr(0, column.name.size() - (lower(column.name).ends_with("_id") ? 3 : 0));
        const bool named = primary ? sameName(column.name, "id")
                                   : contains(lower(replaceAll(index, "_", "")), lower(replaceAll(stem, "_", ""))) &&
                                         !containsName(m_primary, column.name);
        // With other indexes in play, a search or an insert says little about the primary key.
        const int usage = index == "id"                                    ? 0
                          : column.searched                                ? 2
                          : column.inserted && (m_named.fixed || !primary) ? 1
                                                                           : 0;
        if (!named && shared == 0 && (lower(column.name).starts_with("is_") || lower(column.name).starts_with("has_")))
            return 0;
        const bool keyLike = column.searched || column.inserted;
        return (shared > 0 && keyLike && (index != "id" || shared == std::ssize(field.values))
                    ? 4 + static_cast<int>(shared)
                    : 0) +
               (named ? 4 : 0) + usage + (m_named.fixed ? 1 : 0);
    }

    Strings columnsFor(const std::string& index, std::vector<SeenField> fields, const std::string& otherwise)
    {
        Strings chosen;
        const bool dumped = !fields.empty();
        fields.resize(dumped ? fields.size() : std::max<std::size_t>(m_named.columns.size(), 1));
        int firstFit = 0;
        for (const auto& field : fields) {
            NamedColumn* best = nullptr;
            int bestFit = 0;
            for (auto& column : m_named.columns)
                if (const int fit = has(chosen, column.name) ? 0 : fitOf(column, index, field); fit > bestFit)
                    std::tie(best, bestFit) = std::pair(&column, fit);
            // With no record to count them by, an index has the columns that fit as well as its first.
            if (!dumped && !chosen.empty() && (bestFit < 2 || bestFit < std::min(firstFit, 4)))
                break;
            firstFit = chosen.empty() ? bestFit : firstFit;
            const bool free =
                !otherwise.empty() && !containsName(mapped(m_named.columns, &NamedColumn::name), otherwise);
            if (!best)
                best = &m_named.columns.emplace_back(
                    NamedColumn{free ? otherwise : fmt::format("column_{}", m_named.columns.size() + 1)});
            best->type = field.type.empty() ? best->type : field.type;
            chosen.push_back(best->name);
        }
        return chosen;
    }

    std::string m_name;
    NamedColumns m_named;
    std::map<std::string, std::vector<SeenField>> m_indexes;
    Strings m_primary;
    Strings m_unique;
    Strings m_lockedAlone; ///< Without its gap, as a search does in a unique index.
    Strings m_keys;
};

} // namespace

std::string inferredTables(const Deadlock& deadlock)
{
    Locks locks;
    Deadlock(deadlock).forEachLock([&](const Lock& lock) { locks.push_back(lock); });
    std::vector<sql::Statement> statements;
    for (const auto& member : deadlock.transactions) {
        statements.push_back(sql::analyze(member.sql));
        for (const auto& earlier : member.earlierStatements)
            statements.push_back(sql::analyze(earlier));
    }
    auto names = mapped(locks, &Lock::table);
    for (const auto& statement : statements)
        for (const auto& table : statement.tables)
            names.push_back(table.name);
    std::map<std::string, TableInferrer> tables;
    for (const auto& name : names)
        tables.try_emplace(lower(name), name, statements, locks);
    for (const auto& member : deadlock.transactions) {
        const auto statement = sql::analyze(member.sql);
        const auto own = tables.find(lower(statement.table()));
        if (!member.waits || own == tables.end())
            continue;
        own->second.noteWait(*member.waits, statement);
        if (statement.writes() && !statement.uses(member.waits->table) && member.waits->mode == "S")
            own->second.noteParent(*member.waits, tables.at(lower(member.waits->table)));
    }
    std::string text;
    for (auto& [name, table] : tables)
        text += table.definition();
    return text;
}

} // namespace lockscope
