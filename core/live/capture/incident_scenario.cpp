#include "core/live/capture/incident_scenario.h"

#include "core/copy/builder/builder.h"
#include "core/copy/builder/repair.h"
#include "core/copy/schema/reached_part.h"
#include "core/live/capture/incident_rows.h"
#include "core/live/capture/likely_cause.h"
#include "core/sql/binding.h"
#include "core/sql/control.h"
#include "core/sql/literal.h"
#include "core/sql/names.h"
#include "core/sql/script.h"
#include "core/sql/statement.h"

namespace lockscope {
namespace {

/// performance_schema ends a text that it cut with three dots.
bool isCutShort(std::string_view text)
{
    return !sql::hasCode(text) || sql::endsUnclosed(text) || text.ends_with("...");
}

/// Those of a server's modes that differ between versions by default do not change what a statement locks.
bool isUsualMode(std::string_view mode)
{
    return mode.starts_with("ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES,NO_ZERO_IN_DATE,") ||
           mode.starts_with("STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,");
}

/// Turns the sessions of one moment into a trace, for the builder.
class IncidentTracer {
public:
    IncidentTracer(const Recording& capture, int position)
        : m_capture(capture), m_moment(capture.moment(position)), m_frame(capture.frame(position))
    {
    }

    Scenario build(const Endpoint* rowsFrom, const std::stop_token& stop)
    {
        chooseSessions();
        trace::Trace trace{trace::serverNamedBy(settingOf({}, "version"))};
        std::vector<std::pair<std::uint64_t, std::size_t>> order;
        Strings statements;
        for (const auto* session : m_sessions) {
            for (const auto& statement : trace.transactions.emplace_back(transactionOf(*session)).statements) {
                order.emplace_back(statement.position, trace.transactions.size() - 1);
                statements.push_back(statement.sql);
            }
        }
        std::ranges::sort(order);
        const auto locks = recordLocks();
        auto catalog = catalogFor(locks, statements);
        if (rowsFrom)
            readIncidentRows(catalog, locks, statements, *rowsFrom, stop);
        m_remarks.push_back(rowsFrom ? say("The rows were read after the incident, without those that it inserted.")
                                     : say("No rows were read from the server."));
        auto setup = setupFor(catalog, trace, locks, m_remarks);
        if (rowsFrom)
            setup.insert(setup.begin(), "SET time_zone = '+00:00'");
        auto scenario = buildScenario(trace, setup, mapped(order, [](const auto& each) { return Turn{each.second}; }));
        scenario.title = m_moment.kind == MomentKind::Deadlock  ? say("Captured deadlock")
                         : m_moment.kind == MomentKind::Timeout ? say("Captured lock wait timeout")
                                                                : say("Captured lock wait");
        m_remarks.insert(m_remarks.begin(), say("Captured on {}: {}.", m_capture.server,
                                                listInWords(mapped(m_sessions, [this](const SessionState* each) {
                                                    return say("{} is {}", letterOf(*each), each->name);
                                                }))));
        scenario.description = join(m_remarks, "\n");
        return scenario;
    }

private:
    /// A long queue shows nothing that its first few do not.
    void chooseSessions()
    {
        constexpr std::size_t mostSessions = 4;
        auto waits = m_frame->waits;
        std::stable_partition(waits.begin(), waits.end(), [this](const Wait& wait) {
            return m_frame->session(wait.waiter) && m_frame->session(wait.waiter)->victim;
        });
        for (const auto& wait : waits)
            for (const auto& name : {wait.blocker, wait.waiter})
                if (const auto* session = m_frame->session(name);
                    session && (m_sessions.size() < mostSessions || m_moment.kind == MomentKind::Deadlock))
                    addOnce(m_sessions, session);
        std::ranges::sort(m_sessions);
        if (m_sessions.size() < 2)
            throw Error(
                say("At this moment no session is known to wait for another. Pick a deadlock, a timeout or a wait."));
    }

    std::string letterOf(const SessionState& session) const
    {
        return usualSessionName(static_cast<std::size_t>(std::ranges::find(m_sessions, &session) - m_sessions.begin()));
    }

    std::string settingOf(const Settings& own, const std::string& name) const
    {
        return own.contains(name) ? own.at(name) : m_capture.settings.contains(name) ? m_capture.settings.at(name) : "";
    }

    trace::Settings settingsOf(const SessionState& session) const
    {
        auto level = session.isolation;
        for (const auto* name : {"transaction_isolation", "tx_isolation"})
            level = level.empty() ? replaceAll(settingOf(session.settings, name), "-", " ") : level;
        trace::Settings settings{.isolation = level == "REPEATABLE READ" ? "" : level};
        const bool modeKnown = session.settings.contains("sql_mode") || m_capture.settings.contains("sql_mode");
        if (const auto mode = settingOf(session.settings, "sql_mode"); modeKnown && !isUsualMode(mode))
            settings.variables["sql_mode"] = sql::quoteString(mode);
        if (settingOf(session.settings, "foreign_key_checks") == "OFF")
            settings.variables["foreign_key_checks"] = "OFF";
        if (settingOf(session.settings, "innodb_snapshot_isolation") == "ON")
            settings.variables["innodb_snapshot_isolation"] = "ON";
        if (m_moment.kind == MomentKind::Timeout && session.victim)
            settings.variables.insert({{"innodb_lock_wait_timeout", "1"}, {"lock_wait_timeout", "1"}});
        return settings;
    }

