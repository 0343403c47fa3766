#include "core/search/scan/logged_application.h"

#include "core/copy/schema/definitions.h"
#include "core/search/scan/real_plans.h"
#include "core/search/scan/survey.h"
#include "core/server/installed.h"
#include "core/sql/control.h"
#include "core/sql/fingerprint.h"

namespace lockscope::scan {
namespace {

/// `wantsMore` is asked before each transaction is made into a job.
Workload readWithJobs(const InputFiles& logs, const Dump& dump, const Options& options,
                      const std::function<void(load::Job&&)>& sink, const std::function<bool()>& wantsMore)
{
    load::JobCutter cutter(sink);
    const auto reading = [&](double share) {
        if (options.progress)
            options.progress(say("Reading the log: {}%", static_cast<int>(share * 100)), {});
    };
    auto workload = readWorkload(
        logs,
        {.fromTests = options.fromTests,
         .isolation = options.isolation,
         .log = {.catalog = std::make_shared<const Catalog>(dump.written()), .progress = reading, .stop = options.stop},
         .onTransaction = [&](const trace::Transaction& transaction) {
             if (wantsMore())
                 cutter.add(transaction);
         }});
    cutter.finish();
    return workload;
}

/// Only the server knows its own functions. It names what it lacks before it looks at the arguments.
Strings lackingRoutines(const Workload& workload, const Catalog& written, Workbench& bench)
{
    constexpr int noSuchRoutine = 1305;
    const auto defined = mapped(written.programs, &StoredProgram::name);
    std::set<std::string> called;
    for (const auto& shape : workload.templates)
        for (const auto& logged : shape.samples.front().transaction.statements)
            if (const auto statement = sql::analyze(logged.sql);
                !statement.opaque && statement.kind == sql::StatementClass::Data)
                for (const auto& name : statement.calls())
                    if (std::ranges::all_of(name, isWordByte) && !containsName(defined, name))
                        called.insert(name);
    if (bench.schema().empty())
        bench.prepare({});
    const auto connection = bench.connect();
    std::erase_if(called, [&](const std::string& name) {
        return connection->attempt(fmt::format("DO IF(0, {}(), 0)", name)).error != noSuchRoutine;
    });
    return {called.begin(), called.end()};
}

} // namespace

std::vector<SetupStatement> LoggedApplication::setupFor(const load::Jobs& some) const
{
    std::map<std::uint64_t, std::string> byShape;
    for (const auto& job : some)
        for (const auto& statement : job.statements)
            byShape.try_emplace(sql::hashWithoutValues(statement), statement);
    return application.setupFor(mapped(byShape, [](const auto& each) { return each.second; }));
}

void forEachJob(const InputFiles& logs, const Dump& dump, const Options& options,
                const std::function<void(load::Job&&)>& sink)
{
    readWithJobs(logs, dump, options, sink, [] { return true; });
}

LoggedApplication openApplication(const InputFiles& logs, const Dump& dump, const Options& options)
{
    constexpr std::size_t mostBytesOfJobs = std::size_t{16} << 20U;
    load::Jobs jobs;
    std::size_t bytes = 0;
    const auto wantsMore = [&] { return jobs.size() < mostJobs && bytes < mostBytesOfJobs; };
    const auto keep = [&](load::Job&& job) {
        if (job.kind.empty())
            return;
        for (const auto& statement : job.statements)
            bytes += statement.size();
        jobs.push_back(std::move(job));
    };
    auto workload = readWithJobs(logs, dump, options, keep, wantsMore);
    auto warnings = workload.summary.warnings;
    if (!wantsMore())
        warnings.push_back(
            say("At most the log's first {} transactions that lock are replayed under load.", jobs.size()));

    if (options.progress)
        options.progress(say("Setting up the tables"), {});
    const auto wanted = workload.summary.server.empty() ? dump.server() : workload.summary.server;
    const auto server =
        options.server
            ? *options.server
            : Server::startSandbox(options.sandbox.empty() ? nearestServer(wanted) : options.sandbox, options.stop);
    Strings statements;
    for (const auto& shape : workload.templates)
        if (takesLocks(shape, dump.written()))
            for (const auto& run : shape.samples)
                for (const auto& statement : run.transaction.statements)
                    if (&run == &shape.samples.front() || sql::opensWith(statement.sql, {"CALL"}))
                        statements.push_back(statement.sql);
    Workbench bench(server, options.stop);
    auto coverage = bench.standInFor(wanted);
    const bool standsIn = !coverage.assumptions.empty();
    auto catalog = statements.empty() ? Catalog{} : loadDefinitions(bench, dump, statements, warnings);
    coverage.add(adoptRealPlans(bench, dump, catalog, workload, jobs));
    Application application(std::make_shared<const Catalog>(std::move(catalog)));
    application.server = standsIn ? "" : wanted;
    application.lackingRoutines = lackingRoutines(workload, dump.written(), bench);
    if (workload.leftOut > 0)
        coverage.add(Gap::Kind::Input,
                     say("{} transactions are left out, since the log has more templates than fit.", workload.leftOut));
    if (workload.summary.formats == std::vector{trace::LogFormat::Binary})
        coverage.add(Gap::Kind::Input, say("A binary log has no reads, so it hides the locks that they take. A finding "
                                           "may be one that they prevent."));
    jobs = load::fittedTo(std::move(jobs), *application.catalog);
    return {std::move(workload),    server,
            std::move(application), bench.capabilities().version.id(),
            std::move(jobs),        std::move(coverage),
            std::move(warnings)};
}

load::LoadResult raceLogs(const InputFiles& logs, const Dump& dump, const Options& options,
                          const load::LoadOptions& racing)
{
    const auto logged = openApplication(logs, dump, options);
    if (logged.jobs.empty())
        throw Error(say("No transaction of the log locks rows in the dump's tables, so there is nothing to replay."));
    Workbench bench(logged.server, options.stop);
    bench.standInFor(logged.application.server);
    auto result = load::replayUnderLoad(bench, logged.setupFor(logged.jobs), logged.jobs, racing);
    result.coverage.add(logged.coverage);
    for (const auto& routine : logged.application.lackingRoutines)
        result.coverage.add(Gap::Kind::Input, lackOfRoutine(routine));
    for (const auto& warning : logged.warnings)
        result.coverage.add(Assumption::Kind::Reading, warning);
    return result;
}

} // namespace lockscope::scan
