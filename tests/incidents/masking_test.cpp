#include "core/base/model/describe.h"
#include "core/base/store/codec.h"
#include "core/case/incidents/reading.h"
#include "core/present/masking/masking.h"
#include "tests/support/support.h"

namespace lockscope::test {
namespace {

/// The store writes every field, so this finds a secret wherever it hides.
std::string everythingIn(const Recording& recording)
{
    auto text = store::encode(recording) + store::encode(*recording.catalog);
    for (const auto& step : recording.steps)
        text += store::encode(step);
    for (const auto& deadlock : recording.deadlocks)
        text += store::encode(deadlock);
    for (int i = 0; i < recording.size(); ++i) {
        const auto frame = recording.frame(i);
        text += store::encode(recording.moment(i)) + store::encode(store::StoredFrame{*frame}) +
                store::encode(frame->locks);
        for (const auto& strip : frame->strips)
            text += store::encode(*strip);
        for (const auto& data : frame->data)
            text += store::encode(*data);
    }
    return lower(text);
}

void expectHidden(const Recording& recording, const Strings& secrets)
{
    const auto before = everythingIn(recording);
    const auto after = everythingIn(masked(recording));
    for (const auto& secret : mapped(secrets, lower)) {
        EXPECT_TRUE(contains(before, secret)) << secret;
        EXPECT_FALSE(contains(after, secret)) << secret << " in " << after.substr(after.find(secret) - 60, 120);
    }
}

class Masking : public OnServer {};

TEST_F(Masking, HidesAReportsLiteralsDumpsAndAccounts)
{
    const auto status = replaceAll(readCase("reports/delayed_task.mysql-8.4.txt"), "localhost 127.0.0.1 root",
                                   "vault.example 10.9.8.7 payroll");
    expectHidden(readPastedIncidents(status),
                 {"order-7", "rpc-", "619364", "80097364", toHex("order-7"), "vault", "10.9.8.7", "payroll"});
}

TEST(MaskedStatements, EndWhereTheirQuotingIsInDoubt)
{
    for (const auto* sql :
         {"UPDATE u SET note = 'pleas ... HERE email = 'secret@example.com'",
          "UPDATE u SET n = 1 ... secret */ WHERE id = 1", R"(INSERT INTO f VALUES ('C:\', 'secret'))"})
        expectHidden({.steps = {{.sql = sql}}}, {"secret"});
    EXPECT_EQ(masked({.steps = {{.sql = R"(UPDATE u SET a = 'it\'s ... so', b = c)"}}}).steps.at(0).sql,
              "UPDATE u SET a = 'v1', b = c");
}

TEST(MaskedRecordings, HaveNoPreviewAndNoNameOfALock)
{
    const Recording recording{.costlyRanges = {{"'cart:secret'"}}, .preview = std::make_shared<Recording>()};
    expectHidden(recording, {"secret"});
    EXPECT_FALSE(masked(recording).preview);
}

TEST_F(Masking, GivesAValueOneStandInEverywhereAndKeepsTheOrder)
{
    const auto deadlock =
        masked(readPastedIncidents(readCase("reports/opposite_order_updates.mysql-8.4.txt"))).deadlocks.at(0);
    const auto keys =
        mapped(deadlock.transactions, [](const Transaction& each) { return each.waits->key.fields.at(0).value(); });
    EXPECT_GT(keys.at(0), keys.at(1));
    EXPECT_TRUE(deadlock.transactions[0].sql.ends_with("wallet_id = " + keys[0]));
    EXPECT_EQ(deadlock.transactions[1].holds.at(0).key.fields.at(0), keys[0]);
    const auto line = static_cast<std::size_t>(deadlock.transactions[0].waits->line);
    EXPECT_TRUE(contains(split(deadlock.raw, '\n').at(line), "hex " + toHex(keys[0])));
}

TEST_F(Masking, HidesAllOfAReplay)
{
    const auto recording = replayed(bench, R"(-- title: About Zebulon
-- setup
CREATE TABLE person (id INT PRIMARY KEY, name VARCHAR(20) DEFAULT 'Xanthe', tier ENUM('Platinum'), UNIQUE KEY (name));
INSERT INTO person VALUES (770011, 'Zebulon', 1), (770022, 'O''Quincy', 1);
-- steps
A: BEGIN;
B: BEGIN;
-- Ask Wilhelmina.
A: SELECT GET_LOCK('Yolanda', 0), name /* for Ursula */ FROM person WHERE id = 770011 FOR UPDATE;
B if 'Vivian' <> '': INSERT INTO person VALUES (880033, 'O''Quincy', 1);
B pause at person.PRIMARY (770022): DELETE FROM person WHERE id = 770022;
B resume;
A: DELETE FROM person WHERE id = 770022;
B: DELETE FROM person WHERE id = 770011;
-- checks
one is left: SELECT MIN(name) FROM person;
)");
    ASSERT_EQ(recording.deadlocks.size(), 1U);
    expectHidden(recording, {"Zebulon", "Quincy", "Xanthe", "Platinum", "Wilhelmina", "Yolanda", "Ursula", "Vivian",
                             "770011", "770022", "880033"});
    const auto hidden = masked(recording);
    EXPECT_TRUE(contains(hidden.scenario, "VARCHAR(20)"));
    EXPECT_EQ(hidden.moment(1).headline, recording.moment(1).headline);
}

TEST_F(Masking, HidesCommentsAndCutNumbersInAHeadlineAndKeysInChinese)
{
    const auto statement =
        "UPDATE t /* for Zebulon */ SET v = 1 -- by Yorick\nWHERE " + std::string(52, 'c') + " = 7700112233445566";
    Recording capture{.source = Source::Capture,
                      .steps = {{1, "#7", statement}},
                      .warnings = {"键'Xanthe'被锁", "Lost 张@vault, and 张三@vault, and then 张三"}};
    capture.append({MomentKind::Step, 1, -1, statementHeadline("#7", statement)}, {});
    expectHidden(capture, {"Zebulon", "Yorick", "770011", "Xanthe", "张", "三", "vault"});
    EXPECT_TRUE(masked(capture).moment(0).headline.starts_with("#7: UPDATE t SET v = "));
}

TEST_F(Masking, HidesWhateverASentenceThatItDoesNotKnowQuotes)
{
    const Recording capture{
        .source = Source::Capture,
        .warnings = {"#7 waited in this statement: UPDATE t SET a = _binary'table', b = X'5A6562', c = N'wait' /* lock "
                     "Ursula */",
                     "Call Zebulon on 555-0188, born 1971-02-03, card 4111111111111111, 王小明, Größe"}};
    expectHidden(capture, {"'table'", "5A6562", "'wait'", "lock Ursula", "Zebulon", "555", "0188", "1971", "4111",
                           "王小明", "öß"});
    EXPECT_TRUE(masked(capture).warnings.at(0).starts_with("#7 waited in this statement: UPDATE"));
}

TEST_F(Masking, HidesAllOfACapture)
{
    Recording capture{
        .source = Source::Capture,
        .title = "payroll@vault.example:3306",
        .server = "MySQL 8.4.2 at vault.example",
        .warnings = {"Run: GRANT PROCESS ON *.* TO 'payroll'@'10.9.%';", "Lost payroll@vault.example:3306."}};
    const std::string statement = "UPDATE t SET v = 'Zebulon' WHERE id BETWEEN 770011 AND 770022";
    capture.append(
        {.kind = MomentKind::Waits, .headline = "thread 7 of payroll@10.9.8.7 waits behind " + statement},
        {.waits = {{.waiter = "thread 7", .likelyCause = statement}},
         .sessions = {
             {.name = "thread 7", .sql = statement, .account = "payroll@10.9.8.7", .statements = {statement}}}});
    expectHidden(capture, {"payroll", "vault", "10.9.", "Zebulon", "770011", "770022"});
    EXPECT_TRUE(masked(capture).moment(0).headline.starts_with("thread 7 of user"));
}

} // namespace
} // namespace lockscope::test
