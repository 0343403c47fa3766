#include "core/schema/definitions.h"

#include "core/report/encoding.h"
#include "core/report/text_file.h"
#include "core/schema/definition_text.h"
#include "core/server/catalog_reader.h"
#include "core/sql/lexer.h"

#include <set>

namespace lockscope {
namespace {

/// Replaces collations that a server lacks with the nearest that it has.
class CollationMapper {
public:
    CollationMapper(Connection& connection, Strings& warnings) : m_warnings(warnings)
    {
        for (const auto& row : connection.query("SHOW COLLATION")) {
            m_known.insert(textAt(row, 0));
            if (textAt(row, 3) == "Yes")
                m_defaults[textAt(row, 1)] = textAt(row, 0);
        }
    }

    std::string apply(const std::string& statement)
    {
        bool named = false;
        return sql::replaceTokens(statement, [&](const sql::Token& token) -> std::optional<std::string> {
            if (token.is("=") || !std::exchange(named, token.is("COLLATE")))
                return std::nullopt;
            return nearest(lower(token.value()));
        });
    }

private:
    std::optional<std::string> nearest(const std::string& name)
    {
        const auto cut = name.find('_');
        if (m_known.contains(name) || cut == std::string::npos)
            return std::nullopt;
        auto charset = name.substr(0, cut);
        if (charset == "utf8" || charset == "utf8mb3")
            charset = m_defaults.contains("utf8") ? "utf8" : "utf8mb3";
        if (auto renamed = charset + name.substr(cut); m_known.contains(renamed))
            return renamed;
        const bool exact = name.ends_with("_bin") || contains(name, "_cs");
        for (const auto& candidate : {charset + (exact ? "_bin" : "_unicode_520_ci"), m_defaults[charset]}) {
            if (m_known.contains(candidate)) {
                addOnce(m_warnings, say("This server has no collation {}, so {} stands in for it. Some text may sort "
                                        "differently.",
                                        name, candidate));
                return candidate;
            }
        }
        return std::nullopt;
    }

    Strings& m_warnings;
    std::set<std::string> m_known;
    std::map<std::string, std::string> m_defaults;
};

/// Drops the rows of a dump as they stream past, so that only its definitions stay in memory.
class RowFilter {
public:
    void feed(std::string_view piece)
    {
        for (std::size_t end = 0; !piece.empty(); piece.remove_prefix(end)) {
            end = std::min(piece.find('\n'), piece.size() - 1) + 1;
            if (!m_inRows)
                m_kept += piece.substr(0, end);
            const auto line = std::string_view(m_kept).substr(m_lineStart);
            const bool endsLine = piece[end - 1] == '\n';
            if (!m_inRows && (endsLine || line.size() > longLine) && holdsRows(line)) {
                m_inRows = true;
                m_kept.resize(m_lineStart);
            }
            if (endsLine) {
                m_inRows = false;
                m_lineStart = m_kept.size();
            }
        }
    }

    const std::string& kept() const { return m_kept; }

private:
    static constexpr std::size_t longLine = 4096;

    static bool holdsRows(std::string_view line)
    {
        const bool oneRow = line.size() > 2 && line[0] == '(' &&
                            (isDigit(line[1]) || line[1] == '\'' || line[1] == '-' || line.starts_with("(NULL"));
        return oneRow || line.starts_with("INSERT INTO `") || line.starts_with("INSERT IGNORE INTO `") ||
               line.starts_with("REPLACE INTO `") || (line.size() > longLine && line.starts_with("INSERT "));
    }

    std::string m_kept;
    std::size_t m_lineStart = 0;
    bool m_inRows = false;
};

} // namespace

Catalog parseDefinitions(Workbench& bench, std::string_view text, Strings& warnings)
{
    const auto definitions = findDefinitions(text);
    if (!findIf(definitions, [](const DefinitionText& each) { return each.creates; }))
        throw Error(say("There is no CREATE TABLE statement in the definitions."));
    bench.prepare({});
    const auto connection = bench.connect();
    connection->query("SET foreign_key_checks = 0, sql_mode = ''");
    // Not every server has these, and not every account may set them.
    connection->attempt("SET innodb_strict_mode = 0");
    connection->attempt("SET restrict_fk_on_non_standard_key = 0");
    CollationMapper collations(*connection, warnings);
    std::map<std::string, std::string> created;
    Strings failures;
    for (const auto& definition : definitions) {
        const auto earlier = created.find(definition.table);
        if (definition.creates && earlier != created.end()) {
            if (earlier->second != definition.sql)
                addOnce(warnings, say("{} is defined more than once. The first definition is used.", definition.table));
            continue;
        }
        const auto statement = collations.apply(definition.sql);
        bench.requireContained(statement + definition.partitioning, 1);
        auto result = connection->attempt(statement + definition.partitioning);
        if (result.error != 0 && !definition.partitioning.empty() &&
            (result = connection->attempt(statement)).error == 0)
            warnings.push_back(say("The partitioning of {} cannot be read, and is left out.", definition.table));
        if (result.error != 0)
            failures.push_back(say("{} refuses a definition of {}: {}", bench.capabilities().version.name(),
                                   definition.table, replaceAll(result.message, bench.schema() + ".", "")));
        else if (definition.creates)
            created[definition.table] = definition.sql;
    }
    if (created.empty())
        throw Error(failures.front());
    warnings.insert(warnings.end(), failures.begin(), failures.end());
    return *bench.catalog(true);
}

std::string readDefinitionsFile(const std::string& path)
{
    constexpr std::size_t mostText = std::size_t{256} << 20U;
    TextFile file(path);
    RowFilter filter;
    for (auto piece = file.read(); !piece.empty(); piece = file.read()) {
        filter.feed(piece);
        if (filter.kept().size() > mostText)
            throw Error(say("{} has more than {} MB besides its rows. Dump it with --no-data.", path, mostText >> 20U));
    }
    std::string text;
    try {
        text = decodeFile(filter.kept());
    } catch (const Error&) {
        // The odd bytes may well be outside the definitions.
        text = filter.kept();
    }
    std::string statements;
    for (const auto& definition : findDefinitions(text)) {
        if (!isUtf8(definition.sql + definition.partitioning))
            throw Error(say("{}: the definition of {} is not in UTF-8, UTF-16 or GBK. Save the file again as UTF-8.",
                            path, repairUtf8(definition.table)));
        statements += definition.sql + definition.partitioning + ";\n";
    }
    if (statements.empty())
        throw Error(say("There is no CREATE TABLE statement in {}.", path));
    return statements;
}

Catalog readDefinitions(Connection& connection, const Recording& incidents, Strings& warnings)
{
    std::set<std::pair<std::string, std::string>> wanted;
    const auto want = [&](const Lock& lock) {
        if (lock.onRecord())
            wanted.emplace(lock.schema, lock.table);
    };
    for (auto deadlock : incidents.deadlocks)
        deadlock.forEachLock(want);
    for (int i = 0; i < incidents.size(); ++i)
        if (incidents.moment(i).kind == MomentKind::Waits)
            std::ranges::for_each(incidents.frame(i)->locks, want);
    Catalog catalog;
    for (const auto& [schema, name] : wanted) {
        auto read = readCatalog(connection, schema, name);
        if (read.tables.empty())
            warnings.push_back(say("The server has no table {}.{} that this account can see.", schema, name));
        for (auto& table : read.tables) {
            table.schema = schema;
            catalog.tables.push_back(std::move(table));
        }
    }
    return catalog;
}

} // namespace lockscope
