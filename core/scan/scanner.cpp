#include "core/scan/scanner.h"

#include "core/platform/deadline.h"
#include "core/scan/sandbox_pool.h"
#include "core/scan/survey.h"
#include "core/scan/suspects.h"
#include "core/schema/definitions.h"
#include "core/verify/prover.h"

#include <deque>
#include <thread>

namespace lockscope::scan {
namespace {

class Scanner {
public:
    Scanner(const Options& options, const Server& server, Application& application, std::vector<Profile> profiles,
            Report& report)
        : m_options(options), m_application(application), m_profiles(std::move(profiles)),
          m_learning(m_profiles.size()), m_report(report),
          m_sandboxes(server, options.threads > 0 ? options.threads : std::min(std::thread::hardware_concurrency(), 8U))
    {
    }

    void run()
    {
        searchAll();
        if (m_options.proveFixes)
            proveAll();
    }

private:
    struct Learning {
        std::mutex mutex;
        bool done = false;
    };

    void searchAll()
    {
        const platform::Deadline deadline(m_options.budget, m_options.stop);
        const auto& catalog = *m_application.catalog;
        auto pairs = suspectPairs(m_profiles, catalog, m_options.stop);
        limit(pairs, mostPairs);
        m_report.pairs = pairs.size();
        tryEach(pairs, deadline.stop());
        auto groups = suspectGroups(m_profiles, catalog, allFindings());
        limit(groups, mostRings);
        m_report.rings = groups.size();
        tryEach(groups, deadline.stop());
        for (const auto& profile : m_profiles)
            if (!profile.problem.empty())
                m_report.undecided.push_back({profile.shape->statements, profile.problem});
        constexpr std::size_t mostListed = 50;
        std::size_t untried = 0;
        const auto reason = m_options.stop.stop_requested()
                                ? say("The scan was stopped before they were tried.")
                                : say("The time was up before they were tried. --budget gives more.");
        for (const auto& [suspects, verdicts] : m_trials)
            if (verdicts)
                m_report.undecided.insert(m_report.undecided.end(), verdicts->undecided.begin(),
                                          verdicts->undecided.end());
            else if (++untried <= mostListed)
                m_report.undecided.push_back({statementsOf(profilesOf(suspects)), reason});
        if (untried > mostListed)
            m_report.undecided.push_back({{}, say("{} more pairs and rings. {}", untried - mostListed, reason)});
    }

    void limit(std::vector<Suspects>& suspects, std::size_t most)
    {
        if (suspects.size() <= most)
            return;
        suspects.resize(most);
        m_report.undecided.push_back(
            {{},
             say("More than {} groups of {} templates could deadlock, and only that many are tried.", most,
                 suspects.front().templates.size())});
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

    void tryEach(const std::vector<Suspects>& all, const std::stop_token& stop)
    {
        const auto first = m_trials.size();
        for (const auto& suspects : all)
            m_trials.emplace_back(suspects, std::nullopt);
        const auto conclude = [&](std::size_t number, Verdicts verdicts) {
            const std::scoped_lock lock(m_mutex);
            const bool news = !verdicts.findings.empty();
            m_trials[first + number].second = std::move(verdicts);
            ++m_report.tried;
            if (news)
                m_report.findings = mergeFindings(allFindings(), m_report.templates, m_options.baseline);
            tell(say("Tried {} of {} pairs and rings", m_report.tried, m_trials.size()));
        };
        const auto job = [&](Workbench& bench, std::size_t number) {
            const auto& suspects = all[number];
            // The last one is the likeliest to be new, and so to keep no other thread waiting.
            const bool fit = std::all_of(suspects.templates.rbegin(), suspects.templates.rend(),
                                         [&](std::size_t each) { return canTry(bench, each); });
            conclude(number, fit ? search(bench, m_application, suspects, profilesOf(suspects)) : Verdicts{});
        };
        const auto failed = [&](std::size_t number, const std::string& reason) {
            Strings statements;
            for (const auto position : all[number].templates)
                for (const auto& statement : m_report.templates[position].statements)
                    addOnce(statements, statement);
            conclude(number, {.undecided = {{statements, reason}}});
        };
        m_sandboxes.run(all.size(), job, failed, stop);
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
    const Application& m_application;
    std::vector<Profile> m_profiles;
    std::deque<Learning> m_learning;
    Report& m_report;
    SandboxPool m_sandboxes;
    std::mutex m_mutex;
    std::vector<std::pair<Suspects, std::optional<Verdicts>>> m_trials;
};

} // namespace

Report scanLogs(const InputFiles& logs, const Dump& dump, const Options& options)
{
    Report report;
    const auto tell = [&](const std::string& activity) {
        if (options.progress)
            options.progress(activity, report);
    };
    const auto written = std::make_shared<const Catalog>(dump.written());
    const auto reading = [&](double share) { tell(say("Reading the log: {}%", static_cast<int>(share * 100))); };
    const auto workload = readWorkload(
        logs, {options.fromTests, options.isolation, {.catalog = written, .progress = reading, .stop = options.stop}});
    report.statements = workload.summary.statements;
    report.transactions = workload.transactions;
    report.allTemplates = workload.templates.size();
    report.warnings = workload.summary.warnings;
    if (workload.leftOut > 0)
        report.undecided.push_back(
            {{}, say("{} transactions are left out, since the log has more templates than fit.", workload.leftOut)});
    if (workload.summary.formats == std::vector{trace::LogFormat::Binary})
        report.undecided.push_back({{},
                                    say("A binary log has no reads, so it hides the locks that they take. A finding "
                                        "may be one that they prevent.")});

    tell(say("Setting up the tables"));
    const auto wanted = workload.summary.server.empty() ? dump.server() : workload.summary.server;
    const auto server =
        options.server
            ? *options.server
            : Server::startSandbox(options.sandbox.empty() ? nearestServer(wanted) : options.sandbox, options.stop);
    Strings statements;
    for (const auto& shape : workload.templates)
        if (takesLocks(shape, *written))
            for (const auto& statement : shape.samples.front().transaction.statements)
                statements.push_back(statement.sql);
    Application application([&] {
        Workbench bench(server, options.stop);
        report.server = bench.capabilities().version.id();
        return std::make_shared<const Catalog>(
            statements.empty() ? Catalog{} : loadDefinitions(bench, dump, statements, report.warnings));
    }());
    if (!wanted.empty() && replaceAll(wanted, " ", "-") != report.server)
        report.warnings.push_back(
            say("The application ran on {}, but the scan on {}, which may lock differently.", wanted, report.server));
    Scanner(options, server, application, survey(workload, application, *written, report), report).run();
    report.finished = true;
    return report;
}

} // namespace lockscope::scan
