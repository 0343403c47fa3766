#include "core/input/report/field_decoder.h"
#include "core/input/report/key_decoder.h"
#include "core/input/report/parser.h"
#include "tests/support/support.h"

namespace lockscope::test {
namespace {

struct Sample {
    std::string type;
    std::string literal;
    Value expected;
    std::string part = {}; ///< What follows the column in the index.
};

const std::vector<Sample> samples{
    {"TINYINT", "-128", "-128"},
    {"TINYINT UNSIGNED", "255", "255"},
    {"SMALLINT", "-2", "-2"},
    {"MEDIUMINT", "-8388608", "-8388608"},
    {"MEDIUMINT UNSIGNED", "16777215", "16777215"},
    {"INT", "NULL", std::nullopt},
    {"INT", "7", "7", " DESC"},
    {"INT UNSIGNED", "4294967295", "4294967295"},
    {"BIGINT", "-9223372036854775808", "-9223372036854775808"},
    {"BIGINT UNSIGNED", "18446744073709551615", "18446744073709551615"},
    {"DECIMAL(5,2)", "-0.05", "-0.05"},
    {"DECIMAL(4,4)", "0.1234", "0.1234"},
    {"DECIMAL(9,0)", "999999999", "999999999"},
    {"DECIMAL(40,18)", "-1234567890123456789012.000000000987654321", "-1234567890123456789012.000000000987654321"},
    {"FLOAT", "-1.5", "-1.5"},
    {"DOUBLE", "0.1", "0.1"},
    {"BIT(1)", "1", "1"},
    {"BIT(12)", "2049", "2049"},
    {"YEAR", "2155", "2155"},
    {"DATE", "'2024-02-29'", "2024-02-29"},
    {"TIME", "'-838:59:59'", "-838:59:59"},
    {"TIME(1)", "'-00:00:01.5'", "-00:00:01.5"},
    {"TIME(6)", "'-12:34:56.000007'", "-12:34:56.000007"},
    {"DATETIME", "'9999-12-31 23:59:59'", "9999-12-31 23:59:59"},
    {"DATETIME(3)", "'2001-02-03 04:05:06.070'", "2001-02-03 04:05:06.070"},
    {"TIMESTAMP(2) NULL", "'2038-01-19 03:14:07.25'", "2038-01-19 03:14:07.25"},
    {"ENUM('oak','it''s')", "2", "it's"},
    {"SET('a','b','c','d','e','f','g','h','i')", "'a,i'", "a,i"},
    {"BINARY(3)", "x'00ff'", "0x00FF00"},
    {"VARBINARY(8)", "x'3b3b0a'", "0x3B3B0A"},
    {"CHAR(6)", "'ab'", "ab"},
    {"VARCHAR(20)", "''", ""},
    {"VARCHAR(20)", "'; 1: len 4; hex 00'", "; 1: len 4; hex 00"},
    {"VARCHAR(20)", "'西湖🌿'", "西湖🌿"},
    {"VARCHAR(20) CHARACTER SET latin1", "'café €'", "café €"},
    {"CHAR(8) CHARACTER SET gbk", "'杭州'", "杭州"},
    {"VARCHAR(8) CHARACTER SET utf16", "'é杭'", "é杭"},
    {"TEXT", "'西湖杭州'", "西湖杭", "(3)"},
};

class Keys : public OnEveryServer {
protected:
    /// The record of the index `k` as the server dumps it in the report of a deadlock on it.
    Lock dumped(const std::string& definition, const std::string& row)
    {
        const auto recording = replayed(bench, fmt::format(R"(-- setup
SET time_zone = '+00:00';
CREATE TABLE t {};
CREATE TABLE gate (id INT PRIMARY KEY);
INSERT INTO t {};
INSERT INTO gate VALUES (1);
-- steps
A: BEGIN;
B: BEGIN;
A: SELECT 1 FROM t FORCE INDEX (k) FOR UPDATE;
B: DELETE FROM gate;
B: SELECT 1 FROM t FORCE INDEX (k) FOR UPDATE;
A: DELETE FROM gate;)",
                                                           definition, row));
        auto deadlock = bench.locks().latestDeadlock().value();
        decodeKeys(deadlock, *recording.catalog);
        for (const auto& member : deadlock.transactions)
            if (member.waits->table == "t" && member.waits->schema == bench.schema())
                return *member.waits;
        throw Error("The deadlock did not happen.");
    }
};

TEST_P(Keys, OfEveryTypeAreDecodedFromTheServersDump)
{
    // An index has at most 16 parts.
    constexpr std::size_t width = 13;
    for (std::size_t first = 0; first < samples.size(); first += width) {
        Strings columns;
        Strings parts;
        Strings names;
        Strings literals;
        Row expected;
        for (auto i = first; i < std::min(first + width, samples.size()); ++i) {
            names.push_back(fmt::format("c{}", i));
            columns.push_back(names.back() + " " + samples[i].type);
            parts.push_back(names.back() + samples[i].part);
            literals.push_back(samples[i].literal);
            expected.push_back(samples[i].expected);
        }
        expected.emplace_back("5");
        const auto lock = dumped(
            fmt::format("(id INT PRIMARY KEY DEFAULT 5, {}, KEY k ({}))", join(columns, ", "), join(parts, ", ")),
            fmt::format("({}) VALUES ({})", join(names, ", "), join(literals, ", ")));
        EXPECT_EQ(lock.key.fields, expected);
        EXPECT_FALSE(lock.key.guessed || lock.key.cut);
    }
}

TEST_P(Keys, EndInTheHiddenRowIdAndSayWhenTheyAreCut)
{
    const auto lock = dumped("(v VARCHAR(40), KEY k (v))", "VALUES ('a杭州杭州杭州杭州杭州杭州')");
    ASSERT_EQ(lock.key.fields.size(), 2U);
    EXPECT_EQ(lock.key.fields[0], "a杭州杭州杭州杭州杭");
    EXPECT_EQ(lock.key.fields[1].value().size(), 14U);
    EXPECT_TRUE(lock.key.cut);
}

ON_EVERY_SERVER(Keys);

TEST(GuessedKeys, GoByLengthAndFirstByte)
{
    const std::map<std::string, std::string> guesses{{"80000007", "7"},
                                                     {"7ffffffe", "-2"},
                                                     {"00000000000000ff", "255"},
                                                     {"6f616b20", "oak"},
                                                     {"8fd05d", "2024-02-29"},
                                                     {"99b2bac7ad", "2024-02-29 12:30:45"},
                                                     {"", ""},
                                                     {"00ff00ff00ff00", "0x00FF00FF00FF00"}};
    for (const auto& [hex, value] : guesses)
        EXPECT_EQ(guessField({fromHex(hex)}), value);
}

TEST(GuessedKeys, StandInWhenTheDefinitionDoesNotFit)
{
    auto deadlock = parseReport(readCase("reports/opposite_order_updates.mysql-8.4.txt")).deadlocks.at(0);
    Table table{.name = "wallet",
                .columns = {{.name = "id", .type = ColumnType::Integer, .length = 8}},
                .indexes = {{"PRIMARY", true, {{"id"}}}}};
    decodeKeys(deadlock, {{table}});
    EXPECT_TRUE(deadlock.transactions[0].waits->key.guessed);
    EXPECT_TRUE(contains(join(deadlock.caveats, ""), "does not fit"));
    table.columns[0].length = 4;
    decodeKeys(deadlock, {{table}});
    EXPECT_FALSE(deadlock.transactions[0].waits->key.guessed || contains(join(deadlock.caveats, ""), "guess"));
}

} // namespace
} // namespace lockscope::test
