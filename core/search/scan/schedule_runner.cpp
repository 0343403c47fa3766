#include "core/search/scan/schedule_runner.h"

namespace lockscope::scan {
namespace {

/// Makes the request use the keys that the statement has returned. Gives false if there are too few.
bool follow(Request& request, const Source& source, const ResultSet& result)
{
    Strings returned;
    for (const auto& row : result.rows)
        if (source.column < row.size() && row[source.column])
            addOnce(returned, *row[source.column]);
    if (std::ranges::all_of(source.values, [&](const std::string& value) { return has(returned, value); }))
        return true;
    if (returned.size() < source.values.size())
        return false;
    if (const auto sorted = request.sorted.find(source.domain); sorted != request.sorted.end()) {
        std::ranges::sort(returned, sortsBefore);
        if (sorted->second == Direction::Descending)
            std::ranges::reverse(returned);
    }
    std::map<std::string, std::string> literals;
    for (std::size_t i = 0; i < source.values.size(); ++i)
        literals[source.values[i]] = returned[i].starts_with("0x") ? returned[i] : sql::quoteString(returned[i]);
    request.rename(std::string(source.domain), literals);
    return true;
}

} // namespace

ScheduleRunner::ScheduleRunner(Workbench& bench, const Application& application,
                               const std::vector<SetupStatement>& setup, const Strings& counted)
    : m_replayer(bench, {.setup = setup}, {.frames = false, .counted = counted}), m_rows(bench, application)
{
}

int ScheduleRunner::play(const Session& session, std::string sql, std::optional<PausePoint> pause)
{
    m_replayer.play({.session = session.name, .sql = std::move(sql), .pause = std::move(pause)});
    return static_cast<int>(m_replayer.recording().steps.size());
}

bool ScheduleRunner::isBusy(const Session& session) const
{
    return m_replayer.driver().find(session.name)->busy();
}

ScheduleRunner::Session ScheduleRunner::open(Request& request, std::size_t role)
{
    const auto settings = request.settings->statements();
    addOnce(m_settings, settings);
    Session session{&request, fmt::format("{:c}{}", static_cast<char>('A' + role),
                                          std::ranges::find(m_settings, settings) - m_settings.begin())};
    if (!m_replayer.driver().find(session.name))
        for (const auto& statement : settings)
            play(session, statement);
    // A routine may have transactions of its own.
    play(session, request.autocommits() && request.lines.back().logged->verb == sql::Verb::Call ? "DO 0" : "BEGIN");
    return session;
}

std::string ScheduleRunner::absorb(Session& session)
{
    const auto record = *m_replayer.recording().step(std::exchange(session.running, 0));
    auto& request = *session.request;
    auto& line = request.lines[session.sent - 1];
    if (record.error != 0 && !(line.meetsDuplicate && record.error == duplicateKeyError))
        return say("{} (error {})", record.errorMessage, record.error);
    const bool claims = has(mapped(line.sources, &Source::claims), true);
    const bool refused =
        record.result && record.result->rows == std::vector<Row>{{"0"}} && line.logged->applies({"GET_LOCK"});
    bool strayed = refused || (line.logged->skipsLocks && !claims && record.affected < line.rowsAlone);
    for (const auto& source : std::vector(line.sources))
        if (record.result && (source.claims || request.altered))
            strayed |= !follow(request, source, *record.result);
    if (!line.keepsIdIn.empty())
        play(session, fmt::format("SET {} = LAST_INSERT_ID()", line.keepsIdIn));
    return strayed ? say("it does not return the rows that the application went on with") : "";
}

void ScheduleRunner::end(Session& session, const std::string& how)
{
    play(session, how);
    if (findIf(session.request->lines, [](const Line& line) { return line.logged->applies({"GET_LOCK"}); }))
        play(session, "DO RELEASE_ALL_LOCKS()");
    if (findIf(session.request->lines,
               [](const Line& line) { return line.logged->kind == sql::StatementClass::Global; }))
        play(session, "UNLOCK TABLES");
    session.open = false;
    session.running = 0;
}

void ScheduleRunner::rollBack(std::vector<Session>& sessions)
{
    for (auto& session : sessions)
        if (std::exchange(session.paused, false))
            play(session, "");
    while (findIf(sessions, std::mem_fn(&Session::open))) {
        if (auto* free = findIf(sessions, [&](const Session& each) { return each.open && !isBusy(each); }))
            end(*free, "ROLLBACK");
        else
            throw Error(say("The requests wait for each other, but the server reports no deadlock."));
    }
}

SoloRun ScheduleRunner::runAlone(Request& request, bool listLocks, bool plainReads)
{
    SoloRun run{.locks = std::vector<Locks>(request.lines.size()), .results = {request.lines.size(), std::nullopt}};
    std::vector sessions{open(request, 0)};
    auto& session = sessions.front();
    std::set<std::string> held;
    for (std::size_t i = 0; i < request.lines.size() && run.failure.empty(); ++i) {
        auto& line = request.lines[i];
        session.sent = i + 1;
        if (!plainReads && !line.matters())
            continue;
        session.running = play(session, line.sql());
        const auto& record = *m_replayer.recording().step(session.running);
        line.rowsAlone = record.affected;
        run.results[i] = record.result;
        if (const auto failure = absorb(session); !failure.empty() && !line.matters())
            run.failedReads.push_back(i);
        else if (!failure.empty())
            run.failure = fmt::format("{}: {}", elide(squeeze(line.sql()), 200), failure);
        if (!listLocks || !line.locks)
            continue;
        for (auto& lock : m_replayer.look().locks)
            if (lock.onRecord() && held.insert(lock.identity()).second)
                run.locks[i].push_back(std::move(lock));
    }
    rollBack(sessions);
    return run;
}

ScheduleRun ScheduleRunner::attempt(const RequestGroup& group, const std::vector<Advance>& turns)
{
    ScheduleRun result{group};
    std::vector<Session> sessions;
    for (auto& request : result.group.requests)
        sessions.push_back(open(request, sessions.size()));
    bool over = false;
    const auto look = [&] {
        for (std::size_t i = 0; i < sessions.size(); ++i) {
            if (sessions[i].running != 0 && isDeadlockError(m_replayer.recording().step(sessions[i].running)->error)) {
                over = result.deadlock = true;
                result.victim = i;
            }
        }
        for (std::size_t i = 0; i < sessions.size(); ++i) {
            auto& session = sessions[i];
            if (session.running == 0)
                continue;
            if (!result.firstWait && (result.deadlock || (isBusy(session) && !session.paused)))
                result.firstWait = {i, session.sent - 1};
            if (result.deadlock)
                result.waitingLines[i] = session.sent - 1;
            else if (!isBusy(session))
                over |= !absorb(session).empty() || session.paused ||
                        (session.request->autocommits() && session.sent == session.request->lines.size());
        }
    };
    const auto take = [&](const Advance& turn) {
        auto& session = sessions[turn.request];
        const auto before = result.moves.size();
        if (!over && std::exchange(session.paused, false)) {
            result.moves.push_back({turn.request, Move::Kind::Resume});
            play(session, "");
            look();
        }
        const auto& lines = session.request->lines;
        while (!over && session.open && session.running == 0 && session.sent < std::min(turn.lines, lines.size())) {
            const auto line = session.sent++;
            if (!lines[line].matters())
                continue;
            const auto pause = session.sent == turn.lines ? turn.pause : std::nullopt;
            result.moves.push_back({turn.request, Move::Kind::Line, line, pause});
            session.paused = pause.has_value();
            session.running = play(session, lines[line].sql(), pause);
            look();
        }
        if (!over && turn.thenEnds && session.running == 0) {
            result.moves.push_back({turn.request, Move::Kind::End});
            end(session, session.request->ending == trace::Ending::Rollback ? "ROLLBACK" : "COMMIT");
            look();
        }
        return result.moves.size() > before;
    };
    for (const auto& turn : turns)
        take(turn);
    for (bool moved = true; moved && !over;) {
        moved = false;
        for (std::size_t n = 1; n <= sessions.size(); ++n) {
            const auto i = (turns.back().request + n) % sessions.size();
            moved |= take({i, sessions[i].request->lines.size()});
            over |= sessions[i].open && sessions[i].running == 0;
        }
    }
    rollBack(sessions);
    result.deadlock &= group.speculative || std::ranges::all_of(result.group.requests, &Request::keepsItsOrders);
    return result;
}

} // namespace lockscope::scan
