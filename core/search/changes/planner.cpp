#include "core/search/changes/planner.h"

namespace lockscope::changes {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

/// A change that leaves fewer deadlocks than this share, at this share of the throughput or more, is good enough.
constexpr double acceptableShareLeft = 0.1;
constexpr double acceptableThroughput = 0.6;

double rate(std::size_t count, const load::LoadResult& result)
{
    return static_cast<double>(count) / static_cast<double>(std::max<std::size_t>(result.transactions, 1));
}

/// A candidate, and what the log did under load with it.
struct Measured {
    TemplateChange change;
    double shareLeft = 1; ///< Of its cause's deadlocks, with those that it creates.
    double throughput = 1;
    bool addsErrors = false;

    /// The smaller, the better.
    auto rank() const
    {
        return std::tuple(addsErrors, shareLeft > acceptableShareLeft, throughput < acceptableThroughput, shareLeft);
    }
    bool isIdeal() const { return !addsErrors && shareLeft == 0 && throughput >= acceptableThroughput; }
};

class Planner {
public:
    Planner(const scan::LoggedApplication& logged, const PlanOptions& options)
        : m_logged(logged), m_catalog(*logged.application.catalog), m_options(options),
          m_tests(logged, options.scanning), m_list{.server = logged.serverId, .warnings = logged.warnings}
    {
    }

    ChangeList run()
    {
        constexpr std::size_t enoughDeadlocks = 120;
        tell(say("Replaying the log under load"));
        m_list.before =
            replay({}, 4s, [](const load::LoadResult& sofar) { return sofar.deadlocks >= enoughDeadlocks; });
        auto kinds = m_options.reported;
        std::ranges::move(kindsOf(m_list.before, m_catalog), std::back_inserter(kinds));
        m_list.causes = gatherCauses(std::move(kinds));
        for (const auto& cause : m_list.causes)
            if (isFrequent(cause) && timeLeft() > 0s)
                chooseUnderLoad(cause);

        auto scanned = rescan();
        auto rare = mapped(scanned.findings, kindOf);
        for (const auto& cause : m_list.causes)
            if (!isFrequent(cause))
                rare.insert(rare.end(), cause.kinds.begin(), cause.kinds.end());
        const auto chosen = m_list.changes.size();
        for (const auto& cause : gatherCauses(std::move(rare))) {
            if (!findIf(m_list.causes, [&](const Cause& known) { return known.concerns(cause.tables); }))
                m_list.causes.push_back(cause);
            chooseBySearch(cause);
        }
        if (m_list.changes.size() > chosen)
            scanned = rescan();
        conclude(scanned);
        return std::move(m_list);
    }

private:
    void tell(const std::string& activity) const
    {
        if (m_options.progress)
            m_options.progress(activity);
    }

    /// For choosing. The rest of the budget is for the last tests.
    Clock::duration timeLeft() const { return m_start + m_options.scanning.budget * 2 / 3 - Clock::now(); }

    /// Whether the load meets it often enough to tell a change that helps from luck.
    static bool isFrequent(const Cause& cause) { return cause.countIn(Kind::Source::Load) >= 8; }

    load::LoadResult replay(const Changes& changes, Clock::duration longest,
                            const std::function<bool(const load::LoadResult&)>& enough)
    {
        constexpr int mostRounds = 40;
        const auto end = Clock::now() + longest;
        return m_tests.underLoad(changes, {m_options.clients, [&](const load::LoadResult& sofar) {
                                               return enough(sofar) || sofar.rounds >= mostRounds || Clock::now() > end;
                                           }});
    }

    load::LoadResult replayAsLong(const Changes& changes)
    {
        return replay(changes, 10s,
                      [&](const load::LoadResult& sofar) { return sofar.rounds >= m_list.before.rounds; });
    }

    scan::Report rescan()
    {
        tell(m_list.changes.empty() ? say("Scanning the log") : say("Scanning the log as it runs with the changes"));
        return m_tests.rescan(m_list.changes, std::max<std::chrono::seconds>(m_options.scanning.budget / 6, 1s));
    }

