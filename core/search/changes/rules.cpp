#include "core/search/changes/rules.h"

#include "core/fix/advice/lock_facts.h"
#include "core/fix/advice/rewrite.h"
#include "core/search/scan/values.h"
#include "core/sql/fingerprint.h"
#include "core/sql/quoting.h"
#include "core/sql/statement.h"

namespace lockscope::changes {
namespace {

/// A job's statements, with what can be told about where their values come from.
class JobText {
public:
    JobText(const Strings& texts, const scan::Application& application)
        : statements(mapped(texts, sql::analyze)), m_catalog(*application.catalog), m_domains(application.domains)
    {
        for (std::size_t i = 0; i < statements.size(); ++i) {
            for (const auto& literal : sql::literalsOf(statements[i])) {
                const auto bound = sql::columnOf(literal, statements[i], m_catalog);
                const auto& domain = m_domains.of(bound.column);
                const auto text = statements[i].at(literal.expression);
                const bool isKey = literal.use == sql::ValueUse::Lookup || literal.use == sql::ValueUse::Inserted;
                if (!isKey || domain.empty())
                    continue;
                const auto column = fmt::format("{}.{}", bound.table->name, bound.column->name);
                if (const auto* known = find(domain, text); !known)
                    keys.push_back({domain, text, i, column, statements[i].locksRows()});
                else if (!known->locks && statements[i].locksRows())
                    keys[static_cast<std::size_t>(known - keys.data())] = {domain, text, known->position, column, true};
            }
        }
    }

    /// Where the job first uses a key.
    struct FirstUse {
        std::string domain;
        std::string text;
        std::size_t position = 0;
        std::string column; ///< Of a locking statement if there is one, since a developer knows the value from there.
        bool locks = false;
    };

    const FirstUse* find(const std::string& domain, const std::string& text) const
    {
        return findIf(keys, [&](const FirstUse& each) {
            return each.domain == domain && sql::constantValue(each.text) == sql::constantValue(text);
        });
    }

    /// Whether the application has the key before it sends the statement at `position`: no read since then can have
    /// returned it, and no INSERT of the job can have generated it.
    bool isAtHand(const FirstUse& key, std::size_t position) const
    {
        for (std::size_t i = 0; i < key.position; ++i) {
            const auto& statement = statements[i];
            const auto hasSuchKeys = [&](const sql::RowSource& source) {
                const auto* table = m_catalog.table(source.name);
                return !table ||
                       findIf(table->columns, [&](const Column& each) { return m_domains.of(&each) == key.domain; });
            };
            const bool generates = statement.inserts() && m_domains.isGenerated(key.domain) &&
                                   sameName(statement.table(), m_domains.owner(key.domain)->name);
            const bool reads =
                i >= position && (statement.verb == sql::Verb::Call ||
                                  (statement.verb == sql::Verb::Select && findIf(statement.tables, hasSuchKeys)));
            if (generates || reads)
                return false;
        }
        return true;
    }

