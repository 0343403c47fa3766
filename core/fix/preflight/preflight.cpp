#include "core/fix/preflight/preflight.h"

#include "core/copy/schema/definitions.h"
#include "core/copy/schema/live_definitions.h"
#include "core/copy/schema/reached_part.h"
#include "core/copy/schema/whole_data.h"
#include "core/fix/preflight/ddl.h"
#include "core/fix/preflight/row_changes.h"
#include "core/fix/preflight/script.h"
#include "core/input/trace/query_log.h"
#include "core/server/installed.h"
#include "core/sql/quoting.h"
#include "core/sql/statement.h"

namespace lockscope::preflight {
namespace {

bool isDefinition(const sql::Statement& statement)
{
    return statement.kind == sql::StatementClass::Global;
}

Strings textsIn(const std::string& script, const Catalog& catalog)
{
    return mapped(readScript(script, catalog), [](const ScriptStatement& each) { return each.statement.text; });
}

auto sessionWith(Workbench& copy, const Strings& settings)
{
    auto session = copy.connect();
    for (const auto& setting : settings)
        session->attempt(setting);
    return session;
}

void addHeldLocks(const ScriptStatement& next, Forecast& forecast)
{
    if (next.followsOthers)
        forecast.advice.push_back(
            say("Its transaction still holds the locks of its earlier statements, which are not counted here."));
    if (!next.lockTables || !forecast.blocksWrites)
        return;
    forecast.blocksWrites = true;
    forecast.blocksReads = forecast.blocksReads == true || next.lockTables->locksForWriting;
    forecast.advice.push_back(say("The earlier LOCK TABLES keeps other sessions waiting until UNLOCK TABLES."));
}

class Checker {
public:
    explicit Checker(const Question& question)
        : m_question(question), m_database(question.dump ? "" : question.database)
    {
    }

    Answer run()
    {
        const auto texts = textsIn(m_question.script, {});
        if (texts.empty())
            throw Error(say("There is no statement to check."));
        readDefinitions(texts);
        readTemplates();
        for (const auto& next : readScript(m_question.script, m_dump.written())) {
            auto& forecast = m_answer.statements.emplace_back(Forecast{next.statement.text});
            if (const auto obstacle = obstacleTo(next); !obstacle.empty())
                forecast.unknown.push_back(obstacle);
            else if (isDefinition(next.statement))
                checkDefinition(next, forecast);
            else
                checkRows(next, forecast);
            addHeldLocks(next, forecast);
            listBlocked(next, forecast);
        }
        m_answer.catalog = std::move(m_catalog);
        return std::move(m_answer);
    }

private:
    /// Why a forecast would be about other rows than the statement's; empty if there is no reason.
    std::string obstacleTo(const ScriptStatement& next)
    {
        for (const auto& database : next.databases) {
            // A dump is taken for the first database that the script names.
            m_database = m_database.empty() ? database : m_database;
            if (!sameName(database, m_database))
                return say("It uses the database {}, and this check is of {}. Check it on its own.", database,
                           m_database);
        }
        const auto variables = unknownVariablesOf(next.statement);
        return variables.empty() ? ""
                                 : say("Its rows depend on {}. Set a value in front of it, with SET and no query.",
                                       listInWords(variables));
    }

    void readDefinitions(const Strings& statements)
    {
        if (m_question.dump) {
            m_dump = *m_question.dump;
            m_wanted = m_dump.server();
            return;
        }
        auto& live = m_live.emplace(m_question.server.value_or(Endpoint()), m_question.stop);
        live.boundWaits(std::chrono::seconds(1));
        live.query("USE " + sql::quoteName(m_question.database));
        const auto version = live.value("SELECT VERSION()");
        m_answer.server = ServerVersion::parse(version).name();
        m_wanted = trace::serverNamedBy(version);
        m_catalog = readReachedDefinitions(live, m_question.database, statements);
        m_dump = Dump::ofCatalog(m_catalog);
    }

    void readTemplates()
    {
        trace::TemplateSet set;
        if (!m_question.logs.empty())
            trace::readQueryLogs(
                m_question.logs, [&](trace::Transaction&& each) { set.add(std::move(each)); },
                {.catalog = std::make_shared<const Catalog>(m_dump.written()), .stop = m_question.stop});
        m_templates = mapped(set.ranked(), [](const trace::Template* each) { return *each; });
    }

    Workbench& benchIn(std::optional<Workbench>& bench)
    {
        if (!m_sandbox)
            m_sandbox = Server::startSandbox(
                m_question.sandbox.empty() ? nearestServer(m_wanted) : m_question.sandbox, m_question.stop,
                {"--innodb-status-output-locks=OFF", "--loose-innodb-redo-log-capacity=256M"});
        const auto& version = bench.emplace(*m_sandbox, m_question.stop).capabilities().version;
        if (m_answer.server.empty())
            m_answer.server = version.name();
        if (!m_wanted.empty() && replaceAll(version.id(), "-", " ") != m_wanted)
            addOnce(m_answer.warnings, say("Your server is {}, but the copy ran on {}, which may do otherwise.",
                                           m_wanted, version.name()));
        bench->prepare({});
        return *bench;
    }

