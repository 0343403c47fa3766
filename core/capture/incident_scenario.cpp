#include "core/capture/incident_scenario.h"

#include "core/capture/incident_rows.h"
#include "core/capture/likely_cause.h"
#include "core/sql/insert_columns.h"
#include "core/sql/literal.h"

namespace lockscope {
namespace {

using sql::Verb;

struct CapturedStep {
    Step step;
    int order = 0;
    bool addedRows = true;
};

/// performance_schema ends a text that it cut with three dots.
bool isCutShort(std::string_view text)
{
    const auto tokens = sql::tokenize(text);
    return tokens.empty() || tokens.back().unclosed || text.ends_with("...");
}

class ScenarioBuilder {
public:
    ScenarioBuilder(const Recording& capture, int position)
        : m_capture(capture), m_moment(capture.moment(position)), m_frame(capture.frame(position))
    {
    }

    Scenario build(const Endpoint* rowsFrom, const std::stop_token& stop)
    {
        chooseSessions();
        for (const auto* session : m_sessions)
            addSteps(*session);
        std::ranges::stable_sort(m_steps, {}, &CapturedStep::order);
        const auto clues = gatherClues();
        Scenario scenario{.title = m_moment.kind == MomentKind::Deadlock  ? say("Captured deadlock")
                                   : m_moment.kind == MomentKind::Timeout ? say("Captured lock wait timeout")
                                                                          : say("Captured lock wait")};
        const bool linked =
            std::ranges::any_of(clues.tables, [](const Table* table) { return !table->foreignKeys.empty(); });
        if (linked)
            scenario.setup.push_back({"SET foreign_key_checks = 0"});
        for (const auto* table : clues.tables)
            scenario.setup.push_back({withoutSchemas(table->definition)});
        const auto rows = rowsOfIncident(clues, rowsFrom, m_remarks, stop);
        if (!rows.empty())
            scenario.setup.push_back({"SET time_zone = '+00:00', sql_mode = 'NO_AUTO_VALUE_ON_ZERO'"});
        for (const auto& insert : rows)
            scenario.setup.push_back({insert});
        scenario.steps = framedSteps();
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
        constexpr int letters = 26;
        const auto position = std::ranges::find(m_sessions, &session) - m_sessions.begin();
        return position < letters ? std::string(1, static_cast<char>('A' + position))
                                  : fmt::format("S{}", position + 1);
    }

    /// The scenario runs in a scratch schema of its own.
    std::string withoutSchemas(const std::string& text) const
    {
        const auto tokens = sql::tokenize(text);
        std::string result;
        std::size_t copied = 0;
        for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
            const auto* table = tokens[i].isName() && tokens[i + 1].is(".")
                                    ? m_capture.catalog->table(tokens[i + 2].value(), tokens[i].value())
                                    : nullptr;
            if (table) {
                result += text.substr(copied, tokens[i].offset - copied);
                copied = tokens[i + 2].offset;
            }
        }
        // A closing semicolon or comment would clash with the file's own.
        const auto last =
            std::find_if(tokens.rbegin(), tokens.rend(), [](const sql::Token& token) { return !token.is(";"); });
        auto end = last == tokens.rend() ? text.size() : last->end();
        if (const auto versioned = text.rfind("/*!", end); versioned != std::string::npos &&
                                                           text.find("*/", versioned) >= end &&
                                                           text.find("*/", versioned) != std::string::npos)
            end = text.find("*/", versioned) + 2;
        return std::string(trim(result + text.substr(copied, end - copied)));
    }

    void addSteps(const SessionState& session)
    {
        const auto letter = letterOf(session);
        if (session.statementsMissed)
            m_remarks.push_back(say("Statements of {} may have been missed.", letter));
        guessMissingCauses(session);
        // Steps are numbered in the order in which the server began them. Without them, the waiting ones go last.
        std::vector<CapturedStep> own;
        int number = session.step;
        for (const auto& text : Strings(session.statements.rbegin(), session.statements.rend())) {
            while (m_capture.step(number) && m_capture.step(number)->session != session.name)
                --number;
            const auto* record = m_capture.step(number--);
            const bool waits = own.empty() && session.activity == Activity::Waiting;
            if (isCutShort(text) && waits)
                throw Error(say("The server cut the statement of {} short. Raise "
                                "performance_schema_max_sql_text_length, and capture again.",
                                session.name));
            if (isCutShort(text))
                m_remarks.push_back(say("A statement of {} is left out, since the server cut it short: {}", letter,
                                        elide(squeeze(text), 80)));
            else if (!sql::tokenAt(text, 0).isAny({"USE", "SHOW"}))
                own.push_back({{letter, withoutSchemas(text)},
                               record  ? record->number
                               : waits ? std::numeric_limits<int>::max()
                                       : 0,
                               !record || (record->error != duplicateKeyError &&
                                           (record->error != 0 || record->affected.value_or(1) > 0))});
        }
        m_steps.insert(m_steps.end(), own.rbegin(), own.rend());
    }