    /// All but those that belong to other causes alone.
    std::size_t deadlocksOf(const Cause& cause, const load::LoadResult& result) const
    {
        const auto isForeign = [&](const load::MetDeadlock& met) {
            const auto tables = met.tables();
            return !cause.concerns(tables) &&
                   findIf(m_list.causes, [&](const Cause& other) { return other.concerns(tables); });
        };
        return result.deadlocks - static_cast<std::size_t>(std::ranges::count_if(result.met, isForeign));
    }

    /// A log has frozen its branches, so it meets some errors with or without a change.
    Strings newErrors(const load::LoadResult& result) const
    {
        Strings codes;
        for (const auto& [code, count] : result.errors) {
            const auto& known = m_list.before.errors;
            const bool frozen = code == duplicateKeyError || code == missingParentError;
            if (rate(count, result) >
                2 * rate(known.contains(code) ? known.at(code) : 0, m_list.before) + (frozen ? 0.05 : 0.002))
                codes.push_back(std::to_string(code));
        }
        return codes;
    }

    Measured measure(TemplateChange change, const Cause& cause)
    {
        try {
            return measureRunnable(change, cause);
        } catch (const ScenarioError& error) {
            change.fix.reason = say("The server refuses it: {}", error.what());
            return {.change = std::move(change), .addsErrors = true};
        }
    }

    Measured measureRunnable(TemplateChange change, const Cause& cause)
    {
        tell(say("Testing under load: {}", change.fix.title));
        const auto& before = m_list.before;
        const auto usual = rate(deadlocksOf(cause, before), before);
        auto together = m_list.changes;
        together.push_back(change);
        const auto result = replay(together, 4s, [&](const load::LoadResult& sofar) {
            const auto expected = usual * static_cast<double>(sofar.transactions);
            const auto met = static_cast<double>(deadlocksOf(cause, sofar));
            return expected >= 80 || (met >= 12 && met > expected / 2) || (usual == 0 && sofar.rounds >= 2);
        });
        const auto errors = newErrors(result);
        const auto left = rate(deadlocksOf(cause, result), result);
        const auto throughput = result.perSecond() / std::max(before.perSecond(), 1.0);
        change.fix.reason = say("Under load: {:.1f} such deadlocks in 1,000 transactions, against {:.1f} without it, "
                                "at {:.0f}% of the throughput.",
                                1000 * left, 1000 * usual, 100 * throughput);
        if (!errors.empty())
            change.fix.reason += " " + say("It adds errors: {}.", join(errors, ", "));
        // A few deadlocks more or less are chance.
        const auto chance = usual < rate(8, before) ? rate(3, result) : 0;
        return {std::move(change), left <= chance ? 0 : left / std::max(usual, chance), throughput, !errors.empty()};
    }

    void reject(TemplateChange change)
    {
        change.fix.verdict = Verdict::Refuted;
        m_list.rejected.push_back(std::move(change));
    }

    void chooseUnderLoad(const Cause& cause)
    {
        std::vector<Measured> tried;
        for (auto& candidate : candidatesFor(cause, m_logged)) {
            const auto suffices = [&](const Measured& each) {
                return each.isIdeal() || (candidate.stopsOthers && !std::get<1>(each.rank()) && !each.addsErrors);
            };
            if (findIf(tried, suffices) || timeLeft() < 0s)
                break;
            tried.push_back(measure(std::move(candidate), cause));
        }
        const auto best = std::ranges::min_element(tried, {}, &Measured::rank);
        for (auto each = tried.begin(); each != tried.end(); ++each) {
            if (each == best && !best->addsErrors && best->shareLeft <= 0.5)
                m_list.changes.push_back(each->change);
            else
                reject(each->change);
        }
    }