    trace::Transaction transactionOf(const SessionState& session)
    {
        if (session.statementsMissed)
            m_remarks.push_back(say("Statements of {} may have been missed.", letterOf(session)));
        if (!session.explanation.empty())
            m_remarks.push_back(fmt::format("{}: {}", letterOf(session), session.explanation));
        trace::Transaction transaction{.settings = std::make_shared<const trace::Settings>(settingsOf(session)),
                                       .statements = statementsOf(session),
                                       .startSeen = !session.statementsMissed};
        auto& statements = transaction.statements;
        const auto guesses = guessMissingCauses(session);
        // The builder says BEGIN before them all.
        if (!guesses.empty())
            std::erase_if(statements,
                          [](const trace::Statement& each) { return sql::analyze(each.sql).verb == sql::Verb::Begin; });
        statements.insert(statements.begin(), guesses.begin(), guesses.end());
        const bool alone = statements.size() == 1 && session.activity == Activity::Waiting;
        if (!session.inTransaction || alone)
            transaction.ending = trace::Ending::Autocommit;
        // The blocker of a timeout held on until it was too late.
        if (m_moment.kind == MomentKind::Timeout && !session.victim && session.inTransaction)
            transaction.ending = trace::Ending::Unfinished;
        return transaction;
    }

    /// Steps are numbered in the order in which the server began them. Without them, the waiting ones go last.
    std::vector<trace::Statement> statementsOf(const SessionState& session)
    {
        std::vector<trace::Statement> own;
        int number = session.step;
        std::uint64_t position = 0;
        for (auto i = session.statements.size(); i-- > 0;) {
            const auto& text = session.statements[i];
            const bool deduced = has(session.statementsDeduced, static_cast<int>(i));
            while (!deduced && m_capture.step(number) && m_capture.step(number)->session != session.name)
                --number;
            const auto* record = deduced ? nullptr : m_capture.step(number--);
            const bool waits = own.empty() && session.activity == Activity::Waiting;
            position = record  ? static_cast<std::uint64_t>(record->number)
                       : waits ? std::numeric_limits<int>::max()
                               : 0;
            if (isCutShort(text) && waits)
                throw Error(say("The server cut the statement of {} short. Raise "
                                "performance_schema_max_sql_text_length, and capture again.",
                                session.name));
            if (isCutShort(text))
                m_remarks.push_back(say("A statement of {} is left out, since the server cut it short: {}",
                                        letterOf(session), elide(squeeze(text), 80)));
            if (isCutShort(text) || sql::opensWith(text, {"USE", "SHOW"}))
                continue;
            const bool open = sql::isTemplate(text);
            own.insert(own.begin(),
                       {.sql = withValues(sql::withoutSchemaNames(text, *m_capture.catalog), session, waits),
                        .rows = record ? record->affected : std::nullopt,
                        .error = record ? record->error : 0,
                        .basis = deduced || open ? trace::Basis::Guessed : trace::Basis::Seen,
                        .position = position,
                        .note = deduced ? say("what the application usually runs here.")
                                : open  ? say("its values. The statement itself was seen.")
                                        : say("in the capture.")});
        }
        return own;
    }

    /// A prepared statement gets the key that it waits for, or else one for which others wait.
    std::string withValues(const std::string& text, const SessionState& session, bool waits) const
    {
        building::Values known;
        for (const auto& wait : m_frame->waits) {
            const auto* lock =
                (waits ? wait.waiter : wait.blocker) == session.name ? m_frame->lock(wait.request) : nullptr;
            if (const auto* table = lock ? m_capture.catalog->table(lock->table, lock->schema) : nullptr)
                known.merge(building::keyOf(*lock, *table));
        }
        return building::withoutPlaceholders(text, *m_capture.catalog, known);
    }

    /// Stands in for a statement that was missed, where a lock shows that there was one.
    std::vector<trace::Statement> guessMissingCauses(const SessionState& session) const
    {
        std::vector<trace::Statement> guesses;
        auto earlier = session.statements;
        if (session.activity == Activity::Waiting && !earlier.empty())
            earlier.pop_back();
        for (const auto& wait : m_frame->waits) {
            const auto* lock = m_frame->lock(wait.obstacle >= 0 ? wait.obstacle : wait.request);
            if (wait.blocker != session.name || (!session.statementsMissed && session.explanation.empty()) || !lock ||
                (wait.obstacle >= 0 && !lock->granted) || !likelyCause(*lock, earlier, *m_capture.catalog).empty())
                continue;
            if (const auto guess = statementTaking(*lock); !guess.empty()) {
                earlier.push_back(guess);
                guesses.push_back({.sql = guess,
                                   .basis = trace::Basis::Guessed,
                                   .note = say("the statement that took this lock was not seen.")});
            }
        }
        return guesses;
    }

