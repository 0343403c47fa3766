#include "core/search/scan/scanner.h"

#include "core/base/platform/deadline.h"
#include "core/copy/schema/definitions.h"
#include "core/fix/verify/prover.h"
#include "core/search/scan/key_rings.h"
#include "core/search/scan/logged_application.h"
#include "core/search/scan/races.h"
#include "core/search/scan/sandbox_pool.h"
#include "core/search/scan/sightings.h"
#include "core/search/scan/survey.h"
#include "core/search/scan/suspects.h"
#include "core/sql/fingerprint.h"

#include <deque>
#include <future>
#include <numeric>
#include <thread>

namespace lockscope::scan {
namespace {

class Scanner {
public:
    Scanner(const Options& options, LoggedApplication& logged, Report& report)
        : m_options(options), m_logged(logged), m_application(logged.application), m_report(report),
          m_sandboxes(logged.server,
                      options.threads > 0 ? options.threads : std::min(std::thread::hardware_concurrency(), 8U))
    {
    }

    void run(const Catalog& written)
    {
        searchAll(written);
        if (m_options.proveFixes)
            proveAll();
    }

private:
    struct Learning {
        std::mutex mutex;
        bool done = false;
    };

    static bool isSettled(const std::optional<Verdicts>& verdicts) { return verdicts && !verdicts->cutShort; }

    void searchAll(const Catalog& written)
    {
        const platform::Deadline deadline(m_options.budget, m_options.stop);
        const auto& catalog = *m_application.catalog;
        const auto sightings = surveyUnderLoad(written, deadline.stop());
        auto pairs = suspectPairs(m_profiles, catalog, m_options.stop);
        limit(pairs, mostPairs);
        m_report.pairs = pairs.size();
        auto order = enlist(pairs);
        const auto unseen = std::stable_partition(order.begin(), order.end(), [&](std::size_t trial) {
            return findIf(sightings, [&](const Sighting& each) {
                       return std::ranges::is_permutation(each.templates, pairs[trial].templates);
                   }) != nullptr;
        });
        constexpr std::size_t fewPairs = 4;
        tryEach({order.begin(), unseen}, deadline.stop(), pairs.size() > fewPairs);
        pinDownEach(sightings, deadline.stop());
        tryEach({unseen, order.end()}, deadline.stop(), pairs.size() > fewPairs);
        std::erase_if(order, [&](std::size_t trial) { return isSettled(m_trials[trial].second); });
        tryEach(order, deadline.stop());
        auto groups = suspectGroups(m_profiles, catalog, allFindings());
        std::ranges::move(ringsOfKeys(m_profiles, m_application.domains, allFindings()), std::back_inserter(groups));
        limit(groups, mostRings);
        m_report.rings = groups.size();
        tryEach(enlist(groups), deadline.stop());
        // Where the scan ended early, the untried pairs stand for the sightings that it did not come to.
        const bool endedEarly = findIf(m_trials, [](const auto& trial) { return !isSettled(trial.second); });
        for (const auto& [sighting, verdicts] : m_pinnedDown)
            if (!has(mapped(m_report.findings, &Finding::tables), sighting.tables) &&
                !(verdicts.cutShort && endedEarly))
                m_report.coverage.add({verdicts.undecided});
        for (const auto& profile : m_profiles)
            if (!profile.problem.empty() || !profile.leftOut.empty())
                m_report.coverage.gaps.push_back(
                    {profile.shape->statements, profile.problem.empty()
                                                    ? say("One of its runs was not searched. {}", profile.leftOut)
                                                    : profile.problem});
        constexpr std::size_t mostListed = 50;
        std::size_t untried = 0;
        const auto reason = m_options.stop.stop_requested()
                                ? say("The scan was stopped before they were tried.")
                                : say("The time was up before they were tried. --budget gives more.");
        for (const auto& [suspects, verdicts] : m_trials)
            if (isSettled(verdicts))
                m_report.coverage.gaps.insert(m_report.coverage.gaps.end(), verdicts->undecided.begin(),
                                              verdicts->undecided.end());
            else if (++untried <= mostListed)
                m_report.coverage.gaps.push_back({statementsOf(profilesOf(suspects)), reason, Gap::Kind::Budget});
        if (untried > mostListed)
            m_report.coverage.gaps.push_back(
                {{}, say("{} more combinations of transactions. {}", untried - mostListed, reason), Gap::Kind::Budget});
    }