    /// For what the load meets seldom or never: a change has to end it in every interleaving, and do no harm under
    /// load.
    void chooseBySearch(const Cause& cause)
    {
        const auto* scanned = findIf(cause.kinds, [](const Kind& kind) { return kind.scenario.has_value(); });
        const auto& example = cause.leading().example;
        const auto scenario = scanned                      ? scanned->scenario
                              : example && timeLeft() > 0s ? m_tests.scenarioOf(*example)
                                                           : std::nullopt;
        const auto isTreated = [&](const TemplateChange& each) { return cause.concerns(each.tables); };
        for (auto& candidate : scenario ? candidatesFor(cause, m_logged) : Changes()) {
            const auto isMade = [&](const TemplateChange& each) {
                return isTreated(each) && each.fix.title == candidate.fix.title;
            };
            // Stopping all other writers is too dear for a deadlock that has never happened, or that is rare by now.
            const bool tooDear = candidate.stopsOthers &&
                                 (cause.leading().source == Kind::Source::Scan || findIf(m_list.changes, isTreated));
            if (timeLeft() < 0s || tooDear || findIf(m_list.changes, isMade))
                continue;
            tell(say("Testing in every interleaving: {}", candidate.fix.title));
            const auto searched = m_tests.endsDeadlockOf(*scenario, candidate);
            if (!searched)
                continue;
            if (!searched->complete())
                candidate.fix.assumes.push_back(
                    say("The interleavings that its search did not reach do not deadlock either. {}",
                        searched->gaps.front().reason));
            auto measured = measure(std::move(candidate), cause);
            if (measured.addsErrors || measured.shareLeft > 0.5 ||
                (measured.shareLeft > acceptableShareLeft && findIf(m_list.changes, isTreated))) {
                reject(std::move(measured.change));
                continue;
            }
            measured.change.fix.reason =
                say("None of the interleavings that were tried deadlocks with it.") + " " + measured.change.fix.reason;
            if (!scanned)
                m_endedInSearch.push_back(cause.leading().group.statements);
            return m_list.changes.push_back(std::move(measured.change));
        }
    }

    /// A kind is the changes' own if a statement that they add has waited in it, or its tables had no deadlock before.
    bool isCreated(const Kind& kind) const
    {
        const auto isLogged = [&](const std::string& shape) {
            return std::ranges::any_of(m_logged.jobs,
                                       [&](const load::Job& job) { return contains(job.kind, shape); }) ||
                   findIf(m_list.causes, [&](const Cause& cause) { return cause.hasWaited(shape); });
        };
        return !m_list.changes.empty() &&
               (!std::ranges::all_of(kind.group.statements, isLogged) ||
                !findIf(m_list.causes, [&](const Cause& cause) { return cause.concerns(kind.group.tables); }));
    }

    void conclude(const scan::Report& scanned)
    {
        tell(say("Testing all changes together"));
        m_list.after = m_list.changes.empty() ? m_list.before : replayAsLong(m_list.changes);
        // Changes that pass one by one can still be worse together than none.
        if (m_list.after.deadlocks > 8 &&
            rate(m_list.after.deadlocks, m_list.after) > rate(m_list.before.deadlocks, m_list.before)) {
            for (auto& change : std::exchange(m_list.changes, {})) {
                change.fix.reason = say("With all changes together: {}", m_list.after.summary());
                reject(std::move(change));
            }
            m_list.after = m_list.before;
        }
        auto left = kindsOf(m_list.after, m_catalog);
        for (const auto& finding : scanned.findings)
            if (auto kind = kindOf(finding); !findIf(left, [&](const Kind& each) {
                    return std::ranges::is_permutation(each.group.statements, kind.group.statements);
                }))
                left.push_back(std::move(kind));
        for (const auto& kind : m_options.reported)
            if (!findIf(m_list.changes, [&](const TemplateChange& each) {
                    return Cause{{}, each.tables}.concerns(kind.group.tables);
                }))
                left.push_back(kind);
        Strings tables;
        for (const auto& kind : left) {
            (isCreated(kind) ? m_list.created : m_list.remaining).push_back(kind);
            for (const auto& table : kind.group.tables)
                addOnce(tables, table);
        }
        m_list.coverage = m_logged.coverage;
        m_list.coverage.add(scanned.coverage);
        m_list.coverage.add(m_list.after.coverage);
        for (auto& change : m_list.changes)
            judge(change, Cause{{}, change.tables}.concerns(tables));
        if (!left.empty())
            addRetries(tables);
    }

