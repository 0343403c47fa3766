#include "core/base/platform/files.h"
#include "core/base/platform/private_folder.h"
#include "core/input/report/text_file.h"
#include "tests/support/support.h"

#include <random>
#include <sys/stat.h>

namespace lockscope::test {
namespace {

/// Fills each `$` of a text with a secret in one of the forms that SQL has, `%` with a number, and `~` with a word.
class Planter {
public:
    explicit Planter(unsigned seed) : m_random(seed) {}

    std::string fill(std::string_view text)
    {
        std::string result;
        for (const char c : text)
            result += c == '$' ? literal() : c == '%' ? number() : c == '~' ? word() : std::string(1, c);
        return result;
    }

    Strings secrets;

private:
    std::string number() { return secrets.emplace_back(std::to_string(100'000'000 + m_random() % 900'000'000)); }

    std::string word()
    {
        std::string text = "zq";
        while (text.size() < 9)
            text += static_cast<char>('a' + m_random() % 26);
        secrets.push_back(lower(toHex(text)));
        return secrets.emplace_back(text);
    }

    std::string literal()
    {
        const auto text = word();
        const Strings forms{"'" + text + "'",       "\"" + text + "\"",        "_binary'" + text + "'",
                            "N'" + text + "'",      "X'" + toHex(text) + "'",  "0x" + toHex(text),
                            "'it''s " + text + "'", "_utf8mb4 '" + text + "'", "'x' /* " + text + " */"};
        return forms[m_random() % forms.size()];
    }

    std::minstd_rand m_random;
};

constexpr std::string_view plantedScenario = R"(-- title: ~
-- About ~.
-- setup
CREATE TABLE t (id INT PRIMARY KEY, e VARCHAR(60) DEFAULT '~' COMMENT '~', n BIGINT, UNIQUE KEY (e)) COMMENT '~';
INSERT INTO t VALUES (1, '~', %), (2, '~', %);
DELIMITER //
CREATE PROCEDURE p() BEGIN
  DECLARE m TEXT; -- ~
  SELECT CONCAT('No credit for ', e, ' ', n) INTO m FROM t WHERE id = 1;
  SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = m;
END//
DELIMITER ;
-- steps
A: BEGIN;
B: BEGIN;
-- Ask ~.
A: UPDATE t /* ~ */ SET n = % WHERE id = 1 AND e <> $;
B: UPDATE t SET n = LENGTH($) # ~
   WHERE id = 2;
A if $ <> '': UPDATE t SET n = n + LENGTH($) WHERE id = 2;
B: UPDATE t SET n = n + LENGTH($) + YEAR(DATE'2031-07-19') WHERE id = 1;
A: COMMIT;
B: SELECT $, %, GET_LOCK('~', 0);
-- expect: error 1644
B: CALL p();
-- expect: error 1064
B: SELEKT $, %;
-- expect: error 1062
B: INSERT INTO t SELECT 3, e, 0 FROM t WHERE id = 1;
-- checks
~ has %: SELECT e FROM t WHERE id = 1;
)";

class Leaks : public testing::TestWithParam<unsigned> {
protected:
    /// What was written and printed, and whether others may read the file.
    std::pair<std::string, bool> exported(const std::string& name, Strings options) const
    {
        const std::string path = folder.path() / name;
        options.insert(options.begin(),
                       {"export", folder.path() / "input.sql", "-o", path, "--server", uriOf(sharedServer())});
        const auto result = runProgram(options, {}, {"sh", "-c", "umask 022; exec \"$@\"", "sh"});
        EXPECT_EQ(result.status, 0) << result.errors;
        using std::filesystem::perms;
        return {lower(readWholeFile(path, 1U << 28U) + result.output + result.errors),
                (std::filesystem::status(path).permissions() & perms::others_read) != perms::none};
    }

    platform::PrivateFolder folder;
};

TEST_P(Leaks, NoPlantedValueIsInAMaskedExportAndOnlyThatIsReadableByOthers)
{
    Planter planter(GetParam());
    platform::writeFile(folder.path() / "input.sql", planter.fill(plantedScenario));
    planter.secrets.emplace_back("2031-07-19");

    const auto [plain, plainIsShared] = exported("plain.md", {});
    EXPECT_FALSE(plainIsShared);
    EXPECT_GT(std::ranges::count_if(planter.secrets,
                                    [&text = plain](const std::string& each) { return contains(text, each); }),
              10);
    for (const auto& [name, options] : {std::pair("a.md", Strings{"--mask"}),
                                        {"a.html", {"--mask"}},
                                        {"a.svg", {"--mask"}},
                                        {"a.dot", {"--mask"}},
                                        {"ticket.md", {"--mask", "--ticket"}}}) {
        const auto [text, isShared] = exported(name, options);
        EXPECT_TRUE(isShared) << name;
        for (const auto& secret : planter.secrets)
            EXPECT_FALSE(contains(text, secret))
                << name << ": " << text.substr(std::max<std::size_t>(text.find(secret), 80) - 80, 160);
    }
}

INSTANTIATE_TEST_SUITE_P(, Leaks, testing::Values(1U, 2U, 3U));

} // namespace
} // namespace lockscope::test
