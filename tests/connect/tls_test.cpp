#include "tests/connect/listener.h"
#include "tests/connect/network.h"

#include <QProcess>

namespace lockscope::test {
namespace {

using Level = Security::Level;

class Tls : public Network {
protected:
    /// Without a signer it signs itself.
    std::string certificate(const std::string& file, const std::string& host, const std::string& signer = "") const
    {
        const auto path = home.path(file);
        Strings words{"req",
                      "-x509",
                      "-newkey",
                      "rsa:2048",
                      "-nodes",
                      "-subj",
                      "/CN=" + host + "/O=" + file,
                      "-addext",
                      "subjectAltName=DNS:" + host,
                      "-keyout",
                      path + ".key",
                      "-out",
                      path};
        if (!signer.empty())
            words.insert(words.end(),
                         {"-CA", signer, "-CAkey", signer + ".key", "-addext", "basicConstraints=CA:FALSE"});
        QStringList arguments;
        std::ranges::transform(words, std::back_inserter(arguments), QString::fromStdString);
        QProcess openssl;
        openssl.start("openssl", arguments);
        EXPECT_TRUE(openssl.waitForFinished(-1) && openssl.exitCode() == 0);
        return path;
    }

    void install(const std::string& path) const
    {
        for (const std::string ending : {"", ".key"})
            std::filesystem::copy_file(path + ending, home.path("server" + ending),
                                       std::filesystem::copy_options::overwrite_existing);
    }

    Server listenWithTls(const std::string& id)
    {
        install(right);
        return listen(
            id, {"--ssl-ca=" + authority, "--ssl-cert=" + home.path("server"), "--ssl-key=" + home.path("server.key")});
    }

    Endpoint inMode(std::string_view mode, ClientOptions options = {}) const
    {
        options.insert({{"ssl-mode", std::string(mode)}, {"ssl-ca", authority}});
        return at("localhost", options);
    }

    /// For each mode, from DISABLED on: what the server says of the connection, which has to be what LockScope says.
    Strings row() const
    {
        return mapped(tlsModeNames, [&](std::string_view mode) -> std::string {
            try {
                Connection connection(inMode(mode));
                const bool encrypted = !textAt(connection.query("SHOW STATUS LIKE 'Ssl_cipher'").at(0), 1).empty();
                const auto level = connection.security().level;
                EXPECT_EQ(encrypted, level != Level::Plain) << mode;
                return level == Level::IdentityVerified    ? "identity"
                       : level == Level::AuthorityVerified ? "authority"
                       : encrypted                         ? "encrypted"
                                                           : "plain";
            } catch (const CertificateError&) {
                return "refused";
            }
        });
    }

    std::string heardBy(const Strings& certificates, const std::string& plugin, std::string_view mode,
                        const ClientOptions& options = {})
    {
        Listener listener(certificates, plugin);
        port = std::to_string(listener.port);
        EXPECT_NE(refusal(inMode(mode, options)), "");
        return listener.heard();
    }