    std::vector<sql::Statement> statements;
    std::vector<FirstUse> keys;

private:
    const Catalog& m_catalog;
    const Domains& m_domains;
};

/// The rows that a statement names by a whole unique key.
struct NamedRows {
    const Table* table = nullptr;
    Strings columns;
    std::vector<Strings> keys;
};

NamedRows rowsNamedBy(const sql::Statement& statement, const Catalog& catalog)
{
    const auto* table = statement.opaque || !statement.locksRows() ? nullptr : catalog.table(statement.table());
    const auto conditions = table ? advice::conditionsOn(statement, *table) : std::vector<sql::Condition>();
    for (const auto& index : table ? table->indexes : std::vector<Index>()) {
        std::vector<Strings> keys(statement.inserts() ? statement.insertRows.size() : 1);
        for (const auto& column : index.columns()) {
            const auto* term = findIf(conditions, [&](const sql::Condition& each) {
                return sameName(each.column, column) &&
                       (each.op == "=" || (each.op == "IN" && index.parts.size() == 1));
            });
            const auto values = statement.inserts() ? sql::insertedValues(statement, *table, column)
                                : !term             ? Strings()
                                : term->op == "IN"  ? sql::bracketedList(term->value)
                                                    : Strings{term->value};
            keys.resize(std::ranges::all_of(values, sql::isConstant) && (!keys.empty()) ? values.size() : 0);
            for (std::size_t row = 0; row < keys.size(); ++row)
                keys[row].push_back(values[row]);
        }
        if (index.unique && !keys.empty())
            return {table, index.columns(), keys};
    }
    return {};
}

std::string lockingRead(const NamedRows& rows, const std::function<std::string(const std::string&)>& write)
{
    const auto tuple = [&](const std::string& items) {
        return rows.columns.size() > 1 ? fmt::format("({})", items) : items;
    };
    const auto columns = advice::nameList(rows.columns);
    const auto keys = mapped(rows.keys, [&](const Strings& key) { return tuple(join(mapped(key, write), ", ")); });
    return fmt::format(
        "SELECT {} FROM {} WHERE {} {} FOR UPDATE", columns, sql::writeName(rows.table->name), tuple(columns),
        keys.size() == 1 ? "= " + keys[0] : fmt::format("IN ({}) ORDER BY {}", join(keys, ", "), columns));
}

std::string asWritten(const std::string& value)
{
    return value;
}

std::string asPlaceholder(const std::string&)
{
    return "?";
}

/// The position of the transaction's first statement that may lock in one of the tables.
std::optional<std::size_t> firstLockIn(const JobText& job, const Strings& tables, const Catalog& catalog)
{
    bool inTransaction = false;
    for (std::size_t i = 0; i < job.statements.size(); ++i) {
        const auto& statement = job.statements[i];
        inTransaction = statement.verb == sql::Verb::Begin || (inTransaction && !statement.endsTransaction());
        if (inTransaction && load::mayLock(statement) &&
            std::ranges::any_of(sql::reachOf(statement.text, catalog).tables,
                                [&](const auto& each) { return has(tables, each.first); }))
            return i;
    }
    return std::nullopt;
}

/// The rounds of a loop that starts at `first`, each `length` statements long.
std::size_t roundsOfLoop(const Strings& shapes, std::size_t first, std::size_t length)
{
    auto end = first + length;
    while (end < shapes.size() && shapes[end] == shapes[end - length])
        ++end;
    return std::min(end - first, shapes.size() - first) / length;
}

std::string withSortedRows(const sql::Statement& insert, const NamedRows& rows)
{
    std::vector<std::pair<Strings, std::string>> byKey;
    for (std::size_t i = 0; i < rows.keys.size(); ++i)
        byKey.emplace_back(rows.keys[i], fmt::format("({})", join(insert.insertRows[i], ", ")));
    std::ranges::stable_sort(byKey, advice::comesFirst, &std::pair<Strings, std::string>::first);
    return insert.with(insert.rows, join(mapped(byKey, [](const auto& each) { return each.second; }), ", "));
}

} // namespace

Rule lockNamedRowsFirst(const scan::Application& application, const Strings& tables)
{
    return [&application, tables](Strings& statements, Captions& captions) {
        const auto& catalog = *application.catalog;
        const JobText job(statements, application);
        const auto anchor = firstLockIn(job, tables, catalog);
        std::map<std::pair<std::string, Strings>, NamedRows> wanted;
        std::set<std::pair<const Table*, Strings>> inserted;
        bool namesMoreLater = false;
        for (auto i = anchor.value_or(statements.size()); i < statements.size() && !job.statements[i].endsTransaction();
             ++i) {
            const auto rows = rowsNamedBy(job.statements[i], catalog);
            for (const auto& key : rows.table&& has(tables, rows.table->name) ? rows.keys : std::vector<Strings>()) {
                bool atHand = !job.statements[i].inserts() && !inserted.contains({rows.table, key});
                for (std::size_t part = 0; part < key.size(); ++part) {
                    const auto* use =
                        job.find(application.domains.of(rows.table->column(rows.columns[part])), key[part]);
                    atHand = atHand && use && job.isAtHand(*use, *anchor);
                }
                if (job.statements[i].inserts())
                    inserted.emplace(rows.table, key);
                if (!atHand)
                    continue;
                auto& keys = wanted.try_emplace({rows.table->name, rows.columns}, NamedRows{rows.table, rows.columns})
                                 .first->second.keys;
                namesMoreLater |=
                    (i > *anchor && !has(keys, key)) || job.statements[i].readLock == sql::ReadLock::Shared;
                addOnce(keys, key);
            }
        }
        if (!namesMoreLater)
            return;
        auto at = statements.begin() + static_cast<std::ptrdiff_t>(*anchor);
        for (auto& [name, rows] : wanted) {
            std::ranges::sort(rows.keys, advice::comesFirst);
            at = statements.insert(at, lockingRead(rows, asWritten));
            captions[*at++] = say("{} -- each {} of {} that the transaction goes on to lock",
                                  lockingRead(rows, asPlaceholder), listInWords(rows.columns), rows.table->name);
        }
    };
}

Rule lockOwnerFirst(const scan::Application& application, const Table& owner)
{
    return [&application, &owner](Strings& statements, Captions& captions) {
        const auto& domains = application.domains;
        const JobText job(statements, application);
        const auto* key = soleKeyOf(owner);
        const auto begin = std::ranges::find(job.statements, sql::Verb::Begin, &sql::Statement::verb);
        const auto start =
            begin == job.statements.end() ? 0 : static_cast<std::size_t>(begin - job.statements.begin()) + 1;
        NamedRows rows{&owner, {key->name}};
        std::string source;
        for (const auto& use : job.keys) {
            if (use.domain == domains.of(key) && job.isAtHand(use, start) && sql::constantValue(use.text) != "0") {
                rows.keys.push_back({use.text});
                source = source.empty() ? use.column : source;
            }
        }
        std::ranges::sort(rows.keys, advice::comesFirst);
        auto shown = rows.keys.empty() ? "" : lockingRead(rows, asPlaceholder);
        for (const auto& use : job.keys) {
            const auto* child = rows.keys.empty() ? domains.owner(use.domain) : nullptr;
            const auto* link = !child || child == &owner ? nullptr : findIf(child->columns, [&](const Column& each) {
                return domains.of(&each) == domains.of(key);
            });
            if (!link || !job.isAtHand(use, start) || sql::constantValue(use.text) == "0")
                continue;
            const auto throughChild = [&](const std::string& value) {
                return fmt::format("(SELECT {} FROM {} WHERE {} = {})", sql::writeName(link->name),
                                   sql::writeName(child->name), sql::writeName(soleKeyOf(*child)->name), value);
            };
            rows.keys = {{throughChild("?")}};
            shown = lockingRead(rows, asWritten);
            rows.keys = {{throughChild(use.text)}};
            source = use.column;
        }
        if (rows.keys.empty() || (start == 0 && !job.statements.back().writes()))
            return;
        const auto lock = lockingRead(rows, asWritten);
        captions[lock] = say("{} -- the value that the transaction uses for {}", shown, source);
        if (start > 0) {
            statements.insert(statements.begin() + static_cast<std::ptrdiff_t>(start), lock);
        } else {
            statements.insert(statements.end() - 1, {"BEGIN", lock});
            statements.emplace_back("COMMIT");
        }
    };
}

Rule sortByKey(const scan::Application& application, const Strings& tables)
{
    return [&application, tables](Strings& statements, Captions& captions) {
        constexpr std::size_t longestRound = 6;
        const auto shapes = mapped(statements, sql::fingerprint);
        std::vector<Strings> keys;
        for (auto& text : statements) {
            const auto statement = sql::analyze(text);
            const auto rows = rowsNamedBy(statement, *application.catalog);
            // Where rows refer to each other, a parent has to be inserted before its children, and deleted after them.
            const bool sortable = rows.table && has(tables, rows.table->name) &&
                                  (statement.verb == sql::Verb::Update || !statement.writes() ||
                                   !has(mapped(rows.table->foreignKeys, &ForeignKey::parent), rows.table->name));
            keys.push_back(sortable ? rows.keys.front() : Strings());
            if (sortable && statement.insertRows.size() > 1 && !std::ranges::is_sorted(rows.keys, advice::comesFirst)) {
                text = withSortedRows(statement, rows);
                captions[text] = say("{} -- its rows sorted by {}", sql::fingerprint(text), listInWords(rows.columns));
            }
        }
        for (std::size_t first = 0; first < statements.size(); ++first) {
            std::size_t length = 1;
            while (length < longestRound && roundsOfLoop(shapes, first, length) < 2)
                ++length;
            std::vector<std::pair<Strings, Strings>> rounds(roundsOfLoop(shapes, first, length));
            for (std::size_t i = 0; i < rounds.size() * length; ++i) {
                auto& [key, body] = rounds[i / length];
                key = key.empty() ? keys[first + i] : key;
                body.push_back(statements[first + i]);
            }
            const auto keyOf = &std::pair<Strings, Strings>::first;
            if (rounds.size() < 2 || has(mapped(rounds, keyOf), Strings()))
                continue;
            const bool sorted = std::ranges::is_sorted(rounds, advice::comesFirst, keyOf);
            std::ranges::stable_sort(rounds, advice::comesFirst, keyOf);
            for (std::size_t i = 0; i < rounds.size() * length; ++i)
                statements[first + i] = rounds[i / length].second[i % length];
            if (!sorted)
                captions[statements[first]] =
                    say("{} -- the rounds of this loop sorted by the row's key", shapes[first]);
            first += rounds.size() * length - 1;
        }
    };
}

Rule atReadCommitted()
{
    return [](Strings& statements, Captions&) {
        const auto first = std::ranges::find_if(statements, [](const std::string& text) {
            const auto statement = sql::analyze(text);
            return statement.verb == sql::Verb::Begin || statement.locksRows() || statement.verb == sql::Verb::Call;
        });
        statements.insert(first, "SET TRANSACTION ISOLATION LEVEL READ COMMITTED");
    };
}

Rule underNamedLock(const std::string& name)
{
    constexpr std::size_t longestName = 48;
    return [literal = sql::quoteString(firstCharacters(name, longestName))](Strings& statements, Captions& captions) {
        statements.insert(statements.begin(), fmt::format("SELECT GET_LOCK({}, 10)", literal));
        statements.push_back(fmt::format("SELECT RELEASE_LOCK({})", literal));
        for (const auto& added : {statements.front(), statements.back()})
            captions[added] = added;
    };
}

} // namespace lockscope::changes
