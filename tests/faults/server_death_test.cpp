#include "core/copy/schema/definitions.h"
#include "core/fix/verify/prover.h"
#include "core/run/explore/explorer.h"
#include "core/run/replay/replayer.h"
#include "core/search/reproduce/reproducer.h"
#include "tests/faults/in_folder.h"

#include <future>

namespace lockscope::test {
namespace {

class ServerDeath : public testing::Test, protected InFolder {
protected:
    void die()
    {
        if (!std::exchange(m_dead, true))
            killServer(server);
    }
    static void expectNamed(const std::function<void()>& job)
    {
        EXPECT_THAT(job, testing::ThrowsMessage<ConnectionError>(testing::HasSubstr("Check that the server is")));
    }

    Server server = Server::startSandbox(installedServers().back().version.id());
    Workbench bench{server, {}};

private:
    bool m_dead = false;
};

TEST_F(ServerDeath, InAStepKeepsTheStepsBefore)
{
    Replayer replayer(bench, parseScenario("-- steps\nA: SELECT 7; A: DO SLEEP(600);"),
                      {.stillRunning = [&](int) { die(); }});
    expectNamed([&] { replayer.run(); });
    EXPECT_EQ(replayer.recording().step(1)->status, StepStatus::Done);
}

TEST_F(ServerDeath, InASearchIsNoResult)
{
    expectNamed([&] { explore(bench, parseScenario(crossing), {.progress = [&](const Exploration&) { die(); }}); });
}

TEST_F(ServerDeath, InAProofIsNoVerdict)
{
    expectNamed([&] { proveFixes(bench, parseScenario(crossing), {.progress = [&](const FixReport&) { die(); }}); });
}

TEST_F(ServerDeath, InAReproductionIsNoFailureToReproduce)
{
    const auto original = replayed(bench, crossing);
    expectNamed([&] {
        reproduce(bench, original.deadlocks.at(0), *original.catalog, {.progress = [&](ReproduceProgress) { die(); }});
    });
}

TEST_F(ServerDeath, IsNotBlamedOnTheDefinitions)
{
    die();
    Strings warnings;
    expectNamed([&] { parseDefinitions(bench, crossingSetup, warnings); });
}

TEST_F(ServerDeath, StillLeavesAJUnitReport)
{
    auto run = std::async(std::launch::async, [&] {
        return runProgram(
            onServer({"replay", write("1.sql", "-- steps\nA: DO 1;"), write("2.sql", "-- steps\nA: DO SLEEP(600);"),
                      write("3.sql", crossing), "--junit", path("out.xml")},
                     server));
    });
    EXPECT_TRUE(eventually([&] {
        return !bench.observer()
                    .value("SELECT id FROM information_schema.processlist WHERE info LIKE 'DO SLEEP%'")
                    .empty();
    }));
    die();
    EXPECT_EQ(run.get().status, 2);
    EXPECT_THAT(read("out.xml"), testing::HasSubstr(R"(tests="3" failures="0" errors="2")"));
}

} // namespace
} // namespace lockscope::test