    std::string authority = certificate("authority", "authority.invalid");
    std::string right = certificate("right", "localhost", authority);
    std::string wrongName = certificate("wrong-name", "other.invalid", authority);
    std::string selfSigned = certificate("self-signed", "localhost");
};

class TlsOnServer : public Tls, public testing::WithParamInterface<std::string> {};

TEST_P(TlsOnServer, EveryModeMeetsEveryCertificateAsTheMysqlClientWould)
{
    {
        const auto server = listen(GetParam(), {"--loose-tls-version=", "--loose-skip-ssl"});
        EXPECT_EQ(row(), (Strings{"plain", "plain", "refused", "refused", "refused"}));
        EXPECT_PRED2(contains, Connection(at("localhost")).security().description(), "The server has no TLS");
    }
    const auto server = listenWithTls(GetParam());
    Connection root(server.observer);
    const auto serve = [&](const std::string& path) {
        install(path);
        root.query(GetParam().starts_with("mariadb") ? "FLUSH SSL" : "ALTER INSTANCE RELOAD TLS");
    };
    EXPECT_EQ(row(), (Strings{"plain", "encrypted", "encrypted", "authority", "identity"}));
    EXPECT_EQ(Connection(at("localhost", {{"ssl-ca", authority}})).security().level, Level::IdentityVerified);
    EXPECT_PRED2(contains, refusal(at("localhost", {{"ssl-mode", "VERIFY_IDENTITY"}})), "signed by");
    EXPECT_PRED2(contains, refusal(at("localhost", {{"ssl-ca", authority + ";x"}})), "character");
    EXPECT_PRED2(contains, refusal(at("localhost", {{"ssl-ca", authority + "-absent"}})), "Cannot read");
    serve(wrongName);
    EXPECT_EQ(row(), (Strings{"plain", "encrypted", "encrypted", "authority", "refused"}));
    EXPECT_PRED2(contains, refusal(inMode("VERIFY_IDENTITY")), "does not name localhost");
    serve(selfSigned);
    EXPECT_EQ(row(), (Strings{"plain", "encrypted", "encrypted", "refused", "refused"}));

    root.query("SET GLOBAL require_secure_transport = ON");
    EXPECT_EQ(refusal(at("localhost")), "");
    EXPECT_PRED2(contains, refusal(inMode("DISABLED")), "requires TLS");
    root.query("ALTER USER dba@localhost, dba@'127.0.0.1' REQUIRE X509");
    EXPECT_PRED2(contains, refusal(inMode("REQUIRED")), "client certificate");
    EXPECT_EQ(refusal(inMode("REQUIRED", {{"ssl-cert", right}, {"ssl-key", right + ".key"}})), "");
}

Strings serversWithTls()
{
    // That build shares no TLS version with the client library.
    auto ids = serverIds();
    std::erase(ids, "mysql-5.7");
    return ids;
}

INSTANTIATE_TEST_SUITE_P(, TlsOnServer, testing::ValuesIn(serversWithTls()), testNameFor);
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(TlsOnServer);

TEST_F(Tls, AServerThatTheModeForbidsHearsNotEvenTheUser)
{
    const ClientOptions eager{{"enable-cleartext-plugin", "1"}};
    const auto hearsUser = [&](const Strings& certificates, const char* mode) {
        const auto heard = heardBy(certificates, "mysql_clear_password", mode, eager);
        EXPECT_EQ(contains(heard, "dba"), contains(heard, password)) << mode;
        return contains(heard, "dba");
    };
    for (const auto* mode : {"REQUIRED", "VERIFY_CA", "VERIFY_IDENTITY"}) {
        EXPECT_TRUE(hearsUser({right}, mode)) << mode;
        EXPECT_FALSE(hearsUser({""}, mode)) << mode;
        // It passes the first handshake, and is somebody else in the second.
        EXPECT_FALSE(hearsUser({right, ""}, mode)) << mode;
        EXPECT_FALSE(hearsUser({right, selfSigned}, mode)) << mode;
    }
    EXPECT_FALSE(hearsUser({right, ""}, "PREFERRED"));
    EXPECT_FALSE(hearsUser({selfSigned}, "VERIFY_CA"));
    EXPECT_FALSE(hearsUser({wrongName}, "VERIFY_IDENTITY"));
}

TEST_F(Tls, ThePasswordLeavesAsItIsOnlyWhenThatWasAskedFor)
{
    for (const auto* plugin : {"mysql_clear_password", "dialog", "caching_sha2_password", "sha256_password"}) {
        for (const auto* mode : {"DISABLED", "PREFERRED"}) {
            const auto heard = heardBy({""}, plugin, mode);
            EXPECT_TRUE(contains(heard, "dba") && !contains(heard, password)) << plugin << " " << mode;
        }
    }
    for (const auto* plugin : {"mysql_clear_password", "dialog"}) {
        EXPECT_FALSE(contains(heardBy({right}, plugin, "VERIFY_IDENTITY"), password)) << plugin;
        EXPECT_TRUE(contains(heardBy({right}, plugin, "VERIFY_IDENTITY", {{"enable-cleartext-plugin", "1"}}), password))
            << plugin;
    }
    const Listener listener({right}, "mysql_clear_password");
    port = std::to_string(listener.port);
    EXPECT_PRED2(contains, refusal(inMode("REQUIRED")), "--enable-cleartext-plugin");
}

} // namespace
} // namespace lockscope::test
