#include "core/search/attach/attach.h"

#include "core/base/platform/private_folder.h"
#include "core/copy/schema/whole_data.h"
#include "core/run/explore/generated_values.h"
#include "core/run/replay/replayer.h"
#include "core/search/attach/interleavings.h"
#include "core/search/attach/victims.h"
#include "core/search/scan/application.h"
#include "core/search/scan/application_account.h"
#include "core/server/catalog_reader.h"
#include "core/server/installed.h"

#include <QDateTime>

#include <numeric>

namespace lockscope::attach {
namespace {

using namespace std::chrono_literals;

/// A date and time, or a count of seconds or their thousandths, within a day of now. The application took it from its
/// clock, so it differs between runs.
bool isFromTheClock(const std::string& value)
{
    constexpr double day = 24 * 3600;
    const auto now = static_cast<double>(std::time(nullptr));
    const auto number = toNumber<double>(value);
    const auto time = number || value.size() < 19
                          ? QDateTime()
                          : QDateTime::fromString(QString::fromStdString(value.substr(0, 19)), Qt::ISODate);
    const auto seconds = number.value_or(time.isValid() ? static_cast<double>(time.toSecsSinceEpoch()) : 0);
    return std::ranges::any_of(std::array{1.0, 1e3, 1e6, 1e9},
                               [&](double unit) { return std::abs(seconds / unit - now) < day; });
}

/// Applications that declare no foreign key still refer to the ids that the server has generated.
Catalog withImpliedKeys(const Catalog& catalog)
{
    auto linked = catalog;
    const Domains domains(catalog);
    for (std::size_t i = 0; i < catalog.tables.size(); ++i)
        for (const auto& column : catalog.tables[i].columns)
            if (const auto* owner = domains.owner(domains.of(&column)); owner && soleKeyOf(*owner) != &column)
                linked.tables[i].foreignKeys.push_back({{}, {column.name}, owner->name, {soleKeyOf(*owner)->name}});
    return linked;
}

class RequestSearch {
public:
    explicit RequestSearch(const Options& options)
        : m_options(options),
          m_server(Server::startSandbox(
              options.sandbox.empty() && options.schema ? nearestServer(options.schema->server()) : options.sandbox,
              options.stop, {"--innodb-lock-wait-timeout=8"})),
          m_account(scan::openApplicationAccount(m_server, options.schema, options.stop)),
          m_bench(m_server, options.stop), m_own(m_account.endpoint, options.stop),
          m_relay({.socket = m_server.observer.socket}, std::vector<int>(options.requests.size() + 1)),
          m_runner(m_bench, m_relay, m_account.endpoint.user, options.requests.size(),
                   [this](std::size_t request) { return launch(m_options.requests[request], request); })
    {
        m_own.query("USE " + m_account.endpoint.user);
    }

    Result run()
    {
        const auto end = std::chrono::steady_clock::now() + m_options.budget;
        const auto application = m_options.start.empty() ? nullptr : launch(m_options.start, m_options.requests.size());
        learnRightOutcomes(application.get());
        Interleavings interleavings;
        for (bool more = true; more;) {
            restore();
            const auto played = m_runner.runInterleaved(std::bind_front(&Interleavings::choose, &interleavings));
            judge(played);
            more = interleavings.prepareNext(played);
            if (application && application->status().value_or(0) != 0) {
                m_result.coverage.add(Gap::Kind::Input,
                                      say("The program of --start has ended: {}", application->lastOutput()));
                break;
            }
            if (more && std::chrono::steady_clock::now() > end) {
                m_result.coverage.add(
                    Gap::Kind::Budget,
                    say("The time was up after {} interleavings. --budget gives more.", m_result.interleavings));
                break;
            }
        }
        if (interleavings.diverged())
            m_result.coverage.add(Gap::Kind::Timing,
                                  say("The program does not repeat itself: after the same start it sent other "
                                      "statements, so some interleavings may be missing."));
        m_result.coverage.add(m_runner.coverage());
        if (const auto caveat = m_generated.caveat(); !caveat.empty())
            m_result.coverage.add(Assumption::Kind::Reading, caveat);
        m_result.coverage.add(Assumption::Kind::Reading,
                              say("Requests take turns between statements, and never inside one."));
        for (auto& outcome : m_result.outcomes)
            if (m_options.records && outcome.wentWrong())
                record(outcome);
        return std::move(m_result);
    }

private:
    std::unique_ptr<ShellCommand> launch(const std::string& command, std::size_t entrance) const
    {
        // With the sandbox's own socket, a client that is told `localhost` would go round the relay.
        auto account = m_account.endpoint;
        account.socket = m_folder.path() / "use-127.0.0.1";
        return std::make_unique<ShellCommand>(command, scan::environmentFor(account, m_relay.port(entrance)),
                                              m_folder.path() / std::to_string(entrance));
    }