    /// The templates are surveyed while the load sets up its tables. Also finds the races, which need both.
    std::vector<Sighting> surveyUnderLoad(const Catalog& written, const std::stop_token& stop)
    {
        const bool replays = m_options.underLoad && !m_logged.jobs.empty();
        if (replays)
            tell(say("Replaying the log under load"));
        const auto surveyed = std::async(std::launch::async, [&] {
                                  m_profiles = survey(m_logged.workload, m_logged.application, written, m_report);
                                  m_learning.resize(m_profiles.size());
                              }).share();
        std::vector<Sighting> sightings;
        const auto job = [&](Workbench& bench, std::size_t) {
            bench.standInFor(m_application.server);
            // Each test starts from the same rows, so tests that overlap collide where the application would not.
            const auto result = m_options.fromTests ? load::LoadResult() : replayBriefly(bench, m_logged);
            surveyed.get();
            sightings = sightingsIn(result, m_logged.jobs, *m_application.catalog, m_profiles);
            m_report.races = findRaces(bench, m_application, m_logged.jobs, result.snapshotConflicts);
        };
        std::optional<std::string> failure;
        if (replays)
            m_sandboxes.run(
                1, job, [&](std::size_t, const std::string& reason) { failure = reason; }, stop);
        surveyed.get();
        if (failure)
            m_report.coverage.add(Gap::Kind::Input, say("The log could not be replayed under load: {}", *failure));
        return sightings;
    }

    /// For those that the search of pairs has not found.
    void pinDownEach(const std::vector<Sighting>& sightings, const std::stop_token& stop)
    {
        constexpr std::size_t mostTried = 12;
        for (const auto& sighting : sightings)
            if (!sighting.examples.empty() && !sighting.isAmong(allFindings()))
                m_pinnedDown.emplace_back(sighting, sighting.unexplained()).second.cutShort = true;
        const auto job = [&](Workbench& bench, std::size_t number) {
            auto& [sighting, verdicts] = m_pinnedDown[number];
            std::unique_lock lock(m_mutex);
            // A longer cycle in tables that already deadlock is the same fault with a bystander in it.
            const auto inItsTables = [&tables = sighting.tables](const Finding& each) {
                return std::ranges::includes(tables, each.tables);
            };
            if (sighting.templates.size() > 2 && findIf(m_report.findings, inItsTables)) {
                verdicts = {};
                return;
            }
            lock.unlock();
            auto found = pinDown(bench, m_logged, sighting);
            lock.lock();
            verdicts = std::move(found);
            m_report.findings = mergeFindings(allFindings(), m_report.templates, m_options.baseline);
            tell(say("Making scenarios of the deadlocks that happened under load"));
        };
        const auto failed = [&](std::size_t number, const std::string& reason) {
            const std::scoped_lock lock(m_mutex);
            m_pinnedDown[number].second.cutShort = false;
            m_pinnedDown[number].second.undecided = {
                {mapped(m_pinnedDown[number].first.statements, sql::fingerprint), reason}};
        };
        m_sandboxes.run(std::min(m_pinnedDown.size(), mostTried), job, failed, stop);
    }

    void limit(std::vector<Suspects>& suspects, std::size_t most)
    {
        if (suspects.size() <= most)
            return;
        suspects.resize(most);
        m_report.coverage.gaps.push_back(
            {{},
             say("More than {} groups of {} templates could deadlock, and only that many are tried.", most,
                 suspects.front().templates.size()),
             Gap::Kind::Budget});
    }

    std::vector<const Profile*> profilesOf(const Suspects& suspects) const
    {
        return mapped(suspects.templates, [&](std::size_t position) { return &m_profiles[position]; });
    }

    /// In the order of the trials, so that the result does not depend on which thread was quicker.
    std::vector<Finding> allFindings() const
    {
        std::vector<Finding> findings;
        for (const auto& [suspects, verdicts] : m_trials)
            if (verdicts)
                findings.insert(findings.end(), verdicts->findings.begin(), verdicts->findings.end());
        const auto searched = findings;
        for (const auto& [sighting, verdicts] : m_pinnedDown)
            if (!sighting.isAmong(searched))
                findings.insert(findings.end(), verdicts.findings.begin(), verdicts.findings.end());
        return findings;
    }

    bool canTry(Workbench& bench, std::size_t position)
    {
        const std::scoped_lock lock(m_learning[position].mutex);
        if (!m_learning[position].done) {
            auto learned = m_profiles[position];
            learn(learned, bench, m_application);
            m_profiles[position] = std::move(learned);
            m_learning[position].done = true;
        }
        return m_profiles[position].problem.empty();
    }

    /// Gives their positions among the trials.
    std::vector<std::size_t> enlist(const std::vector<Suspects>& all)
    {
        std::vector<std::size_t> positions(all.size());
        std::iota(positions.begin(), positions.end(), m_trials.size());
        for (const auto& suspects : all)
            m_trials.emplace_back(suspects, std::nullopt);
        return positions;
    }

