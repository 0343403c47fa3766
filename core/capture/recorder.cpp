#include "core/capture/recorder.h"

#include "core/capture/watch.h"

#include <condition_variable>
#include <mutex>

namespace lockscope {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::milliseconds longestPause = 5s;
/// The pause is this many times what a poll costs, so a slow server is asked less often.
constexpr int backOff = 10;
constexpr int accessDeniedError = 1045;

Recording openingOf(const Endpoint& endpoint, const std::string& server, const Strings& limits)
{
    Recording recording{.source = Source::Capture,
                        .title = say("Capture of {}", endpoint.display()),
                        .server = server,
                        .warnings = limits};
    recording.append({.headline = say("The capture began."), .time = captureTime()}, {});
    return recording;
}

} // namespace

Recorder::Recorder(Endpoint endpoint, RecorderOptions options, std::stop_token stop)
    : m_endpoint(std::move(endpoint)), m_options(std::move(options)), m_stop(std::move(stop)),
      m_watch(std::make_unique<Watch>(m_endpoint, std::make_shared<Catalog>(), m_stop)),
      m_server(m_watch->capabilities().version.name()),
      m_journal(m_options.path, m_options.sizeLimit, openingOf(m_endpoint, m_server, m_watch->limits())),
      m_lastConnection(m_watch->uptime().connection), m_serverStartedAt(m_watch->uptime().startedAt)
{
}

Recorder::~Recorder() = default;

void Recorder::reconnect()
{
    m_watch = std::make_unique<Watch>(m_endpoint, m_journal.catalog(), m_stop);
    const auto& uptime = m_watch->uptime();
    constexpr std::int64_t toleranceMilliseconds = 3000;
    const bool restarted =
        uptime.connection <= m_lastConnection || uptime.startedAt > m_serverStartedAt + toleranceMilliseconds;
    m_lastConnection = uptime.connection;
    m_serverStartedAt = uptime.startedAt;
    // The same ids now stand for other sessions.
    if (restarted)
        m_followed.clear();
    const std::chrono::duration<double> away = std::chrono::milliseconds(captureTime() - m_lostAt);
    m_journal.addGap(say("Connected again. Nothing is known of the last {:.1f} s.{}", away.count(),
                         restarted ? say(" The server has restarted.") : ""));
}

CaptureStatus Recorder::poll()
{
    CaptureStatus status{.time = captureTime(), .server = m_server};
    try {
        if (!m_watch)
            reconnect();
        const auto start = std::chrono::steady_clock::now();
        m_watch->poll(m_journal, m_followed);
        const auto cost =
            std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start);
        const auto interval = m_followed.empty() ? std::max(m_options.interval, shortestInterval) : shortestInterval;
        // One slow poll is no slow server: it may have read a table's definition.
        status.pause = std::max(
            interval, std::min(std::min(cost, std::exchange(m_lastCost, cost)) * backOff + cost, longestPause));
        m_failures = 0;
        status.limits = m_watch->limits();
        status.sessions = m_watch->sessions().sessions;
        status.frame = m_watch->frame();
        for (const auto& session : status.sessions)
            if (session.transaction && !status.frame->session(session.name()))
                status.transactions[session.name()] = m_watch->stateOf(session);
        for (const auto& limit : status.limits)
            m_journal.warn(limit);
    } catch (const SqlError& error) {
        // Trying a password again and again could lock the account.
        if (error.code == accessDeniedError)
            throw;
        status.problem = error.what();
        constexpr int mostDoublings = 5;
        status.pause = std::min(longestPause, 250ms * (1 << std::min(m_failures++, mostDoublings)));
        if (m_watch) {
            m_watch.reset();
            m_lostAt = status.time;
            ++m_journal.totals.gaps;
            m_journal.addGap(status.problem);
        }
    }
    status.recorded = m_journal.flush();
    status.followed = m_followed;
    status.catalog = m_journal.catalog();
    status.totals = m_journal.totals;
    return status;
}

void Recorder::rest(std::chrono::milliseconds pause)
{
    using Clock = std::chrono::steady_clock;
    std::mutex mutex;
    std::condition_variable_any timer;
    std::unique_lock lock(mutex);
    const auto end = Clock::now() + pause;
    if (std::exchange(m_deadlocks, m_journal.totals.deadlocks) != m_journal.totals.deadlocks)
        m_alertUntil = Clock::now() + 30s;
    bool alert = m_watch && Clock::now() < m_alertUntil;
    for (Clock::duration cost{};;) {
        const auto next = alert ? std::min(end, Clock::now() + std::max<Clock::duration>(30ms, cost * backOff)) : end;
        timer.wait_until(lock, m_stop, next, [] { return false; });
        throwIfStopped(m_stop);
        if (next == end)
            return;
        try {
            m_watch->glance(m_journal);
        } catch (const SqlError&) {
            // The poll runs into the same failure, and marks the gap.
            alert = false;
        }
        cost = Clock::now() - next;
    }
}

void Recorder::run(const std::function<bool(CaptureStatus&)>& goOn)
{
    try {
        for (auto status = poll(); goOn(status); status = poll())
            rest(status.pause);
    } catch (const Cancelled&) {
        m_watch.reset();
    }
    m_journal.finish();
}

} // namespace lockscope