    FinalData readData()
    {
        auto data = readFinalData(m_own, m_catalog);
        for (auto& [table, content] : data)
            for (auto& row : content.rows)
                for (auto& value : row)
                    if (value && isFromTheClock(*value))
                        value = "(now)";
        return data;
    }

    void keepData()
    {
        m_copies.reset();
        m_catalog = readCatalog(m_own, m_account.endpoint.user);
        for (auto& table : m_catalog.tables)
            table.rows = rowsAsInserts(m_own, table, {"LIMIT 1000"});
        m_runner.setCatalog(m_catalog);
        m_initial = readData();
        sql::Reach all;
        for (const auto& table : m_catalog.tables)
            all.tables[table.name] = {true, true, true, true, true};
        m_copies.emplace(m_account.endpoint, m_account.endpoint.user, std::make_shared<const Catalog>(m_catalog), false,
                         m_options.stop);
        m_canRestore = m_copies->expect(all);
    }

    void restore()
    {
        if (m_canRestore && m_copies && m_copies->restore())
            return;
        // Triggers would fire while the rows are put back, so such a schema is made anew.
        const auto isCut = [&](const Table& table) { return m_initial.at(table.name).rows.size() > 1000; };
        if (const auto* large = findIf(m_catalog.tables, isCut))
            throw Error(say(
                "The rows of {} cannot be put back between runs. With triggers, a table can have 1,000 rows at most.",
                large->name));
        m_own.query("DROP DATABASE " + m_account.endpoint.user);
        m_own.query("CREATE DATABASE " + m_account.endpoint.user);
        m_own.query("USE " + m_account.endpoint.user);
        for (const auto& statement :
             setupFor(mapped(m_catalog.tables, [](const Table& table) { return sql::quoteName(table.name); }), true))
            m_own.query(statement.sql);
    }

    std::vector<SetupStatement> setupFor(Strings statements, bool withAllPrograms) const
    {
        for (const auto& program : withAllPrograms ? m_catalog.programs : std::vector<StoredProgram>())
            statements.push_back(program.kind == ProgramKind::Procedure ? "CALL " + sql::quoteName(program.name)
                                                                        : "SELECT " + sql::quoteName(program.name));
        return scan::Application(std::make_shared<const Catalog>(m_catalog)).setupFor(statements);
    }

