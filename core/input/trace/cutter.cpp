#include "core/input/trace/cutter.h"

#include "core/base/model/recording.h"
#include "core/sql/literal.h"
#include "core/sql/program.h"
#include "core/sql/script.h"
#include "core/sql/settings.h"
#include "core/sql/statement.h"

namespace lockscope::trace {
namespace {

constexpr std::size_t mostConnections = 20'000;
constexpr std::size_t mostBytesOpen = std::size_t{48} << 20U;
/// A connection in an unknown mode is taken to autocommit after this many statements, or this long a silence.
constexpr std::size_t longestUndecided = 1'000;
constexpr Microseconds longestSilence = 60 * oneSecond;

template <typename Change>
void changeSettings(std::shared_ptr<const Settings>& settings, Change change)
{
    auto changed = *settings;
    change(changed);
    settings = std::make_shared<const Settings>(std::move(changed));
}

} // namespace

TransactionCutter::TransactionCutter(LogFormat format, const TransactionSink& sink, const LogOptions& options,
                                     LogSummary& summary)
    : m_format(format), m_sink(sink), m_options(options), m_summary(summary), m_inner(options.catalog.get())
{
}

void TransactionCutter::add(const Entry& entry)
{
    if (entry.command == Command::Reopened) {
        m_summary.server = serverNamedBy(entry.text);
        for (auto& each : m_connections)
            each.second.reopened = true;
        return;
    }
    if (entry.began != 0) {
        m_summary.first = m_summary.first == 0 ? entry.began : std::min(m_summary.first, entry.began);
        m_summary.last = std::max({m_summary.last, entry.began, entry.ended});
    }
    const bool isStatement = entry.command == Command::Query || entry.command == Command::Execute;
    m_summary.statements += isStatement ? 1 : 0;
    if (isStatement && m_format == LogFormat::Slow)
        m_summary.quickest = std::min(m_summary.quickest.value_or(entry.ended), entry.ended - entry.began);
    if (entry.command == Command::Other ||
        (m_options.wanted && m_format != LogFormat::Binary && !m_options.wanted(entry.connection)))
        return;
    auto& connection = connectionOf(entry);
    if (isStatement) {
        run(connection, entry, trim(entry.text));
    } else if (entry.command == Command::Quit) {
        interrupt(connection, Ending::Rollback);
        m_connections.erase(entry.connection);
    }
    if (m_connections.size() > mostConnections || m_bytes > mostBytesOpen)
        dropQuietest();
}

TransactionCutter::Connection& TransactionCutter::connectionOf(const Entry& entry)
{
    auto& connection = m_connections[entry.connection];
    const bool silent = entry.began - connection.lastHeard > longestSilence;
    const bool reopened = std::exchange(connection.reopened, false);
    // A slow log has no Connect. After a restart, a driver's greeting is the sign that the id is used anew.
    const bool greets = reopened && upper(entry.text.substr(0, 10)) == "SET NAMES ";
    if (entry.command == Command::Connect || greets || !connection.settings) {
        interrupt(connection, Ending::Rollback);
        const bool connects = entry.command == Command::Connect;
        const auto database =
            connects && entry.user.empty() && connection.settings ? connection.settings->database : "";
        connection = {.settings = m_defaults, .mode = connects ? Mode::Autocommit : Mode::Unknown};
        connection.boundarySeen = connects;
        if (!database.empty())
            changeSettings(connection.settings, [&](Settings& settings) { settings.database = database; });
    } else if (silent && (reopened || (connection.mode == Mode::Unknown && !connection.begun))) {
        interrupt(connection, Ending::Unfinished);
        connection.boundarySeen = !reopened;
    }
    if (!entry.user.empty() && entry.user != connection.settings->user)
        changeSettings(connection.settings, [&](Settings& settings) { settings.user = entry.user; });
    if (!entry.database.empty() && entry.database != connection.settings->database)
        changeSettings(connection.settings, [&](Settings& settings) { settings.database = entry.database; });
    connection.lastHeard = std::max(entry.began, entry.ended);
    connection.lastEntry = ++m_entries;
    return connection;
}

void TransactionCutter::run(Connection& connection, const Entry& entry, std::string_view text)
{
    while (text.ends_with(';'))
        text = trimRight(text.substr(0, text.size() - 1));
    const auto control = sql::controlOf(text);
    // MariaDB logs the statements of one packet as one entry. A routine's body has semicolons of its own.
    if (control != sql::Control::ImplicitCommit && sql::hasSeveralStatements(text))
        if (const auto pieces = sql::splitScript(text); pieces.size() > 1) {
            for (const auto& piece : pieces)
                run(connection, entry, piece.text);
            return;
        }
    if (m_format != LogFormat::Slow && (control == sql::Control::None || control == sql::Control::Set) &&
        (m_inner.includes(text, connection.lastStatement, m_summary.warnings) ||
         (m_format == LogFormat::General && sql::hasProgramVariable(text))))
        return;
    if (m_inner.beginsTransaction(text))
        run(connection, entry, "BEGIN");
    // In a general log, only the connection's next entry shows that a statement has ended.
    const bool autocommits = connection.mode == Mode::Autocommit && !connection.begun;
    // UNLOCK TABLES commits what was done under the table locks.
    if (connection.locksTables && sql::opensWith(text, {"UNLOCK"})) {
        interrupt(connection, Ending::Commit);
        connection.locksTables = false;
        return;
    }
    if (autocommits)
        interrupt(connection, Ending::Autocommit);
    switch (control) {
    case sql::Control::None:
        append(connection, entry, text);
        if (entry.error == deadlockError && (connection.begun || connection.mode != Mode::Autocommit))
            end(connection, Ending::Rollback);
        else if (autocommits ? m_format != LogFormat::General
                             : !connection.begun && connection.mode != Mode::Manual &&
                                   connection.open.statements.size() >= longestUndecided) {
            connection.mode = connection.mode == Mode::LikelyManual ? Mode::Unknown : connection.mode;
            interrupt(connection, Ending::Autocommit);
        }
        break;
    case sql::Control::Begin:
        connection.mode = connection.mode == Mode::Manual ? Mode::Manual : Mode::Autocommit;
        interrupt(connection, Ending::Commit);
        connection.begun = true;
        connection.locksTables = false;
        break;
    case sql::Control::Commit:
    case sql::Control::Rollback:
        // The first such COMMIT may belong to a BEGIN from before the log.
        if (connection.mode == Mode::Unknown && connection.boundarySeen && !connection.begun)
            connection.mode = Mode::LikelyManual;
        end(connection, control == sql::Control::Commit ? Ending::Commit : Ending::Rollback);
        connection.begun = text.size() > 8 && sql::analyze(text).chains;
        break;
    case sql::Control::ImplicitCommit:
        interrupt(connection, Ending::Commit);
        append(connection, entry, text);
        end(connection, Ending::Autocommit);
        connection.locksTables |= sql::opensWith(text, {"LOCK"});
        break;
    case sql::Control::Set: set(connection, entry, text); break;
    case sql::Control::Use:
        changeSettings(connection.settings,
                       [&](Settings& settings) { settings.database = sql::analyze(text).object(); });
        break;
    case sql::Control::Irrelevant: break;
    }
}

void TransactionCutter::set(Connection& connection, const Entry& entry, std::string_view text)
{
    constexpr std::size_t mostRemembered = 16;
    auto known = m_changes.find(text);
    if (known == m_changes.end() && m_changes.size() == mostRemembered)
        m_changes.clear();
    if (m_changes.empty() || known == m_changes.end())
        known = m_changes.emplace(text, sql::meaningfulChangeBy(text)).first;
    const auto& change = known->second;
    if (change.autocommit) {
        const bool manual = connection.mode == Mode::Manual || connection.mode == Mode::LikelyManual;
        if (*change.autocommit ? manual || !connection.begun : !manual && !connection.begun)
            interrupt(connection, Ending::Commit);
        connection.mode = *change.autocommit ? Mode::Autocommit : Mode::Manual;
    }
    if (change.globalIsolation)
        changeSettings(m_defaults, [&](Settings& settings) { settings.isolation = *change.globalIsolation; });
    connection.nextIsolation = change.nextIsolation.value_or(connection.nextIsolation);
    if (change.isolation || !change.variables.empty())
        changeSettings(connection.settings, [&](Settings& settings) {
            settings.isolation = change.isolation.value_or(settings.isolation);
            for (const auto& [name, value] : change.variables)
                settings.variables[name] = value;
            std::erase_if(settings.variables, [](const auto& variable) { return variable.second.empty(); });
        });
    if (!change.userVariables.empty() && (connection.begun || connection.mode != Mode::Autocommit))
        append(connection, entry, text);
}

void TransactionCutter::append(Connection& connection, const Entry& entry, std::string_view text)
{
    auto& open = connection.open;
    if (m_options.catalog)
        connection.lastStatement = text.substr(0, 4096);
    if (open.statements.empty()) {
        open.connection = entry.connection;
        open.settings = connection.settings;
        open.startSeen = connection.boundarySeen;
        open.format = m_format;
        open.underTableLocks = connection.locksTables;
        if (!connection.nextIsolation.empty())
            changeSettings(open.settings, [&](Settings& settings) {
                settings.isolation = std::exchange(connection.nextIsolation, {});
            });
    }
    if (open.statements.size() == longestTransaction || connection.bytes > mostBytesOpen / 4) {
        open.cut = true;
        return;
    }
    open.statements.push_back({sql::withBytesInHex(text.substr(0, longestStatement)), entry.began, entry.ended,
                               entry.rows, entry.insertId, entry.error,
                               entry.cut || entry.text.size() > longestStatement, entry.basis, connection.lastEntry});
    auto& added = open.statements.back();
    added.hadRawBytes = added.sql != text.substr(0, longestStatement);
    m_summary.mayBeUndecoded |= added.hadRawBytes && !contains(text, "_binary");
    const auto bytes = sizeof(Statement) + added.sql.size();
    connection.bytes += bytes;
    m_bytes += bytes;
}

void TransactionCutter::end(Connection& connection, Ending ending)
{
    connection.begun = false;
    connection.boundarySeen = true;
    m_bytes -= std::exchange(connection.bytes, 0);
    auto& open = connection.open;
    if (open.statements.empty())
        return;
    open.ending = ending;
    open.ended = connection.lastHeard;
    open.endPosition = connection.lastEntry;
    ++m_summary.transactions;
    m_sink(std::move(open));
    connection.open.statements.clear();
    connection.open.cut = false;
}

void TransactionCutter::interrupt(Connection& connection, Ending ending)
{
    if (!connection.begun && (connection.mode == Mode::Unknown || connection.mode == Mode::Autocommit)) {
        auto& statements = connection.open.statements;
        for (std::size_t i = 0; i < statements.size(); ++i) {
            const bool last = i + 1 == statements.size();
            Transaction alone{connection.open.connection, connection.open.settings};
            alone.ending = Ending::Autocommit;
            alone.ended = statements[i].ended != 0 ? statements[i].ended
                          : last                   ? connection.lastHeard
                                                   : statements[i + 1].began;
            alone.endPosition = last ? connection.lastEntry : statements[i + 1].position;
            alone.format = m_format;
            alone.underTableLocks = connection.open.underTableLocks;
            alone.statements.push_back(std::move(statements[i]));
            ++m_summary.transactions;
            m_sink(std::move(alone));
        }
        connection.open.statements.clear();
    }
    end(connection, ending);
}

void TransactionCutter::dropQuietest()
{
    std::vector<std::pair<std::uint64_t, std::uint64_t>> byAge;
    byAge.reserve(m_connections.size());
    for (const auto& [id, connection] : m_connections)
        byAge.emplace_back(connection.lastEntry, id);
    std::ranges::sort(byAge);
    for (const auto& [age, id] : byAge) {
        if (m_connections.size() <= mostConnections / 2 && m_bytes <= mostBytesOpen / 2)
            break;
        interrupt(m_connections[id], Ending::Unfinished);
        m_connections.erase(id);
    }
}

void TransactionCutter::finish()
{
    std::map<std::uint64_t, Connection*> inOrder;
    for (auto& [id, connection] : m_connections)
        inOrder[connection.lastEntry] = &connection;
    for (const auto& [age, connection] : inOrder)
        interrupt(*connection, Ending::Unfinished);
    m_connections.clear();
}

} // namespace lockscope::trace