    void checkDefinition(const ScriptStatement& next, Forecast& forecast)
    {
        if (!m_empty) {
            auto definitions = m_dump;
            definitions.forgetRows();
            loadDefinitions(benchIn(m_empty), definitions, {}, m_answer.warnings);
        }
        tryDefinition(*sessionWith(*m_empty, next.settings), forecast);
        m_definitions.push_back(next);
        for (auto& problem : forecast.unknown)
            problem = m_empty->asWritten(problem);
    }

    /// For a statement that stops whole tables. Those that wait for single rows have been tried on the copy.
    void listBlocked(const ScriptStatement& next, Forecast& forecast) const
    {
        auto tables = tablesUsedBy(next.lockTables.value_or(next.statement));
        if (!isDefinition(next.statement) && !next.lockTables)
            tables.resize(m_live ? std::min<std::size_t>(tables.size(), 1) : 0);

        for (const auto& shape : m_templates) {
            const auto waits = [&](const trace::Statement& each) {
                const auto own = sql::analyze(each.sql);
                return (forecast.blocksReads == true || (forecast.blocksWrites == true && own.locksRows())) &&
                       findIf(tables, [&](const std::string& table) { return own.uses(table); });
            };
            if (findIf(shape.samples.front().transaction.statements, waits) &&
                !has(mapped(forecast.blocks, &trace::Template::statements), shape.statements))
                forecast.blocks.push_back(shape);
        }
    }

    void checkRows(const ScriptStatement& next, Forecast& forecast)
    {
        if (m_live) {
            estimate(*m_live, m_catalog, forecast);

            if (!next.settings.empty())
                forecast.unknown.push_back(say("This estimate is for REPEATABLE READ, without the script's settings. A "
                                               "dump, with --schema, can answer."));
            if (!m_definitions.empty())
                forecast.unknown.push_back(
                    say("Your server does not have the earlier statements' changes, which may give it another plan."));
            if (!m_templates.empty() && forecast.blocksWrites != true)
                forecast.unknown.push_back(
                    say("Which transactions would wait for its rows can be tried only on a dump."));
            return advise(m_catalog, forecast);
        }
        if (!m_full)
            fillCopy();
        for (const auto& definition : std::exchange(m_definitions, {}))
            sessionWith(*m_full, definition.settings)->attempt(definition.statement.text);
        measure(*m_full, *sessionWith(*m_full, next.settings), m_catalog, m_templates, m_question.drawsRanges,
                forecast);
        forecast.estimated = !m_isWhole;
        advise(*m_full->catalog(true), forecast);
    }

    void fillCopy()
    {
        constexpr std::chrono::seconds longestLoad(120);
        m_catalog = loadDefinitions(benchIn(m_full), m_dump, {}, m_answer.warnings);
        const auto reached = reachedPart(m_catalog, textsIn(m_question.script, m_catalog));
        Strings large;
        for (const auto& table : reached.tables) {
            if (table.rowsCut)
                large.push_back(table.name);
            else
                m_full->connect()->query("ANALYZE TABLE " + sql::quoteName(table.name));
        }
        m_isWhole = loadAllRows(*m_full, m_dump, m_catalog, large, longestLoad);
        if (!m_isWhole)
            m_answer.warnings.push_back(say("Not all rows of {} could be loaded within {} s, so their statements may "
                                            "have other query plans than in production.",
                                            listInWords(large), longestLoad.count()));
    }

    const Question& m_question;
    std::string m_database;
    Dump m_dump;
    Catalog m_catalog;
    std::string m_wanted;
    std::vector<trace::Template> m_templates;
    std::optional<Connection> m_live;
    std::optional<Server> m_sandbox;
    std::optional<Workbench> m_empty;
    std::optional<Workbench> m_full;
    std::vector<ScriptStatement> m_definitions; ///< That the full copy has yet to get.
    bool m_isWhole = true;
    Answer m_answer;
};

} // namespace

std::string Forecast::headline() const
{
    if (!rowLocks && !blocksWrites)
        return say("What it would lock is unknown.");
    if (!rowLocks)
        return (algorithm.empty() ? "" : say("It runs with ALGORITHM={}.", algorithm) + " ") +
               (blocksReads == true ? say("Reads and writes of the table stop until it ends.")
                : *blocksWrites     ? say("Writes to the table stop until it ends; reads go on.")
                                    : say("Reads and writes go on."));
    const auto locks =
        estimated ? say("About {} row locks", grouped(*rowLocks)) : say("{} row locks", grouped(*rowLocks));
    return (rowsChanged ? say("{}, to change {}.", locks, counted(*rowsChanged, "row", "rows")) : locks + ".") + " " +
           (wholeTable == true ? say("It locks the whole table.")
            : index.empty()    ? ""
                               : say("It uses the index {}.", index));
}

Answer check(const Question& question)
{
    return Checker(question).run();
}

} // namespace lockscope::preflight