    /// A server process is up once a request gets a statement through.
    Played firstRun(const ShellCommand* application, const std::vector<std::size_t>& order)
    {
        const auto limit = std::chrono::steady_clock::now() + 60s;
        for (;;) {
            if (application)
                m_runner.awaitQuiet();
            keepData();
            auto played = m_runner.runInTurn(order);
            const auto* silent =
                findIf(order, [&](std::size_t each) { return !has(mapped(played.moves, &Choice::request), each); });
            if (m_relay.refusedTls())
                throw Error(say("The application demands TLS, which LockScope's port on 127.0.0.1 does not offer. Turn "
                                "that off for this run."));
            if (application && application->status().value_or(0) != 0)
                throw Error(say("The program of --start has ended: {}", application->lastOutput()));
            if (m_catalog.tables.empty() && !application)
                throw Error(say("The database has no tables. Give them with --schema, or let --start make them."));
            if (!silent && !played.stuck)
                return played;
            if (played.stuck)
                throw Error(say("A request does not end, even when it runs alone."));
            const bool mayBeStarting =
                application && (!played.moves.empty() || played.statuses[*silent] != 0 || m_catalog.tables.empty());
            if (!mayBeStarting || std::chrono::steady_clock::now() > limit)
                throw Error(
                    say("Request {} sent no statement on a table. It has to connect to DATABASE_URL, or to MYSQL_HOST "
                        "and MYSQL_TCP_PORT as MYSQL_USER with MYSQL_PWD, and without TLS. It said: {}",
                        *silent + 1, played.outputs[*silent]));
            if (!played.moves.empty())
                restore();
        }
    }

    std::vector<std::size_t> firstOrder() const
    {
        std::vector<std::size_t> order(m_options.requests.size());
        std::iota(order.begin(), order.end(), 0);
        return order;
    }

    void learnRightOutcomes(const ShellCommand* application)
    {
        auto order = firstOrder();
        Scenario seen;
        const auto note = [&](const Played& played) {
            seen.steps.insert(seen.steps.end(), played.steps.begin(), played.steps.end());
            m_right.emplace_back(played.statuses, readData());
            if (const auto* mistake = findIf(played.errors, isMistake))
                m_result.coverage.add(
                    Gap::Kind::FailingStep,
                    say("A statement fails with error {} even when the requests run one after another.", *mistake));
            if (std::ranges::count(played.statuses, 0) == 0)
                m_result.coverage.add(
                    Gap::Kind::FailingStep,
                    say("Every request fails even when they run one after another: {}", played.outputs.front()));
        };
        note(firstRun(application, order));
        // The first order runs twice, to learn what differs by itself.
        do {
            restore();
            note(m_runner.runInTurn(order));
        } while (std::ranges::next_permutation(order).found);
        m_generated =
            GeneratedValues(seen, withImpliedKeys(m_catalog), m_initial, m_right[0].second, m_right[1].second);
    }

    /// A run with other ids shows where the program passes them on. It is needed only once some data looks wrong.
    void learnReferences()
    {
        const auto& once = m_right.front().second;
        const auto shift = m_generated.shiftOfIds(once);
        if (std::exchange(m_knowsReferences, true) || shift.empty())
            return;
        restore();
        Connection shifter(m_account.endpoint, m_options.stop);
        shifter.query("USE " + m_account.endpoint.user);
        for (const auto& statement : shift)
            shifter.attempt(statement);
        if (!m_runner.runInTurn(firstOrder()).stuck)
            m_generated.learnReferences(once, readData());
    }

    bool isRight(const FinalData& data) const
    {
        return findIf(m_right, [&](const auto& each) { return m_generated.same(each.second, data); }) != nullptr;
    }

    /// A program may write more or less as its clock ticks. So wrong data counts only if more runs one after another
    /// never give it, and the same interleaving goes wrong again.
    bool goesWrongAgain(const Played& played, const FinalData& data)
    {
        constexpr int repeats = 3;
        auto order = firstOrder();
        do {
            restore();
            const auto serial = m_runner.runInTurn(order);
            m_right.emplace_back(serial.statuses, readData());
        } while (std::ranges::next_permutation(order).found);
        for (int repeat = 0; repeat < repeats; ++repeat) {
            restore();
            auto move = played.moves.begin();
            m_runner.runInterleaved([&](const std::vector<Choice>& choices) {
                const auto same = move == played.moves.end()
                                      ? choices.end()
                                      : std::ranges::find(choices, move++->request, &Choice::request);
                return static_cast<std::size_t>(same == choices.end() ? 0 : same - choices.begin());
            });
            if (isRight(data) || isRight(readData()))
                return false;
        }
        return true;
    }

