#include "core/live/capture/recorder.h"

#include "core/base/store/recording_file.h"
#include "core/live/capture/watch.h"

#include <condition_variable>
#include <mutex>

namespace lockscope {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::milliseconds longestPause = 5s;
/// The pause is this many times what a poll costs, so a slow server is asked less often.
constexpr int backOff = 10;
constexpr std::chrono::milliseconds longestRetryPause = 2s;

Journal openJournal(const Endpoint& endpoint, const RecorderOptions& options, const Watch& watch)
{
    Recording recording{.source = Source::Capture,
                        .title = say("Capture of {}", endpoint.display()),
                        .server = watch.capabilities().version.name(),
                        .settings = watch.capabilities().scenarioSettings(),
                        .warnings = watch.limits()};
    recording.append({.headline = say("The capture began."), .time = captureTime()}, {});
    if (options.rotation.wanted() && isRecordingFile(options.path)) {
        // Refuses a file that another capture is writing.
        const platform::NewFile unused(options.path, platform::Readers::Owner);
        options.rotation.setAside(options.path);
    }
    return {options.path, options.sizeLimit, std::move(recording)};
}

std::string identityOf(const Capabilities& capabilities)
{
    return fmt::format("{}:{} (server_id {})", capabilities.variable("hostname"), capabilities.variable("port"),
                       capabilities.variable("server_id"));
}

} // namespace

Recorder::Recorder(Endpoint endpoint, RecorderOptions options, std::stop_token stop)
    : m_endpoint(std::move(endpoint)), m_options(std::move(options)), m_stop(std::move(stop)),
      m_watch(std::make_unique<Watch>(m_endpoint, std::make_shared<Catalog>(), m_options.errorLog, m_stop)),
      m_server(m_watch->capabilities().version.name()), m_journal(openJournal(m_endpoint, m_options, *m_watch)),
      m_lastConnection(m_watch->uptime().connection), m_serverStartedAt(m_watch->uptime().startedAt),
      m_serverIdentity(identityOf(m_watch->capabilities()))
{
}

Recorder::~Recorder() = default;

void Recorder::reconnect()
{
    m_watch = std::make_unique<Watch>(m_endpoint, m_journal.catalog(), m_options.errorLog, m_stop);
    const auto identity = identityOf(m_watch->capabilities());
    const bool another = std::exchange(m_serverIdentity, identity) != identity;
    m_server = m_watch->capabilities().version.name();
    m_journal.setServer(m_server, m_watch->capabilities().scenarioSettings());
    const auto& uptime = m_watch->uptime();
    constexpr std::int64_t toleranceMilliseconds = 3000;
    const bool restarted =
        uptime.connection <= m_lastConnection || uptime.startedAt > m_serverStartedAt + toleranceMilliseconds;
    m_lastConnection = uptime.connection;
    m_serverStartedAt = uptime.startedAt;
    // The same ids now stand for other sessions.
    if (restarted || another)
        m_followed.clear();
    const std::chrono::duration<double> away = std::chrono::milliseconds(captureTime() - m_lostAt);
    m_journal.addGap(say("Connected again. Nothing is known of the last {:.1f} s.{}", away.count(),
                         another     ? say(" Another server answers now: {}.", identity)
                         : restarted ? say(" The server has restarted.")
                                     : ""),
                     CaptureEvent::Kind::Reconnected);
}

void Recorder::observe(CaptureStatus& status)
{
    const auto start = std::chrono::steady_clock::now();
    m_watch->poll(m_journal, m_followed);
    const auto cost = std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start);
    const auto interval = m_followed.empty() ? std::max(m_options.interval, shortestInterval) : shortestInterval;
    // One slow poll is no slow server: it may have read a table's definition.
    status.pause =
        std::max(interval, std::min(std::min(cost, std::exchange(m_lastCost, cost)) * backOff + cost, longestPause));
    m_failures = 0;
    status.security = m_watch->security();
    status.limits = m_watch->limits();
    status.sessions = m_watch->sessions().sessions;
    status.frame = m_watch->frame();
    for (const auto& session : status.sessions)
        if (session.transaction && !status.frame->session(session.name()))
            status.transactions[session.name()] = m_watch->stateOf(session);
    for (const auto& limit : status.limits)
        m_journal.warn(limit);
}

void Recorder::noteLoss(CaptureStatus& status, const std::string& problem)
{
    status.problem = problem;
    constexpr int mostDoublings = 5;
    status.pause = std::min(longestRetryPause, 250ms * (1 << std::min(m_failures++, mostDoublings)));
    if (!m_watch)
        return;
    m_watch.reset();
    m_lostAt = status.time;
    ++m_journal.totals.gaps;
    m_journal.addGap(problem, CaptureEvent::Kind::Lost);
}

void Recorder::summarize(CaptureStatus& status)
{
    status.server = m_server;
    status.followed = m_followed;
    status.catalog = m_journal.catalog();
    status.totals = m_journal.totals;
    status.events = m_journal.takeEvents();
    status.costlyStatements = m_journal.costs.statements();
    status.costlyRanges = m_journal.costs.ranges();
}

CaptureStatus Recorder::poll()
{
    CaptureStatus status{.time = captureTime()};
    try {
        if (!m_watch)
            reconnect();
        observe(status);
    } catch (const Error& error) {
        // Trying a password again and again could lock the account.
        if (isRefusedLogin(error)) {
            m_journal.finish();
            throw;
        }
        noteLoss(status, error.what());
    }
    status.recorded = m_journal.flush();
    if (const auto now = std::chrono::steady_clock::now();
        m_options.rotation.due(m_options.path, now - m_fileOpenedAt)) {
        m_journal.rotate([this] { return m_options.rotation.setAside(m_options.path); });
        m_fileOpenedAt = now;
        if (m_watch)
            m_watch->forgetSteps();
    }
    summarize(status);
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
        } catch (const Error&) {
            // The poll runs into the same failure, and marks the gap.
            alert = false;
        }
        cost = Clock::now() - next;
    }
}

CaptureStatus Recorder::run(const std::function<bool(CaptureStatus&)>& goOn)
{
    CaptureStatus status;
    try {
        for (status = poll(); goOn(status); status = poll())
            rest(status.pause);
    } catch (const Cancelled&) {
        m_watch.reset();
    }
    m_journal.finish();
    summarize(status);
    return status;
}

} // namespace lockscope
