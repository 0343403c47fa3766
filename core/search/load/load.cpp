#include "core/search/load/load.h"

#include "core/fix/advice/diagnosis.h"
#include "core/fix/advice/lock_facts.h"
#include "core/fix/advice/triage.h"
#include "core/input/report/key_decoder.h"
#include "core/run/replay/session_driver.h"
#include "core/search/load/generated_ids.h"
#include "core/sql/statement.h"

namespace lockscope::load {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto longestRound = 30s;
constexpr std::size_t mostReportsKept = 2000;

struct Client {
    Player* player = nullptr;
    int slot = 0; ///< The number of the one step in which the driver keeps its latest answer.
    std::shared_ptr<const trace::Settings> settings;
    std::optional<Place> at; ///< The statement that it runs, or will send next.
    int tried = 0;
    bool onLoggedPath = true;
    std::deque<std::string> cleanUp; ///< Goes before anything else.
    bool cleaning = false;
    bool hasNamedLocks = false;
    /// What it sent last, newest first, and whether it was on the logged path then.
    std::deque<std::pair<Place, bool>> recent;
};

/// One pass through the jobs: a scheduler that gives each idle client its next statement at once.
class Round {
public:
    Round(Workbench& bench, const Jobs& jobs, GeneratedIds& ids, LoadResult& result)
        : m_bench(bench), m_catalog(bench.catalog()), m_jobs(jobs), m_ids(ids), m_result(result),
          m_clients(std::min(result.clients, jobs.size())),
          m_ended(jobs.size()), m_answers{.catalog = m_catalog, .steps = std::vector<StepRecord>(m_clients.size())},
          m_driver(bench, m_answers, false, {.readsReports = true})
    {
        for (std::size_t i = 0; i < m_clients.size(); ++i) {
            m_clients[i] = {&m_driver.player(std::to_string(i)), static_cast<int>(i) + 1};
            applySettings(m_clients[i], jobs[i]);
        }
    }

    void run()
    {
        m_ids.startRound();
        while (sendAll()) {
            if (!m_driver.awaitEnd() && Clock::now() - m_start > longestRound)
                for (const auto& player : m_driver.players())
                    if (player.busy())
                        m_bench.interrupt(*player.connection);
            for (const int slot : m_driver.takeEnded())
                take(m_clients.at(static_cast<std::size_t>(slot) - 1), m_answers.step(slot)->error);
        }
        m_result.seconds += std::chrono::duration<double>(Clock::now() - m_start).count();
        if (m_next < m_jobs.size())
            m_result.coverage.add(
                Gap::Kind::Budget,
                say("The replay under load was ended after {} s, before the log's end.", longestRound.count()));
    }

private:
    void applySettings(Client& client, const Job& job)
    {
        const auto& [had, wanted] = std::tie(client.settings, job.settings);
        if (had && had->isolation == wanted->isolation && had->variables == wanted->variables)
            return;
        if (had)
            m_driver.reconnect(*client.player);
        client.settings = job.settings;
        // No server sees a cycle through both a named lock and a row lock.
        client.player->connection->query("SET innodb_lock_wait_timeout = 3, lock_wait_timeout = 3");
        for (const auto& statement : job.settings->statements())
            client.player->connection->attempt(statement);
    }

    /// Gives whether any client is busy then.
    bool sendAll()
    {
        for (auto& client : m_clients)
            if (!client.player->busy())
                sendNext(client);
        return std::ranges::any_of(m_driver.players(), &Player::busy);
    }

    void send(const Client& client, std::string statement)
    {
        m_driver.send({client.player->name, std::move(statement)}, client.slot, {});
    }

    void sendNext(Client& client)
    {
        constexpr std::size_t mostRecent = 8;
        client.cleaning = !client.cleanUp.empty();
        if (client.cleaning) {
            send(client, client.cleanUp.front());
            return client.cleanUp.pop_front();
        }
        if (!client.at && m_next < m_jobs.size() && Clock::now() - m_start < longestRound) {
            applySettings(client, m_jobs[m_next]);
            client.at = {m_next++};
            client.tried = 0;
        }
        if (!client.at)
            return;
        if (const auto maker = m_ids.makerOf(client.at->job); maker && !m_ended[*maker])
            return;
        client.onLoggedPath |= client.at->statement == 0;
        client.recent.emplace_front(*client.at, client.onLoggedPath);
        client.recent.resize(std::min(client.recent.size(), mostRecent));
        send(client, m_ids.textOf(*client.at));
    }

    void take(Client& client, int error)
    {
        if (client.cleaning || !client.at)
            return;
        auto& at = *client.at;
        const auto& job = m_jobs[at.job];
        count(error, at);
        if (auto report = std::exchange(client.player->report, std::nullopt);
            report && m_result.met.size() < mostReportsKept)
            keep(std::move(*report));
        if (client.player->insertId != 0)
            m_ids.noteInserted(at, client.player->insertId);
        client.hasNamedLocks |= client.player->statement.applies({"GET_LOCK"});
        client.onLoggedPath &= error == 0;
        const bool failed = isConflictError(error);
        if (!failed && ++at.statement < job.statements.size())
            return;
        if (failed || client.player->connection->inTransaction())
            client.cleanUp.emplace_back("ROLLBACK");
        if (std::exchange(client.hasNamedLocks, false))
            client.cleanUp.emplace_back("DO RELEASE_ALL_LOCKS()");
        at.statement = 0;
        if (failed && ++client.tried < job.tries)
            return;
        m_result.givenUp += failed ? 1 : 0;
        ++m_result.transactions;
        m_ended[at.job] = true;
        client.at.reset();
    }

