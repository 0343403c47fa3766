#include "core/base/store/codec.h"
#include "core/case/incidents/joining.h"
#include "core/input/trace/lock_taker.h"
#include "core/present/masking/masking.h"
#include "tests/support/scratch_file.h"
#include "tests/support/support.h"

#include <nlohmann/json.hpp>

namespace lockscope::test {
namespace {

Recording errorLogOf(const std::string& app)
{
    return readIncidents({casePath("apps/" + app + "/error.log.gz")});
}

Recording joinedWith(const Recording& recording, const std::string& log)
{
    return withLogs(recording, {ScratchFile(log).path});
}

/// What the application itself noted while it ran.
void expectTrueStatements(const Recording& joined, const std::string& app)
{
    const auto incidents = nlohmann::json::parse(readCase("apps/" + app + "/truth.json.gz")).at("incidents");
    ASSERT_EQ(joined.deadlocks.size(), incidents.size());
    for (std::size_t i = 0; i < incidents.size(); ++i) {
        for (const auto& truth : incidents[i]) {
            const auto* member = findIf(joined.deadlocks[i].transactions,
                                        [&](const Transaction& each) { return each.thread == truth.at("connection"); });
            ASSERT_TRUE(member);
            auto ran = member->earlierStatements;
            ran.push_back(member->logged.sent.empty() ? member->sql : member->logged.sent);
            auto expected = truth.at("statements").get<Strings>();
            expected.resize(truth.at("waited_in").is_null() ? ran.size() : truth.at("waited_in").get<std::size_t>());
            EXPECT_EQ(mapped(ran, squeeze), mapped(expected, squeeze)) << app << ", deadlock " << i;
        }
    }
}

TEST(Joining, GivesEveryDeadlockItsTrueEarlierStatements)
{
    for (const std::string app : {"shop", "helpdesk"})
        expectTrueStatements(withLogs(errorLogOf(app), {casePath("apps/" + app + "/busy.log.gz")}), app);
}

TEST(Joining, AllowsForTimeZonesAndWholeSeconds)
{
    const auto log = readCase("apps/shop/busy.log.gz");
    expectTrueStatements(joinedWith(errorLogOf("shop"), replaceAll(log, "2026-12-26T21:43:", "2026-12-27T03:13:")),
                         "shop");
    std::string coarse;
    for (const auto line : split(log, '\n'))
        coarse += line.starts_with("2026-") ? fmt::format("261226 {}{}\n", line.substr(11, 8), line.substr(27))
                                            : fmt::format("{}\n", line);
    auto untimed = errorLogOf("shop");
    for (auto& deadlock : untimed.deadlocks)
        deadlock.raw.clear();
    expectTrueStatements(joinedWith(untimed, coarse), "shop");
}

TEST(Joining, SaysWhyNothingMatches)
{
    const auto log = readCase("apps/shop/busy.log.gz");
    const auto reason = [](const std::string& text) {
        const auto joined = joinedWith(errorLogOf("shop"), text);
        EXPECT_EQ(joined.deadlocks.at(0).transactions.at(0).earlierStatements, Strings());
        return join(joined.warnings, " ");
    };
    EXPECT_PRED2(contains, reason(replaceAll(log, "2026-12-26", "2026-11-26")), "but the log goes from 2026-11-26");
    EXPECT_PRED2(contains, reason(replaceAll(log, "Z\t   ", "Z\t  9")), "has no statement of connection");
    EXPECT_PRED2(contains, reason(replaceAll(log, "T21:43:", "T21:47:")), "in any time zone");
}

TEST(Joining, IsMaskedToo)
{
    const auto joined = withLogs(errorLogOf("helpdesk"), {casePath("apps/helpdesk/busy.log.gz")});
    const auto textOf = [](const Recording& recording) {
        return join(mapped(recording.deadlocks, [](const Deadlock& each) { return store::encode(each); }), "");
    };
    EXPECT_PRED2(contains, textOf(joined), "'closed'");
    EXPECT_FALSE(contains(textOf(masked(joined)), "'closed'"));
}

class JoiningWithDump : public OnServer {
protected:
    Recording joined(const std::string& app, const std::string& log)
    {
        const auto folder = casePath("apps/" + app + "/");
        return withDumpAndLogs(bench, errorLogOf(app), Dump::read(folder + "dump.sql.gz"), {folder + log});
    }
};

TEST_F(JoiningWithDump, NamesTheStatementThatTookEachLock)
{
    Strings origins;
    for (const std::string app : {"shop", "helpdesk"}) {
        const auto recording = joined(app, "busy.log.gz");
        expectTrueStatements(recording, app);
        for (const auto& deadlock : recording.deadlocks) {
            for (std::size_t i = 0; deadlock.transactions.size() == 2 && i < 2; ++i) {
                const auto lock = trace::contestedLock(deadlock, i).value();
                const auto taker = trace::takerOf(lock, deadlock.transactions[i], *recording.catalog).value();
                addOnce(origins,
                        fmt::format("{}: {} {}", lock.table, taker.sql.substr(0, 6), taker.origin.substr(0, 11)));
            }
        }
    }
    std::ranges::sort(origins);
    EXPECT_EQ(origins, (Strings{"agent: UPDATE ", "shop_pageview: INSERT ", "shop_product: SELECT ",
                                "shop_seller: INSERT foreign key", "team: INSERT trigger add", "ticket: UPDATE ",
                                "ticket_label: DELETE "}));
}

TEST_F(JoiningWithDump, FindsWhatSetOffATriggerOrAProcedure)
{
    std::map<std::string, Strings> senders;
    for (const auto& deadlock : joined("blog", "busy.log.gz").deadlocks)
        for (const auto& member : deadlock.transactions)
            if (!member.logged.sent.empty())
                addOnce(senders[member.waits->table], member.logged.sent.substr(0, 13));
    EXPECT_EQ(senders, (std::map<std::string, Strings>{{"accounts", {"CALL transfer"}}, {"shows", {"UPDATE blog.s"}}}));
}

TEST(Joining, HasAHintForAnErrorLogWithoutHeadings)
{
    const auto caveatsIn = [](const std::string& name) {
        return join(readIncidents({casePath(name)}).deadlocks.at(0).caveats, " ");
    };
    EXPECT_PRED2(contains, caveatsIn("logs/mysql-8.4-default-verbosity.log"), "log_error_verbosity = 3");
    EXPECT_FALSE(contains(caveatsIn("logs/mysql-5.7.log"), "log_error_verbosity"));
}

TEST_F(JoiningWithDump, ABinaryLogHasTheSurvivorAndAStandInForTheVictim)
{
    const auto recording = joined("shop", "busy.binlog.gz");
    int standIns = 0;
    for (const auto& deadlock : recording.deadlocks) {
        for (const auto& member : deadlock.transactions) {
            const bool victim = &member - deadlock.transactions.data() + 1 == deadlock.victim;
            EXPECT_FALSE(member.logged.whole || (victim && member.logged.source == LogSource::BinaryLog));
            if (member.logged.source == LogSource::OtherRun) {
                ++standIns;
                EXPECT_EQ(member.earlierDeduced.size(), member.earlierStatements.size());
            } else if (member.waits->table == "shop_seller" && member.logged.source == LogSource::BinaryLog) {
                EXPECT_TRUE(member.earlierStatements.at(0).starts_with("INSERT INTO `shop_review` "));
            }
        }
    }
    EXPECT_GT(standIns, 0);
}

} // namespace
} // namespace lockscope::test