    std::optional<FirstLook> firstLook()
    {
        const std::scoped_lock lock(m_mutex);
        return FirstLook{mapped(m_report.findings, &Finding::tables)};
    }

    void tryEach(const std::vector<std::size_t>& trials, const std::stop_token& stop, bool briefly = false)
    {
        const auto conclude = [&](std::size_t number, Verdicts verdicts) {
            const std::scoped_lock lock(m_mutex);
            const bool news = !verdicts.findings.empty();
            m_report.tried += verdicts.cutShort ? 0 : 1;
            m_trials[trials[number]].second = std::move(verdicts);
            if (news)
                m_report.findings = mergeFindings(allFindings(), m_report.templates, m_options.baseline);
            tell(say("Tried {} of {} combinations of transactions", m_report.tried, m_trials.size()));
        };
        const auto job = [&](Workbench& bench, std::size_t number) {
            const auto& suspects = m_trials[trials[number]].first;
            const auto& earlier = m_trials[trials[number]].second;
            // The last one is the likeliest to be new, and so to keep no other thread waiting.
            const bool fit = std::all_of(suspects.templates.rbegin(), suspects.templates.rend(),
                                         [&](std::size_t each) { return canTry(bench, each); });
            conclude(number, fit ? search(bench, m_application, suspects, profilesOf(suspects),
                                          briefly ? firstLook() : std::nullopt, earlier ? earlier->cleanGroups : 0)
                                 : Verdicts{});
        };
        const auto failed = [&](std::size_t number, const std::string& reason) {
            Strings statements;
            for (const auto position : m_trials[trials[number]].first.templates)
                for (const auto& statement : m_report.templates[position].statements)
                    addOnce(statements, statement);
            conclude(number, {.undecided = {{statements, reason}}});
        };
        constexpr std::size_t statementsOfAUsualJob = 25;
        std::size_t work = 0;
        for (const auto& [suspects, verdicts] : m_trials)
            work += 1 + m_profiles[suspects.templates.front()].shape->statements.size() / statementsOfAUsualJob;
        m_sandboxes.run(trials.size(), job, failed, stop, m_trials.size() > 1 ? work : 0);
    }

    void proveAll()
    {
        const platform::Deadline deadline(m_options.budget, m_options.stop);
        std::size_t done = 0;
        const auto job = [&](Workbench& bench, std::size_t number) {
            auto proved = proveFixes(bench, m_report.findings[number].scenario);
            const std::scoped_lock lock(m_mutex);
            m_report.findings[number].fixes = std::move(proved.fixes);
            tell(say("Tested the fixes of {} of {} findings", ++done, m_report.findings.size()));
        };
        const auto failed = [&](std::size_t number, const std::string& reason) {
            const std::scoped_lock lock(m_mutex);
            m_report.warnings.push_back(say("No fix of {} was tested: {}", m_report.findings[number].id, reason));
        };
        m_sandboxes.run(m_report.findings.size(), job, failed, deadline.stop());
        if (deadline.stop().stop_requested())
            m_report.warnings.push_back(say("The fixes of only {} of {} findings were tested before the scan ended.",
                                            done, m_report.findings.size()));
    }

    void tell(const std::string& activity) const
    {
        if (m_options.progress)
            m_options.progress(activity, m_report);
    }

    const Options& m_options;
    LoggedApplication& m_logged;
    const Application& m_application;
    std::vector<Profile> m_profiles;
    std::deque<Learning> m_learning;
    Report& m_report;
    SandboxPool m_sandboxes;
    std::mutex m_mutex;
    std::vector<std::pair<Suspects, std::optional<Verdicts>>> m_trials;
    std::vector<std::pair<Sighting, Verdicts>> m_pinnedDown;
};

} // namespace

Report scanLogs(const InputFiles& logs, const Dump& dump, const Options& options)
{
    auto logged = openApplication(logs, dump, options);
    Report report{.server = logged.serverId,
                  .statements = logged.workload.summary.statements,
                  .transactions = logged.workload.transactions,
                  .allTemplates = logged.workload.templates.size(),
                  .coverage = logged.coverage,
                  .warnings = logged.warnings};
    for (const auto& assumed : report.coverage.assumed())
        report.warnings.push_back(say("Assumed: {}", assumed));
    Scanner(options, logged, report).run(dump.written());
    report.finished = true;
    Strings present = mapped(report.coverage.gaps, gapId);
    for (const auto& finding : report.findings)
        std::ranges::copy(finding.ids(), std::back_inserter(present));
    const auto isAccepted = [&](const Gap& gap) { return has(options.baseline, gapId(gap)); };
    if (std::ranges::all_of(report.coverage.gaps, isAccepted))
        for (const auto& id : options.baseline)
            if (!has(present, id))
                addOnce(report.gone, id);
    return report;
}

} // namespace lockscope::scan
