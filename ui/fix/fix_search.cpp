#include "ui/fix/fix_search.h"

#include "core/case/casefile/use_cases.h"
#include "core/fix/verify/race.h"
#include "core/server/installed.h"

namespace lockscope::ui {
namespace {

constexpr std::chrono::milliseconds raceTime(3000);

} // namespace

FixSearch::FixSearch(Case& open) : m_case(open), m_job(open.servers.searchWorker())
{
    connect(&m_job, &Job::failed, this, &FixSearch::failed);
    connect(&m_job, &Job::ended, this, [this] {
        leaveUntested();
        Q_EMIT ended();
    });
    connect(&open, &Case::findingsChanged, this, [this] {
        if (running() && !m_case.finding(m_incident))
            cancel();
    });
}

void FixSearch::amend(const std::function<void(FixReport&)>& change)
{
    if (const auto* known = m_case.finding(m_incident)) {
        auto finding = *known;
        change(finding.report);
        m_case.keep(std::move(finding));
    }
}

void FixSearch::leaveUntested()
{
    amend([](FixReport& report) {
        for (auto& fix : report.fixes) {
            if (fix.verdict == Verdict::Pending) {
                fix.verdict = Verdict::Untested;
                fix.reason = tr("The search stopped before it was tested.").toStdString();
            }
        }
    });
}

void FixSearch::prove(Finding finding)
{
    cancel();
    m_incident = finding.incident;
    auto untested = std::move(finding);
    untested.report = {};
    m_case.keep(untested);
    m_job.start([this, untested, server = m_case.serverFor(untested)](const Job::Context& job) {
        const auto deliver = [&](const FixReport& latest) {
            job.deliver([this, latest] {
                const auto all = std::ssize(latest.fixes);
                const auto tested = all - std::ranges::count(latest.fixes, Verdict::Pending, &Fix::verdict);
                Q_EMIT progressed(tr("Tested %1 of %2 changes").arg(tested).arg(all),
                                  static_cast<double>(tested) / std::max(1.0, static_cast<double>(all)));
                amend([&](FixReport& report) { report = latest; });
            });
        };
        Workbench bench(server(job.stop()), job.stop());
        job.deliver([this] { Q_EMIT progressed(tr("Replaying, to find the cause…"), -1); });
        deliver(testFixes(bench, untested, {.progress = deliver}));
    });
    Q_EMIT progressed(tr("Waiting for the server…"), -1);
}

void FixSearch::proveWait(const WaitKind& kind)
{
    cancel();
    m_incident = kind.key();
    m_case.keep({.incident = m_incident, .report = {kind.cause}});
    m_job.start([this, kind, capture = m_case.sortedRecording(),
                 sandboxes = m_case.servers.searchSandboxes()](const Job::Context& job) {
        const auto sandboxLike = [&](const std::string& wanted) {
            return sandboxes(nearestServer(wanted), job.stop());
        };
        job.deliver([this, finding = explainWait(*capture, kind, sandboxLike, job.stop())] { m_case.keep(finding); });
    });
    Q_EMIT progressed(tr("Timing the waits on a copy, with and without each fix…"), -1);
}

void FixSearch::tryOwn(const Finding& finding, const Scenario& own)
{
    m_incident = finding.incident;
    m_job.start([this, finding, own, server = m_case.serverFor(finding)](const Job::Context& job) {
        Workbench bench(server(job.stop()), job.stop());
        job.deliver([this, tested = testFixes(bench, finding, {.own = own}).fixes.at(0)] {
            amend([&](FixReport& report) {
                std::erase_if(report.fixes, [&](const Fix& each) { return each.id == tested.id; });
                report.fixes.insert(report.fixes.begin(), tested);
                report.rank();
            });
        });
    });
    Q_EMIT progressed(tr("Testing your fix…"), -1);
}

void FixSearch::race(const Finding& finding, const std::string& fix)
{
    if (running())
        return;
    m_incident = finding.incident;
    m_job.start([this, finding, fix, server = m_case.serverFor(finding)](const Job::Context& job) {
        Workbench bench(server(job.stop()), job.stop());
        const auto run = [&](const QString& doing, const Scenario& scenario) {
            job.deliver([this, doing] { Q_EMIT progressed(doing, -1); });
            return lockscope::race(bench, scenario, {.duration = raceTime});
        };
        const auto isPicked = [fix](const Fix& each) { return each.id == fix; };
        job.deliver([this, result = run(tr("Racing the original…"), finding.scenario)] {
            amend([&](FixReport& report) { report.race = result; });
        });
        if (const auto* picked = findIf(finding.report.fixes, isPicked); picked && picked->scenario)
            job.deliver([this, isPicked, result = run(tr("Racing the change…"), *picked->scenario)] {
                amend([&](FixReport& report) {
                    if (auto* raced = findIf(report.fixes, isPicked))
                        noteRace(*raced, result);
                    report.rank();
                });
            });
    });
    Q_EMIT progressed(tr("Waiting for the server…"), -1);
}

} // namespace lockscope::ui