    bool wasTested(const Kind& reported) const
    {
        const auto isSame = [&](const Strings& statements) {
            return std::ranges::is_permutation(statements, reported.group.statements);
        };
        return findIf(m_endedInSearch, isSame) ||
               std::ranges::any_of(m_list.before.groups, isSame, &DeadlockGroup::statements);
    }

    void judge(TemplateChange& change, bool leavesSome) const
    {
        Coverage own{.assumptions = m_list.coverage.assumptions};
        for (const auto& assumed : change.fix.assumes)
            own.add(Assumption::Kind::Guess, assumed);
        for (const auto& kind : m_options.reported)
            if (Cause{{}, change.tables}.concerns(kind.group.tables) && !wasTested(kind))
                own.add(Assumption::Kind::Guess, say("It also ends this reported deadlock, which no test has met: {}",
                                                     join(kind.group.statements, " / ")));
        if (leavesSome)
            own.add(Assumption::Kind::Guess, say("The deadlocks that are left in these tables are retried."));
        if (!m_list.coverage.complete())
            own.add(Assumption::Kind::Guess,
                    say("What the new scan could not decide does not deadlock either. It did not under load."));
        change.fix.verdict = own.verdict();
        change.fix.assumes = own.conditions();
    }

    void addRetries(const Strings& tables)
    {
        auto retry = retrying(tables, m_logged);
        auto together = m_list.changes;
        together.push_back(retry);
        const auto result = replayAsLong(together);
        retry.fix.reason = say("Under load with retries: {} in {}, of which {} failed on every try.",
                               counted(result.deadlocks, "deadlock", "deadlocks"),
                               counted(result.transactions, "transaction", "transactions"), result.givenUp);
        retry.fix.assumes = {
            say("These transactions have no effect outside the database, so that they can run twice.")};
        judge(retry, false);
        m_list.changes.push_back(std::move(retry));
    }

    const scan::LoggedApplication& m_logged;
    const Catalog& m_catalog;
    const PlanOptions& m_options;
    ChangeTests m_tests;
    ChangeList m_list;
    std::vector<Strings>
        m_endedInSearch; ///< The waiting statements of each kind whose own scenario a change has passed.
    Clock::time_point m_start = Clock::now();
};

} // namespace

Strings ChangeList::summary() const
{
    Strings paragraphs{say("Before: {}", before.summary())};
    if (findIf(changes, [](const TemplateChange& each) { return each.tries == 1; }))
        paragraphs.push_back(say("After: {}", after.summary()));
    const auto gaps = coverage.gaps.size();
    paragraphs.push_back(
        (remaining.empty() && created.empty()
             ? say("No kind of deadlock is known to be left.")
             : say("Kinds that are left: {}. Kinds that the changes create: {}.", remaining.size(), created.size())) +
        " " +
        (gaps == 0 ? say("The last scan was complete.")
                   : say("The last scan was incomplete: {}", coverage.gaps.front().reason)) +
        " " +
        say("All this covers the log's transactions only, with their branches as logged, on the dump's rows and {}.",
            server));
    return paragraphs;
}

ChangeList planChanges(const InputFiles& logs, const Dump& dump, const PlanOptions& options)
{
    const auto logged = scan::openApplication(logs, dump, options.scanning);
    if (logged.jobs.empty())
        throw Error(say("No transaction of the log locks rows in the dump's tables, so there is nothing to replay."));
    auto list = Planner(logged, options).run();
    if (options.writeLog) {
        load::LogWriter writer(logged.workload.summary.server, options.writeLog);
        scan::forEachJob(logs, dump, options.scanning, [&](load::Job&& job) {
            for (const auto& change : list.changes)
                change.applyTo(job);
            writer.add(job);
        });
    }
    // Rules point into the application, which ends here.
    for (auto* changes : {&list.changes, &list.rejected})
        for (auto& change : *changes)
            change.rule = nullptr;
    return list;
}

} // namespace lockscope::changes
