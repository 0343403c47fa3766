#include "core/run/replay/counters.h"

#include "core/sql/program.h"
#include "core/sql/script.h"

#include <array>

namespace lockscope {
namespace {

constexpr std::array rowEvents{"INSERT", "UPDATE", "DELETE"};

std::size_t targetNumber(const Table& table, std::size_t event, const Catalog& catalog)
{
    return static_cast<std::size_t>(&table - catalog.tables.data()) * rowEvents.size() + event + 1;
}

std::string counterVariable(Counted what)
{
    return fmt::format("@lockscope_{}", countedName(what));
}

std::string tick(Counted what, std::string_view step = "1")
{
    // In a trigger, MySQL 8.4 can find `@count IS NOT NULL` true where it is unset, and GET_LOCK refuses a NULL name.
    const auto name =
        fmt::format("CONCAT_WS('.', 'lockscope', CONNECTION_ID(), '{}', {})", countedName(what), counterVariable(what));
    return fmt::format("IF {0} >= 0 THEN SET {0} = {0} + ({1}); DO IF({3}, GET_LOCK({4}, 0), 0), GET_LOCK({2}, "
                       "1000000), RELEASE_LOCK({2}), IF({3}, RELEASE_LOCK({4}), 0); END IF;",
                       counterVariable(what), step, name, announcesCounts,
                       fmt::format("CONCAT({}, '{}')", name, announcementSuffix));
}

std::string withTicks(const std::string& definition)
{
    std::string result;
    std::size_t copied = 0;
    for (const auto& inner : sql::innerStatements(definition)) {
        // A tick is a statement too, and would change what these functions tell.
        if (inner.isCursor || sql::analyze(inner.text).applies({"ROW_COUNT", "FOUND_ROWS"}))
            continue;
        result += definition.substr(copied, inner.offset - copied);
        result += fmt::format("BEGIN {} {}; END", tick(Counted::Statements), inner.text);
        copied = inner.offset + inner.text.size();
    }
    return result + definition.substr(copied);
}

class CounterInstaller {
public:
    explicit CounterInstaller(Workbench& bench)
        : m_bench(bench), m_catalog(bench.catalog()), m_connection(bench.connect())
    {
    }

    void install(const Strings& statements)
    {
        sql::Reach reach;
        for (const auto& statement : statements)
            reach.add(sql::reachOf(statement, *m_catalog));
        // A trigger that is made again fires last, so all of its table's are made again, in their order.
        for (const auto& program : m_catalog->programs) {
            const auto isIt = [&](const StoredProgram* each) {
                return each == &program || (!program.table.empty() && each->table == program.table);
            };
            if (program.kind != ProgramKind::View && std::ranges::any_of(reach.programs, isIt))
                countStatementsOf(program);
        }
        // With a DELETE trigger, REPLACE stops updating rows in place, and locks otherwise.
        for (const auto& [name, use] : reach.tables) {
            const std::array happens{use.inserts, use.updates, use.deletes && !reach.replaces};
            for (std::size_t event = 0; event < happens.size(); ++event)
                if (happens[event])
                    countRowsOf(*m_catalog->table(name), event);
        }
    }

private:
    void countStatementsOf(const StoredProgram& program)
    {
        const std::string_view kind = program.kind == ProgramKind::Trigger    ? "TRIGGER"
                                      : program.kind == ProgramKind::Function ? "FUNCTION"
                                                                              : "PROCEDURE";
        const auto name = fmt::format("{} {}", kind, sql::quoteName(program.name));
        if (m_bench.additions().contains(name))
            return;
        const auto mode = textAt(m_connection->query("SHOW CREATE " + name).at(0), 1);
        m_connection->query("SET sql_mode = " + sql::quoteString(mode));
        m_connection->query("DROP " + name);
        const auto made = m_connection->attempt(withTicks(program.definition));
        if (made.error != 0) {
            m_connection->query(program.definition);
            throw SqlError(made.error, made.message);
        }
        m_connection->query("SET sql_mode = DEFAULT");
        m_bench.additions().insert(name);
    }

    void countRowsOf(const Table& table, std::size_t event)
    {
        const auto number = targetNumber(table, event, *m_catalog);
        const auto name = fmt::format("{}{}", Workbench::hiddenTriggerPrefix, number);
        if (m_bench.additions().contains(name))
            return;
        const auto* first = findIf(m_catalog->programs, [&](const StoredProgram& each) {
            return each.table == table.name && each.event == fmt::format("BEFORE {}", rowEvents[event]);
        });
        m_connection->query(fmt::format(
            "CREATE TRIGGER {} BEFORE {} ON {} FOR EACH ROW {} BEGIN {} {} END", name, rowEvents[event],
            sql::quoteName(table.name), first ? "PRECEDES " + sql::quoteName(first->name) : "",
            tick(Counted::Rows, fmt::format("@lockscope_target IN (0, {})", number)), tick(Counted::Writes)));
        m_bench.additions().insert(name);
    }

    Workbench& m_bench;
    std::shared_ptr<const Catalog> m_catalog;
    Workbench::Lease m_connection;
};

} // namespace

std::optional<std::string> installCounters(Workbench& bench, const Strings& statements)
{
    try {
        CounterInstaller(bench).install(statements);
    } catch (const ConnectionError&) {
        throw;
    } catch (const SqlError& error) {
        return say("the hidden trigger cannot be made: {}", error.what());
    }
    return std::nullopt;
}

std::string startCounting(const sql::Statement& statement, const Catalog& catalog)
{
    const auto* table = statement.writes() ? catalog.table(statement.table()) : nullptr;
    const std::size_t event = statement.inserts() ? 0 : statement.verb == sql::Verb::Update ? 1 : 2;
    return fmt::format("{} = 0, {} = 0, {} = 0, @lockscope_target = {}", counterVariable(Counted::Rows),
                       counterVariable(Counted::Writes), counterVariable(Counted::Statements),
                       table ? targetNumber(*table, event, catalog) : 0);
}

std::string readCounts()
{
    return fmt::format("SELECT {}, {}, {}", counterVariable(Counted::Rows), counterVariable(Counted::Writes),
                       counterVariable(Counted::Statements));
}

std::vector<PausePoint> countedPoints(const Row& counts, const sql::Statement& statement, const sql::Reach& reach)
{
    std::vector<PausePoint> points;
    const auto add = [&](Counted what) {
        for (int number = 1; number <= numberAt<int>(counts, static_cast<std::size_t>(what)); ++number)
            points.push_back(PausePoint::before(what, number));
    };
    // Where programs write too, rows alone would leave no stop between their writes.
    add(reach.runsPrograms() && (!statement.writes() || counts[0] != counts[1]) ? Counted::Writes : Counted::Rows);
    add(Counted::Statements);
    return points;
}

std::string counterLockName(const std::string& connection, const PausePoint& point)
{
    return fmt::format("lockscope.{}.{}.{}", connection, countedName(point.counted), point.count);
}

bool needsCounting(const sql::Statement& statement, const sql::Reach& reach)
{
    return reach.runsPrograms() || (statement.inserts() && (statement.insertRows.size() != 1 || statement.nested));
}

} // namespace lockscope