    void judge(const Played& played)
    {
        RequestOutcome found;
        found.deadlock = std::ranges::any_of(played.errors, isDeadlockError);
        found.timeout = std::ranges::any_of(played.errors, isTimeoutError);
        found.conflict = std::ranges::any_of(played.errors, isSnapshotError);
        found.stuck = played.stuck;
        const bool endsAsUsual = findIf(m_right, [&](const auto& each) { return each.first == played.statuses; });
        for (std::size_t i = 0; i < played.statuses.size() && !endsAsUsual; ++i) {
            if (played.statuses[i] != 0) {
                found.failedRequests.push_back(static_cast<int>(i) + 1);
                found.outputs.push_back(played.outputs[i]);
            }
        }
        // A request that failed has left its work undone, which is not a second fault.
        const auto data = readData();
        const bool allEnded = found.failedRequests.empty() && !found.stuck;
        if (allEnded && !isRight(data))
            learnReferences();
        found.anomaly = allEnded && !isRight(data);
        if (found.anomaly && !has(mapped(m_result.outcomes, &Outcome::anomaly), true) &&
            !goesWrongAgain(played, data)) {
            found.anomaly = false;
            m_result.coverage.add(Gap::Kind::Timing, say("Some runs left data that the same interleaving did not leave "
                                                         "again. The program may depend on the time or on chance."));
        }
        if (found.anomaly)
            found.differences = std::ranges::min(
                mapped(m_right, [&](const auto& each) { return m_generated.differences(each.second, data); }), {},
                &Strings::size);
        auto* known =
            findIf(m_result.outcomes, [&](const RequestOutcome& each) { return each.describe() == found.describe(); });
        if (!known) {
            found.scenario = {.title = found.describe(),
                              .description = say("The statements that the requests sent, each as it was seen. A, B and "
                                                 "so on are the requests in their order."),
                              .setup = setupFor(mapped(played.steps, &Step::sql), false),
                              .steps = played.steps,
                              .server = replaceAll(m_bench.capabilities().version.id(), "-", " ")};
            known = &m_result.outcomes.emplace_back(std::move(found));
        }
        ++known->orders;
        ++m_result.interleavings;
        if (m_options.progress)
            m_options.progress(m_result.interleavings);
    }

    void record(RequestOutcome& outcome)
    {
        outcome.recording = replayOf(m_bench, outcome.scenario);
        outcome.scenario = withVictimsCommitting(outcome.scenario, outcome.recording->steps);
        outcome.recording->scenario = writeScenario(outcome.scenario);
    }

    const Options& m_options;
    platform::PrivateFolder m_folder;
    Server m_server;
    scan::ApplicationAccount m_account;
    Workbench m_bench;
    Connection m_own;
    Relay m_relay;
    RequestRunner m_runner;
    Catalog m_catalog;
    std::optional<TableCopies> m_copies;
    bool m_canRestore = false;
    FinalData m_initial;
    std::vector<std::pair<std::vector<int>, FinalData>> m_right; ///< The statuses and the data of each serial run.
    GeneratedValues m_generated;
    bool m_knowsReferences = false;
    Result m_result;
};

} // namespace

std::string RequestOutcome::describe() const
{
    Strings parts;
    if (!clean() || failedRequests.empty())
        parts.push_back(summary());
    for (const int request : failedRequests)
        parts.push_back(say("request {} fails", request));
    return join(parts, ", ");
}

Result searchRequests(const Options& options)
{
    if (options.requests.size() < 2 || options.requests.size() > Options::mostRequests)
        throw Error(say("attach needs from 2 to {} commands, each after --request.", Options::mostRequests));
    return RequestSearch(options).run();
}

} // namespace lockscope::attach
