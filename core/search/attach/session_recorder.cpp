#include "core/search/attach/session_recorder.h"

#include "core/base/model/wait_graph.h"
#include "core/copy/builder/builder.h"
#include "core/copy/builder/named_rows.h"
#include "core/copy/schema/live_definitions.h"
#include "core/copy/schema/reached_part.h"
#include "core/copy/schema/whole_data.h"
#include "core/input/trace/lock_taker.h"
#include "core/run/replay/headline.h"
#include "core/search/attach/victims.h"
#include "core/search/scan/application.h"
#include "core/sql/names.h"
#include "core/sql/quoting.h"
#include "core/sql/settings.h"
#include "core/sql/statement.h"

namespace lockscope::attach {
namespace {

/// The first rows, and those that the statements name.
Strings rowsToKeep(const Table& table, const Strings& statements)
{
    Strings endings{"LIMIT 200"};
    for (const auto& text : statements)
        for (const auto& values : building::rowsNamedBy(sql::analyze(text), table))
            if (const auto terms = mapped(
                    values,
                    [](const auto& each) { return fmt::format("{} = {}", sql::quoteName(each.first), each.second); });
                !terms.empty() &&
                std::ranges::all_of(values, [](const auto& each) { return sql::isConstant(each.second); }))
                addOnce(endings, fmt::format("WHERE {} LIMIT 50", join(terms, " AND ")));
    return endings;
}

} // namespace

SessionRecorder::SessionRecorder(Workbench& bench, Relay& relay)
    : m_bench(bench), m_relay(relay), m_recording{.title = say("The attached application"),
                                                  .server = bench.capabilities().version.name(),
                                                  .warnings = bench.capabilities().limits()},
      m_driver(bench, m_recording, false, {}), m_frames(bench, m_recording),
      m_reader(bench.connect()), m_scenario{.title = m_recording.title,
                                            .description = say(
                                                "The statements that the application sent, each as it was seen. Each "
                                                "table has its first 200 rows, and those that the statements name."),
                                            .server = replaceAll(bench.capabilities().version.id(), "-", " ")}
{
    m_reader->query("SET lock_wait_timeout = 1");
    m_frames.record({.headline = say("No statement has been held yet.")}, {}, m_driver, {});
}

Player* SessionRecorder::playerOf(std::uint64_t connection)
{
    return findIf(m_driver.players(), [id = std::to_string(connection)](const Player& each) { return each.id == id; });
}

std::string SessionRecorder::nameOf(std::uint64_t connection) const
{
    const auto* player =
        findIf(m_driver.players(), [id = std::to_string(connection)](const Player& each) { return each.id == id; });
    return player ? player->name : "";
}

/// A table's rows are read when a statement first names it, so that the scenario starts from what these sessions met.
void SessionRecorder::learnTables(const Strings& statements)
{
    auto catalog = *m_recording.catalog;
    const auto isKnown = [&](const sql::RowSource& source) {
        return catalog.table(source.name) || containsName(catalog.views, source.name);
    };
    const auto reachesNewTables = [&](const std::string& text) {
        const auto statement = sql::analyze(text);
        return statement.verb == sql::Verb::Call || !std::ranges::all_of(statement.tables, isKnown);
    };
    if (findIf(statements, reachesNewTables)) {
        auto all = mapped(m_recording.steps, &StepRecord::sql);
        all.insert(all.end(), statements.begin(), statements.end());
        auto wider = readReachedDefinitions(*m_reader, m_bench.schema(), all);
        for (auto& table : wider.tables) {
            const auto* known = catalog.table(table.name);
            table.rows = known ? known->rows : rowsAsInserts(*m_reader, table, rowsToKeep(table, statements));
        }
        m_recording.catalog = std::make_shared<const Catalog>(std::move(wider));
        m_scenario.setup = scan::Application(m_recording.catalog).setupFor(all);
    }
}

StepRecord& SessionRecorder::addStep(Player& player, const std::string& statement)
{
    player.step =
        m_scenario.steps.emplace_back(Step{player.name, sql::withoutSchemaNames(statement, *m_recording.catalog)});
    player.statement = sql::analyze(player.step.sql);
    player.number = static_cast<int>(m_recording.steps.size()) + 1;
    player.phase = Player::Phase::Statement;
    player.awaited.reset();
    player.moved = true;
    return m_recording.steps.emplace_back(StepRecord{.number = player.number,
                                                     .session = player.name,
                                                     .sql = player.step.sql,
                                                     .status = StepStatus::Waiting,
                                                     .sentAt = m_recording.size()});
}

void SessionRecorder::endStep(Player& player, const Answer& answer)
{
    auto& record = m_recording.steps.at(static_cast<std::size_t>(player.number) - 1);
    std::tie(record.status, record.error, record.errorMessage, record.affected, record.result) =
        std::tuple(StepStatus::Done, answer.error, answer.message, answer.affected, answer.rows);
    player.phase = Player::Phase::Free;
    player.awaited.reset();
    player.moved = true;
    player.isolation = sql::changeMadeBy(record.sql).isolation.value_or(player.isolation);
    m_ended.push_back(player.number);
}

void SessionRecorder::adopt(const Link& link, const Strings& settings, const std::vector<Sent>& earlier)
{
    auto& player = m_driver.players().emplace_back(Player{.name = usualSessionName(m_driver.players().size()),
                                                          .id = std::to_string(link.conversation.connectionId()),
                                                          .isolation = m_bench.capabilities().isolation,
                                                          .external = true});
    m_recording.sessions.push_back(player.name);
    const auto texts = mapped(earlier, &Sent::sql);
    learnTables(texts);
    const auto standing = m_bench.locks().read(m_driver.query(true, false));
    for (std::size_t i = 0; i < settings.size() + earlier.size(); ++i) {
        const bool isSetting = i < settings.size();
        const auto sent = isSetting ? Sent{settings[i]} : earlier[i - settings.size()];
        const int number = addStep(player, sent.sql).number;
        endStep(player, sent.answer);
        player.inTransaction = !isSetting;
        // Nobody looked while these ran, so which of them took a lock is deduced.
        auto then = standing;
        std::erase_if(then.locks, [&](const Lock& lock) {
            const auto taker =
                lock.session == player.id ? trace::takerOf(lock, texts, *m_recording.catalog) : std::nullopt;
            return lock.session == player.id &&
                   (isSetting || (taker ? taker->position : texts.size() - 1) > i - settings.size());
        });
        then.waits = deriveWaits(then.locks);
        if (!isSetting)
            then.notes.push_back(
                say("This statement ran before {} was held, so its locks are deduced from those that stood later.",
                    player.name));
        conclude(MomentKind::Step, number, m_driver.translate(std::move(then)));
    }
}

void SessionRecorder::play(Link& link)
{
    const auto statement = link.held.value_or("");
    learnTables({statement});
    const int number = addStep(*playerOf(link.conversation.connectionId()), statement).number;
    m_relay.release(link);
    conclude(MomentKind::Step, number, settle());
}

void SessionRecorder::noteAnswer(const Link& link)
{
    auto* player = playerOf(link.conversation.connectionId());
    if (!player || !player->busy())
        return;
    const auto& answer = link.conversation.answer();
    if (isDeadlockError(answer.error))
        player->report = m_bench.locks().latestDeadlock();
    endStep(*player, answer);
    player->inTransaction = link.conversation.inTransaction();
}

bool SessionRecorder::noteClosed()
{
    constexpr int lostConnection = 2013;
    bool heldLocks = false;
    for (auto& player : m_driver.players()) {
        if (!player.external || findIf(m_relay.links(), [&](const Link& link) {
                return !link.closed && playerOf(link.conversation.connectionId()) == &player;
            }))
            continue;
        heldLocks |= player.busy() || player.inTransaction;
        if (player.busy())
            endStep(player, {lostConnection, say("The application closed its connection.")});
        if (player.inTransaction)
            m_scenario.steps.push_back({player.name, "ROLLBACK"});
        player.external = player.inTransaction = false;
    }
    return heldLocks;
}

Snapshot SessionRecorder::settle()
{
    // A statement that is merely slow is recorded as running, and its end is caught up with later.
    const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(2);
    for (int looks = 0;; ++looks) {
        throwIfStopped(m_bench.stop());
        m_relay.pump();
        noteClosed();
        const auto scope = m_driver.query(true, looks > 3);
        if (looks == 0 && !scope.busy.empty())
            continue;
        auto snapshot = m_bench.locks().read(scope);
        const bool settled = !snapshot.incomplete && std::ranges::all_of(scope.busy, [&](const std::string& id) {
            return snapshot.isWaiting(id);
        });
        if (settled || std::chrono::steady_clock::now() > limit)
            return m_driver.translate(std::move(snapshot));
    }
}

bool SessionRecorder::catchUp()
{
    if (!noteClosed() && m_ended.empty())
        return false;
    const auto* first = m_ended.empty() ? nullptr : m_recording.step(m_ended.front());
    const auto kind = first && first->error == lockTimeoutError ? MomentKind::Timeout : MomentKind::Step;
    const int step = first ? first->number : 0;
    conclude(kind, step, settle());
    return true;
}

void SessionRecorder::conclude(MomentKind kind, int step, Snapshot snapshot)
{
    const auto ended = std::exchange(m_ended, {});
    auto headline = headlineOf(step, ended, snapshot, m_recording, m_driver);
    m_frames.record({kind, step, -1,
                     headline.empty() ? say("A session has disconnected, or is still running.") : std::move(headline)},
                    std::move(snapshot), m_driver, ended);
    const int now = m_recording.size() - 1;
    for (const int number : ended)
        m_recording.steps.at(static_cast<std::size_t>(number) - 1).endedAt = now;
    if (auto* sent = step > 0 ? &m_recording.steps.at(static_cast<std::size_t>(step) - 1) : nullptr;
        sent && sent->settledAt < 0) {
        sent->settledAt = now;
        sent->blocked = m_driver.find(sent->session)->blocked();
    }
    for (auto& player : m_driver.players())
        player.moved = false;
    m_recording.scenario = writeScenario(withVictimsCommitting(m_scenario, m_recording.steps));
}

} // namespace lockscope::attach