    /// Stands in for a statement that was missed, where a lock shows that there was one.
    void guessMissingCauses(const SessionState& session)
    {
        auto earlier = session.statements;
        if (session.activity == Activity::Waiting && !earlier.empty())
            earlier.pop_back();
        for (const auto& wait : m_frame->waits) {
            const auto* lock = m_frame->lock(wait.obstacle >= 0 ? wait.obstacle : wait.request);
            if (wait.blocker != session.name || !session.statementsMissed || !lock ||
                (wait.obstacle >= 0 && !lock->granted) || !likelyCause(*lock, earlier, *m_capture.catalog).empty())
                continue;
            if (const auto guess = statementTaking(*lock); !guess.empty()) {
                earlier.push_back(guess);
                m_steps.push_back({{.session = letterOf(session),
                                    .sql = guess,
                                    .note = say("A guess: the statement that took this lock was not seen.")}});
            }
        }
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
            const auto names = sql::columnsFilledBy(insert, *m_capture.catalog->table(lock.table, lock.schema));
            for (std::size_t i = 0; insert.uses(lock.table) && !insert.insertRows.empty() &&
                                    i < std::min(names.size(), insert.insertRows[0].size());
                 ++i)
                if (sameName(names[i], column) && sql::isConstant(insert.insertRows[0][i]))
                    return fmt::format("SELECT * FROM {} WHERE {} = {} {}", table, sql::writeName(column),
                                       insert.insertRows[0][i], mode);
        }
        return "";
    }

    void addTable(IncidentClues& clues, const std::string& name, const std::string& schema)
    {
        const auto* table = m_capture.catalog->table(name, schema);
        table = table ? table : m_capture.catalog->table(name);
        if (!table)
            addOnce(m_remarks, say("The definition of {} was not captured. Add it to the setup.", name));
        if (!table || has(m_visited, table))
            return;
        m_visited.push_back(table);
        for (const auto& key : table->foreignKeys)
            addTable(clues, key.parent, table->schema);
        if (findIf(clues.tables, [&](const Table* each) { return each->name == table->name; }))
            throw Error(
                say("Two schemas have a table {} in this incident, and a scenario has only one schema.", table->name));
        clues.tables.push_back(table);
    }

    IncidentClues gatherClues()
    {
        IncidentClues clues;
        std::string schema;
        for (const auto& lock : m_frame->locks) {
            if (!lock.onRecord() || !has(m_sessions, m_frame->session(lock.session)))
                continue;
            clues.locks.push_back(lock);
            addTable(clues, lock.table, schema = lock.schema);
        }
        std::stable_partition(clues.locks.begin(), clues.locks.end(), [](const Lock& lock) { return !lock.granted; });
        for (const auto& captured : m_steps) {
            const auto& statement = clues.statements.emplace_back(sql::analyze(captured.step.sql));
            if (statement.verb == Verb::Insert && !statement.upsert && captured.addedRows)
                clues.inserts.push_back(statement);
            for (const auto& table : statement.tables)
                if (!findIf(clues.tables, [&](const Table* each) { return each->name == table.name; }))
                    addTable(clues, table.name, schema);
        }
        return clues;
    }

    /// The captured steps, with what opens and closes each session's transaction.
    std::vector<Step> framedSteps() const
    {
        std::vector<Step> opening;
        std::vector<Step> closing;
        for (const auto* session : m_sessions) {
            const auto letter = letterOf(*session);
            std::vector<Verb> verbs;
            for (const auto& captured : m_steps)
                if (captured.step.session == letter)
                    verbs.push_back(sql::analyze(captured.step.sql).verb);
            if (!session->isolation.empty() && session->isolation != "REPEATABLE READ")
                opening.push_back({letter, "SET SESSION TRANSACTION ISOLATION LEVEL " + session->isolation});
            const bool timesOut = m_moment.kind == MomentKind::Timeout && session->victim;
            if (timesOut)
                opening.push_back({letter, "SET innodb_lock_wait_timeout = 1, lock_wait_timeout = 1"});
            const bool needsBegin = session->inTransaction && !has(verbs, Verb::Begin) &&
                                    !has(verbs, Verb::LockTables) &&
                                    (verbs.size() > 1 || session->activity != Activity::Waiting);
            if (needsBegin)
                opening.push_back({letter, "BEGIN"});
            // The blocker of a timeout held on until it was too late.
            if (m_moment.kind == MomentKind::Timeout && !timesOut)
                continue;
            if (needsBegin || has(verbs, Verb::Begin))
                closing.push_back({letter, "COMMIT"});
            if (has(verbs, Verb::LockTables))
                closing.push_back({letter, "UNLOCK TABLES"});
        }
        if (!closing.empty())
            closing.front().note = say("The capture ends here. What the sessions did next is not known.");
        std::ranges::transform(m_steps, std::back_inserter(opening), &CapturedStep::step);
        opening.insert(opening.end(), closing.begin(), closing.end());
        return opening;
    }

    const Recording& m_capture;
    const Moment& m_moment;
    std::shared_ptr<const Frame> m_frame;
    std::vector<const SessionState*> m_sessions;
    std::vector<CapturedStep> m_steps;
    std::vector<const Table*> m_visited;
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
    return ScenarioBuilder(capture, position).build(rowsFrom, stop);
}

} // namespace lockscope
