#include "core/search/load/job.h"

#include "core/copy/schema/reached_part.h"
#include "core/sql/binding.h"
#include "core/sql/fingerprint.h"
#include "core/sql/names.h"

#include <fmt/chrono.h>
#include <set>

namespace lockscope::load {
namespace {

/// Names the row that has this value in a unique column, or that a foreign key with this value refers to.
std::string rowNamed(const Table& table, const Column& column, const std::string& literal)
{
    const auto isOnly = [&](const Strings& columns) {
        return columns.size() == 1 && sameName(columns[0], column.name);
    };
    const auto* reference = findIf(table.foreignKeys, [&](const ForeignKey& key) { return isOnly(key.columns); });
    if (reference)
        return fmt::format("{}.{}={}", reference->parent, reference->parentColumns[0], sql::constantValue(literal));
    return findIf(table.indexes, [&](const Index& index) { return index.unique && isOnly(index.columns()); })
               ? fmt::format("{}.{}={}", table.name, column.name, sql::constantValue(literal))
               : "";
}

} // namespace

bool mayLock(const sql::Statement& statement)
{
    return statement.locksRows() || statement.verb == sql::Verb::Call ||
           statement.kind == sql::StatementClass::Unknown || !sql::namedLockCalls(statement).empty();
}

void JobCutter::note(Session& session, const sql::Statement& statement, const trace::Transaction& transaction)
{
    constexpr std::size_t mostRecentReads = 64;
    const bool autocommits = transaction.ending == trace::Ending::Autocommit;
    const bool readLocks = !autocommits && transaction.settings->isolation == "SERIALIZABLE";
    if (mayLock(statement) || (readLocks && !statement.tables.empty()))
        addOnce(session.lockingShapes, sql::fingerprint(statement.text));
    session.repeatable &= statement.kind != sql::StatementClass::Global && statement.keyword() != "load";
    for (const auto& call : sql::namedLockCalls(statement)) {
        std::erase_if(session.heldNames,
                      [&](const auto& name) { return name == call.argument || call.argument.empty(); });
        if (call.takes)
            session.heldNames.push_back(call.argument);
    }
    if (autocommits && statement.verb == sql::Verb::Select && statement.simple()) {
        m_recentReads.emplace_front(transaction.connection, statement);
        m_recentReads.resize(std::min(m_recentReads.size(), mostRecentReads));
    } else if (autocommits && statement.verb == sql::Verb::Insert) {
        const auto* read = findIf(m_recentReads, [&](const auto& each) {
            return each.first == transaction.connection && sameName(each.second.table(), statement.table());
        });
        session.open.readBefore = read ? read->second.text : "";
    }
}

void JobCutter::add(const trace::Transaction& transaction)
{
    auto& session = m_sessions[transaction.connection];
    auto& statements = session.open.statements;
    session.open.settings = transaction.settings;
    session.repeatable &= !transaction.cut && !transaction.underTableLocks;
    const bool autocommits = transaction.ending == trace::Ending::Autocommit;
    if (!autocommits)
        statements.emplace_back("BEGIN");
    for (const auto& statement : transaction.statements) {
        session.repeatable &= !statement.cut;
        note(session, sql::analyze(statements.emplace_back(statement.sql)), transaction);
    }
    if (!autocommits)
        statements.emplace_back(transaction.ending == trace::Ending::Commit ? "COMMIT" : "ROLLBACK");
    // A lock that marks a leader is held for as long as its process lives.
    constexpr std::size_t longestUnderALock = 500;
    if (session.heldNames.empty() || statements.size() > longestUnderALock) {
        close(session);
        m_sessions.erase(transaction.connection);
    }
}

void JobCutter::close(Session& session)
{
    session.open.kind = session.repeatable ? join(session.lockingShapes, "\n") : "";
    m_sink(std::move(session.open));
}

void JobCutter::finish()
{
    for (auto& [connection, session] : std::exchange(m_sessions, {}))
        close(session);
}

Jobs startWithEveryKind(const Jobs& jobs, std::size_t least, std::size_t runsOfEach)
{
    std::map<std::string_view, std::size_t> runs;
    auto end = jobs.begin();
    for (auto job = jobs.begin(); job != jobs.end(); ++job)
        if (++runs[job->kind] <= runsOfEach || std::cmp_less(job - jobs.begin(), least))
            end = std::next(job);
    return {jobs.begin(), end};
}

Jobs fittedTo(Jobs jobs, const Catalog& catalog)
{
    Jobs fitted;
    std::map<std::string, std::size_t> makers;
    std::set<std::uint64_t> fittingShapes;
    for (auto& job : jobs) {
        bool defined = true;
        Strings made;
        for (auto& text : job.statements) {
            if (const auto shape = sql::hashWithoutValues(text); !fittingShapes.contains(shape))
                if (const auto logged = std::exchange(text, sql::withoutSchemaNames(text, catalog)); logged == text)
                    fittingShapes.insert(shape);
            const auto statement = sql::analyze(text);
            defined &= !statement.locksRows() || statement.tables.empty() || catalog.table(statement.table()) ||
                       containsName(catalog.views, statement.table());
            for (const auto& literal : sql::literalsOf(statement)) {
                const auto bound = sql::columnOf(literal, statement, catalog);
                const auto row = bound.column ? rowNamed(*bound.table, *bound.column, statement.at(literal.span)) : "";
                const bool makes = statement.plainInsert() && literal.use == sql::ValueUse::Inserted && bound.table &&
                                   row.starts_with(bound.table->name + ".");
                if (makes)
                    made.push_back(row);
                else if (const auto maker = makers.find(row); maker != makers.end())
                    job.maker = std::max(job.maker.value_or(0), maker->second);
            }
        }
        if (!defined)
            continue;
        for (const auto& row : made)
            makers[row] = fitted.size();
        job.readBefore = sql::withoutSchemaNames(job.readBefore, catalog);
        fitted.push_back(std::move(job));
    }
    return fitted;
}

LogWriter::LogWriter(const std::string& server, std::function<void(std::string_view)> write) : m_write(std::move(write))
{
    if (const auto words = split(server, ' '); words.size() == 2)
        m_write(
            fmt::format("mysqld, Version: {}.0{} (written by LockScope). started with:\nTcp port: 0  Unix socket: \n",
                        words[1], words[0] == "mariadb" ? "-MariaDB" : ""));
    m_write("Time                 Id Command    Argument\n");
}

void LogWriter::entry(std::size_t connection, std::string_view command, std::string_view text)
{
    constexpr std::time_t year2000 = 946'684'800;
    m_time += 100;
    m_write(fmt::format("{:%FT%T}.{:06}Z\t{:5} {}\t{}\n", fmt::gmtime(year2000 + m_time / trace::oneSecond),
                        m_time % trace::oneSecond, connection, command, text));
}

void LogWriter::add(const Job& job)
{
    const auto& settings = *job.settings;
    const auto connection =
        static_cast<std::size_t>(std::ranges::find(m_connections, settings) - m_connections.begin()) + 1;
    if (connection > m_connections.size()) {
        m_connections.push_back(settings);
        entry(connection, "Connect",
              fmt::format("{}@localhost on {} using TCP/IP", settings.user.empty() ? "app" : settings.user,
                          settings.database));
        for (const auto& statement : settings.statements())
            entry(connection, "Query", statement);
    }
    for (const auto& statement : job.statements)
        entry(connection, "Query", statement);
}

} // namespace lockscope::load