    void count(int error, const Place& at)
    {
        if (isDeadlockError(error)) {
            ++m_result.deadlocks;
        } else if (error != 0) {
            ++m_result.errors[error];
            m_result.timeouts += isTimeoutError(error) ? 1 : 0;
        }
        const auto sameKind = [&](const Place& each) { return m_jobs[each.job].kind == m_jobs[at.job].kind; };
        if (error == snapshotConflictError && !findIf(m_result.snapshotConflicts, sameKind))
            m_result.snapshotConflicts.push_back(at);
    }

    bool picksRows(const std::string& text) const
    {
        const auto read = sql::analyze(text);
        const auto* table = m_catalog->table(read.table());
        return read.verb == sql::Verb::Select && read.locksRows() && !(table && advice::namesOneRow(read, *table));
    }

    /// Gives false for a member that is none of the clients.
    bool locate(Transaction& member, MetDeadlock& met) const
    {
        const auto* client =
            findIf(m_clients, [&](const Client& each) { return each.player->connection->id() == member.thread; });
        if (!client || client->recent.empty())
            return false;
        // A survivor may have gone on before the victim's error arrived.
        const auto printed = squeeze(member.sql).substr(0, 200);
        const auto* sent = findIf(
            client->recent, [&](const auto& each) { return squeeze(m_ids.textOf(each.first)).starts_with(printed); });
        const auto& [place, onLoggedPath] = sent ? *sent : client->recent.front();
        const auto& job = m_jobs[place.job];
        bool inTransaction = false;
        for (std::size_t i = 0; i < job.statements.size(); ++i) {
            const auto text = m_ids.textOf({place.job, i});
            const bool ends = text == "COMMIT" || text == "ROLLBACK";
            if (i >= place.statement && (ends || !inTransaction))
                break;
            inTransaction = text == "BEGIN" || (inTransaction && !ends);
            if (text == "BEGIN" || !inTransaction)
                member.earlierStatements.clear();
            else if (i != place.statement)
                (i < place.statement ? member.earlierStatements : member.logged.later).push_back(text);
        }
        member.logged = {.source = LogSource::GeneralLog,
                         .sent = sent && !member.sqlCut ? "" : m_ids.textOf(place),
                         .later = member.logged.later,
                         .isolation = job.settings->isolation,
                         .variables = job.settings->variables,
                         .whole = true,
                         .autocommit = !inTransaction};
        met.onLoggedPaths &=
            onLoggedPath && !findIf(member.earlierStatements, std::bind_front(&Round::picksRows, this));
        met.members.push_back(place);
        return true;
    }

    void keep(Deadlock report)
    {
        if (report.raw == std::exchange(m_lastReport, report.raw))
            return;
        MetDeadlock met{std::move(report)};
        bool ours = met.report.transactions.size() > 1;
        for (auto& member : met.report.transactions)
            ours = ours && member.waits && member.waits->schema == m_bench.schema() && locate(member, met);
        if (!ours)
            return;
        decodeKeys(met.report, *m_catalog);
        m_result.met.push_back(std::move(met));
    }

    Workbench& m_bench;
    std::shared_ptr<const Catalog> m_catalog;
    const Jobs& m_jobs;
    GeneratedIds& m_ids;
    LoadResult& m_result;
    std::vector<Client> m_clients;
    std::vector<bool> m_ended;
    Recording m_answers;
    SessionDriver m_driver;
    std::size_t m_next = 0;
    std::string m_lastReport;
    Clock::time_point m_start = Clock::now();
};

} // namespace

Strings MetDeadlock::tables() const
{
    std::set<std::string> names;
    for (const auto& member : report.transactions)
        if (member.waits)
            names.insert(member.waits->table);
    return {names.begin(), names.end()};
}

std::string LoadResult::summary() const
{
    const auto codes = mapped(errors, [](const auto& each) { return fmt::format("{} × {}", each.second, each.first); });
    return say("{} in {} from {} clients, at {:.0f} a second. Other errors: {}.",
               counted(deadlocks, "deadlock", "deadlocks"), counted(transactions, "transaction", "transactions"),
               clients, perSecond(), codes.empty() ? say("none") : join(codes, ", "));
}

LoadResult replayUnderLoad(Workbench& bench, const std::vector<SetupStatement>& setup, const Jobs& jobs,
                           const LoadOptions& options)
{
    LoadResult result{.clients = options.clients};
    const auto catalog = bench.catalogOf(setup, 0);
    sql::Reach changes;
    std::set<std::string> kinds;
    for (const auto& job : jobs) {
        const bool isNew = kinds.insert(job.kind).second;
        for (const auto& statement : job.statements) {
            bench.requireContained(statement, 1);
            if (isNew)
                changes.add(sql::reachOf(statement, *catalog));
        }
    }
    std::optional<GeneratedIds> ids;
    do {
        bench.prepare(setup, 0, &changes);
        if (!ids)
            ids.emplace(jobs, *catalog, *bench.connect());
        Round(bench, jobs, *ids, result).run();
        ++result.rounds;
    } while (!jobs.empty() && options.enough && !options.enough(result));

    result.groups = Triage::groupsOf(mapped(result.met, &MetDeadlock::report));
    for (auto& group : result.groups) {
        group.pattern =
            diagnose(result.met.at(static_cast<std::size_t>(group.examples.front())).report, *catalog).pattern;
        for (const int example : group.examples)
            result.met.at(static_cast<std::size_t>(example)).report.pattern = group.pattern;
    }
    return result;
}

} // namespace lockscope::load
