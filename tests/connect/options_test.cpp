#include "core/live/connect/option_files.h"
#include "core/live/connect/profiles.h"
#include "tests/connect/own_home.h"
#include "tests/support/support.h"

namespace lockscope::test {
namespace {

class Options : public testing::Test {
protected:
    ClientOptions read(const OptionSources& sources = {}) { return readDefaults(sources, warnings); }

    OwnHome home;
    Strings warnings;
};

TEST_F(Options, ReadsAUri)
{
    const auto endpoint =
        endpointFor(optionsOfUri(" mysql://d%40ba:p%3A%2Fw@db.example:3307/shop?ssl_ca=/a%20b.pem\n"));
    EXPECT_EQ(endpoint.display(), "d@ba@db.example:3307");
    EXPECT_EQ(endpoint.password, "p:/w");
    EXPECT_EQ(endpoint.tls, TlsMode::VerifyIdentity);
    EXPECT_EQ(endpoint.tlsCa, "/a b.pem");
    EXPECT_EQ(endpointFor(optionsOfUri("mysql://u@[::1]:3307")).host, "::1");
}

TEST_F(Options, ABadUriIsRefusedWithoutItsPassword)
{
    for (const auto* uri : {"db:3306", "http://u:secret@db", "mysql://u:secret@db:99999", "mysql://u:12#secret@db",
                            "mysql://u:12/secret@db", "mysql://u:secret@db?colour=1"}) {
        const auto complaint = complaintOf([&] { optionsOfUri(uri); });
        EXPECT_PRED2(contains, complaint, "address") << uri;
        EXPECT_FALSE(contains(complaint, "secret"));
    }
}

TEST_F(Options, ASocketServesOnlyLocalhost)
{
    EXPECT_EQ(endpointFor({{"socket", "/s"}, {"port", "3307"}}).socket, "/s");
    EXPECT_EQ(endpointFor({{"socket", "/s"}, {"host", "db.example"}}).socket, "");
    ClientOptions options{{"socket", "/s"}};
    overlay(options, optionsOfUri("mysql://u@localhost:3306"));
    EXPECT_EQ(endpointFor(options).socket, "");
    EXPECT_TRUE(endpointFor(options).tcp);
}

TEST_F(Options, RefusesWhatItCannotHonour)
{
    for (const ClientOptions& options : std::vector<ClientOptions>{{{"ssl-mode", "VERIFY"}},
                                                                   {{"ssl-mode", "verify_ca"}},
                                                                   {{"ssl-crl", "/crl"}},
                                                                   {{"port", "33o6"}},
                                                                   {{"protocol", "pipe"}},
                                                                   {{"ssh", "-v"}},
                                                                   {{"ssh", "two words"}}})
        EXPECT_THROW(endpointFor(options), Error) << options.begin()->second;
    EXPECT_EQ(endpointFor({{"ssl-mode", "disabled"}, {"ssl-ca", "/ca"}}).tls, TlsMode::Disabled);
}

TEST_F(Options, ReadsOptionFilesAsTheClientDoes)
{
    home.write("more/b.cnf", "[client]\nport=2\n");
    home.write("more/a.cnf", "[client]\nport=1\nloose_ssl_key = k\n");
    home.write("more/c.txt", "[client]\nport=3\n");
    const auto file = home.write("only.cnf", "\xEF\xBB\xBF; note\r\n[Client] # note\r\nuser = dba # "
                                             "who\r\npassword=\"a#b\\s'c\\x\"\r\nskip-ssl\r\n[mysqld]\r\nuser=mysql\r\n"
                                             "!includedir " +
                                                 home.path("more") + "\n[mysql]\nhost='db'\n[client_eu]\nhost=eu\n");
    EXPECT_EQ(read({.defaultsFile = file}), (ClientOptions{{"user", "dba"},
                                                           {"password", "a#b 'c\\x"},
                                                           {"ssl-mode", "DISABLED"},
                                                           {"port", "2"},
                                                           {"ssl-key", "k"},
                                                           {"host", "db"}}));
    EXPECT_EQ(read({.defaultsFile = file, .groupSuffix = "_eu"})["host"], "eu");
    EXPECT_THROW(read({.defaultsFile = file, .groupSuffix = "_us"}), Error);
}

TEST_F(Options, TakesTheTlsModeAndAShortenedPasswordFromAnOptionFile)
{
    EXPECT_EQ(endpointFor({}).tls, TlsMode::Preferred);
    const auto endpoint = endpointFor(
        read({.defaultsFile = home.write(
                  "tls.cnf", "[client]\npass=secret\nssl_mode=verify_ca\nssl-ca=/ca\nenable-cleartext-plugin\n")}));
    EXPECT_EQ(endpoint.password, "secret");
    EXPECT_EQ(endpoint.tls, TlsMode::VerifyCa);
    EXPECT_TRUE(endpoint.sendsClearPassword);
}

TEST_F(Options, LaterSourcesWin)
{
    home.set("MYSQL_PWD", "environment");
    EXPECT_EQ(read({.noDefaults = true})["password"], "environment");
    const auto extra = home.write("extra.cnf", "[client]\npassword=extra\n");
    EXPECT_EQ(read({.extraFile = extra})["password"], "extra");
    home.write(".my.cnf", "[client]\npassword=home\nuser=home\n");
    EXPECT_EQ(read({.extraFile = extra})["password"], "home");
    EXPECT_EQ(read({.defaultsFile = extra})["password"], "extra");
    EXPECT_EQ(read({.noDefaults = true})["password"], "environment");

    // Written by the mysql_config_editor of MySQL 5.7.
    home.write(".mylogin.cnf", readCase("connect/mylogin.cnf"));
    EXPECT_EQ(loginPathNames(), (Strings{"client", "shop"}));
    EXPECT_EQ(read()["user"], "everyday");
    EXPECT_EQ(read()["password"], "home");
    const auto endpoint = endpointFor(read({.noDefaults = true, .loginPath = "shop"}));
    EXPECT_EQ(endpoint.display(), "dba@db.example:3307");
    EXPECT_EQ(endpoint.password, "not a real one");
    EXPECT_PRED2(contains, complaintOf([&] { read({.loginPath = "shpo"}); }), "no login path 'shpo'");
}

TEST_F(Options, NamesWhatIsWrongWithAFile)
{
    EXPECT_PRED2(contains, complaintOf([&] { read({.defaultsFile = home.path("absent")}); }), "absent");
    EXPECT_PRED2(contains, complaintOf([&] { read({.defaultsFile = home.write("bad", "\nuser=a")}); }), "line 2");
    read({.defaultsFile = home.write("loop", "!include " + home.path("loop"))});
    EXPECT_PRED2(contains, warnings.at(0), "nested");
    std::filesystem::permissions(home.write(".my.cnf", "[client]\nuser=anyone"), std::filesystem::perms::all);
    EXPECT_NE(read()["user"], "anyone");
    EXPECT_PRED2(contains, warnings.back(), "chmod");
    home.write(".mylogin.cnf", readCase("connect/mylogin.cnf").substr(0, 50));
    EXPECT_PRED2(contains, complaintOf([&] { read(); }), "damaged");
}

TEST_F(Options, ProfilesOfTheFirstReleaseKeepTheirMeaning)
{
    home.write("config/lockscope/profiles.ini", readCase("recordings/0.1.0/profiles.ini"));
    EXPECT_EQ(endpointFor(profiles::load("plain")).tls, TlsMode::Disabled);
    EXPECT_EQ(endpointFor(profiles::load("pasted")).tls, TlsMode::VerifyIdentity);
    const auto endpoint = endpointFor(profiles::load("shop eu"));
    EXPECT_EQ(endpoint.display(), "dba@db.example:3307");
    EXPECT_EQ(endpoint.tls, TlsMode::VerifyIdentity);
    EXPECT_EQ(endpoint.tlsCa, "/etc/ssl/shop.pem");
}

TEST_F(Options, AProfileNeverHoldsItsPassword)
{
    const std::string name = "生产/eu, 1";
    profiles::save(name, {{"host", "db.example"}, {"user", "a,b"}, {"password", "hunter2"}});
    EXPECT_EQ(profiles::names(), Strings{name});
    EXPECT_EQ(profiles::load(name), (ClientOptions{{"host", "db.example"}, {"user", "a,b"}}));
    EXPECT_PRED2(contains, complaintOf([&] { profiles::writePassword(name, "hunter2"); }), "keychain");
    for (const auto& entry : std::filesystem::recursive_directory_iterator(home.path(""))) {
        std::string content;
        std::getline(std::ifstream(entry.path()), content, '\0');
        EXPECT_FALSE(contains(content, "hunter2")) << entry.path();
    }
    profiles::remove(name);
    EXPECT_THROW(profiles::load(name), Error);
}

} // namespace
} // namespace lockscope::test