    std::string statementTaking(const Lock& lock) const
    {
        if (lock.kind == LockKind::User)
            return fmt::format("SELECT GET_LOCK({}, 0)", sql::quoteString(lock.table));
        const auto fields = fieldsOf(lock, *m_capture.catalog);
        if (!lock.onRecord() || !lock.key.known() || lock.key.guessed || fields.empty() || !fields.front().column)
            return "";
        const auto table = fmt::format("{} FORCE INDEX ({})", sql::writeName(lock.table),
                                       lock.index == "PRIMARY" ? lock.index : sql::writeName(lock.index));
        const auto* mode = lock.granted && lock.mode == "S" ? "LOCK IN SHARE MODE" : "FOR UPDATE";
        Strings terms;
        for (std::size_t i = 0; i < std::min(fields.size(), lock.key.fields.size()); ++i)
            if (fields[i].column)
                terms.push_back(fmt::format("{} {} {}", sql::writeName(fields[i].name), lock.key.fields[i] ? "=" : "IS",
                                            sql::writeLiteral(lock.key.fields[i], fields[i].column)));
        if (lock.kind == LockKind::Gap || lock.kind == LockKind::InsertIntention)
            return searchInGap(lock, fields, table, mode);
        return fmt::format("SELECT * FROM {} WHERE {} {}", table, join(terms, " AND "), mode);
    }

    /// A search for the key that somebody wants to insert there finds nothing, and so locks that gap.
    std::string searchInGap(const Lock& lock, const std::vector<RecordField>& fields, const std::string& table,
                            const char* mode) const
    {
        const auto& column = fields.front().name;
        for (const auto* session : m_sessions) {
            const auto insert = sql::analyze(session->sql);
            const auto value = sql::insertedValue(insert, *m_capture.catalog->table(lock.table, lock.schema), column);
            if (insert.uses(lock.table) && value && sql::isConstant(*value))
                return fmt::format("SELECT * FROM {} WHERE {} = {} {}", table, sql::writeName(column), *value, mode);
        }
        return "";
    }

    /// The awaited ones first.
    Locks recordLocks() const
    {
        Locks locks;
        for (const auto& lock : m_frame->locks)
            if (lock.onRecord() && has(m_sessions, m_frame->session(lock.session)))
                locks.push_back(lock);
        std::stable_partition(locks.begin(), locks.end(), [](const Lock& lock) { return !lock.granted; });
        return locks;
    }

    Catalog catalogFor(const Locks& locks, Strings statements)
    {
        for (const auto& lock : locks)
            addOnce(statements, "DELETE FROM " + sql::quoteName(lock.table));
        auto part = reachedPart(*m_capture.catalog, statements);
        std::erase_if(part.tables, [&](const Table& table) {
            const auto* lock = findIf(locks, [&](const Lock& each) { return each.table == table.name; });
            if (lock && findIf(locks, [&](const Lock& each) {
                    return each.table == table.name && each.schema != lock->schema;
                }))
                throw Error(say("Two schemas have a table {} in this incident, and a scenario has only one schema.",
                                table.name));
            const auto schema = lock ? lock->schema : locks.empty() ? "" : locks.front().schema;
            const auto* meant = m_capture.catalog->table(table.name, schema);
            return (meant ? meant : m_capture.catalog->table(table.name))->schema != table.schema;
        });
        for (const auto& text : statements) {
            const auto statement = sql::analyze(text);
            auto names = mapped(statement.tables, &sql::RowSource::name);
            if (statement.verb == sql::Verb::Call)
                names.push_back(statement.object());
            for (const auto& name : names)
                if (!part.table(name) && !containsName(part.views, name) && !containsName(part.routines, name))
                    addOnce(m_remarks, say("The definition of {} was not captured. Add it to the setup.", name));
        }
        return part;
    }

    const Recording& m_capture;
    const Moment& m_moment;
    std::shared_ptr<const Frame> m_frame;
    std::vector<const SessionState*> m_sessions;
    Strings m_remarks;
};

} // namespace

int lastIncident(const Recording& capture)
{
    int wait = -1;
    for (int i = capture.size() - 1; i >= 0; --i) {
        const auto& moment = capture.moment(i);
        if (moment.kind == MomentKind::Deadlock || moment.kind == MomentKind::Timeout)
            return i;
        wait = wait < 0 && moment.waiters > 0 ? i : wait;
    }
    return wait;
}

Scenario scenarioOfIncident(const Recording& capture, int position, const Endpoint* rowsFrom,
                            const std::stop_token& stop)
{
    if (position < 0 || position >= capture.size())
        throw Error(say("No deadlock, timeout or wait was captured, so there is nothing to make a scenario of."));
    return IncidentTracer(capture, position).build(rowsFrom, stop);
}

} // namespace lockscope
