#include "core/live/connect/option_files.h"

#include "core/base/model/error.h"

#include <QDir>
#include <QFile>
#include <QtEndian>

#include <array>
#include <openssl/evp.h>

namespace lockscope {
namespace {

std::string environment(const char* name)
{
    return qgetenv(name).toStdString();
}

QString inHome(const QString& path)
{
    return path.startsWith("~/") ? QDir::homePath() + path.mid(1) : path;
}

/// Drops a comment, the quotes and the escapes.
std::string optionValue(std::string_view text)
{
    char quote = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (quote != 0 && text[i] == '\\')
            ++i;
        else if ((text[i] == '"' || text[i] == '\'') && (quote == 0 || quote == text[i]))
            quote = quote == 0 ? text[i] : '\0';
        else if (quote == 0 && text[i] == '#')
            text = text.substr(0, i);
    }
    text = trim(text);
    if (text.size() > 1 && (text.front() == '"' || text.front() == '\'') && text.back() == text.front())
        text = text.substr(1, text.size() - 2);
    constexpr std::string_view written = "btnrs\\\"'";
    constexpr std::string_view meant = "\b\t\n\r \\\"'";
    std::string value;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto escape = text[i] == '\\' && i + 1 < text.size() ? written.find(text[i + 1]) : std::string::npos;
        value += escape == std::string::npos ? text[i] : meant[escape];
        i += escape == std::string::npos ? 0 : 1;
    }
    return value;
}

/// The file is four unused bytes, a key, and then each line's length and its AES-128 blocks.
std::string decryptLoginFile(const QByteArray& file, const QString& path)
{
    constexpr qsizetype keyStart = 4;
    constexpr qsizetype keyEnd = 24;
    std::array<unsigned char, 16> key{};
    const std::vector<unsigned char> bytes(file.begin(), file.end());
    for (qsizetype i = keyStart; i < std::min(keyEnd, file.size()); ++i)
        key.at(static_cast<std::size_t>(i - keyStart) % key.size()) ^= bytes[static_cast<std::size_t>(i)];
    const std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)> cipher(EVP_CIPHER_CTX_new(),
                                                                                 EVP_CIPHER_CTX_free);
    std::string text;
    std::vector<unsigned char> line(bytes.size() + key.size());
    for (qsizetype at = keyEnd; at < file.size();) {
        const int length = at + 4 <= file.size() ? qFromLittleEndian<qint32>(bytes.data() + at) : 0;
        at += 4;
        int most = 0;
        int rest = 0;
        if (length <= 0 || length > file.size() - at ||
            EVP_DecryptInit_ex(cipher.get(), EVP_aes_128_ecb(), nullptr, key.data(), nullptr) != 1 ||
            EVP_DecryptUpdate(cipher.get(), line.data(), &most, bytes.data() + at, length) != 1 ||
            EVP_DecryptFinal_ex(cipher.get(), line.data() + most, &rest) != 1)
            throw Error(say("{} is damaged. Make it again with mysql_config_editor.", path.toStdString()));
        text.append(line.begin(), line.begin() + most + rest);
        at += length;
    }
    return text;
}

class OptionReader {
public:
    OptionReader(Strings groups, Strings& warnings) : m_groups(std::move(groups)), m_warnings(warnings) {}

    ClientOptions options;
    Strings groupsSeen;

    void readFile(const QString& path, bool required, int depth = 0)
    {
        if (const auto content = contentOf(inHome(path), required, QFile::WriteOther))
            parse(content->toStdString(), path, depth);
    }

    void readLoginFile()
    {
        const auto path = qEnvironmentVariable("MYSQL_TEST_LOGIN_FILE", inHome("~/.mylogin.cnf"));
        if (const auto content =
                contentOf(path, false, QFile::ReadGroup | QFile::WriteGroup | QFile::ReadOther | QFile::WriteOther))
            parse(decryptLoginFile(*content, path), path, 0);
    }

private:
    std::optional<QByteArray> contentOf(const QString& path, bool required, QFile::Permissions forbidden)
    {
        constexpr qint64 largest = 1 << 20;
        QFile file(path);
        if (!file.open(QFile::ReadOnly)) {
            if (required)
                throw Error(say("Cannot read {}: {}.", path.toStdString(), file.errorString().toStdString()));
            return std::nullopt;
        }
        if (QFileInfo(file).isFile() && file.permissions().testAnyFlags(forbidden)) {
            const auto problem =
                say("{} is open to other users, so it is not read. Run chmod 600 on it.", path.toStdString());
            if (required)
                throw Error(problem);
            m_warnings.push_back(problem);
            return std::nullopt;
        }
        const auto content = file.read(largest);
        return content.startsWith("\xEF\xBB\xBF") ? content.mid(3) : content;
    }

    void include(std::string_view line, int depth)
    {
        constexpr int deepest = 10;
        const auto space = std::min(line.find_first_of(" \t"), line.size());
        const auto path = QString::fromStdString(std::string(trim(line.substr(space))));
        if (depth >= deepest)
            m_warnings.push_back(say("{} is not read: the includes are nested too deeply.", path.toStdString()));
        else if (line.substr(0, space) == "!include")
            readFile(path, false, depth + 1);
        else if (line.substr(0, space) == "!includedir")
            for (const auto& file : QDir(inHome(path)).entryInfoList({"*.cnf"}, QDir::Files, QDir::Name))
                readFile(file.filePath(), false, depth + 1);
    }

    void parse(const std::string& text, const QString& path, int depth)
    {
        std::optional<std::string> group;
        int number = 0;
        for (auto line : split(text, '\n')) {
            ++number;
            line = trim(line);
            if (line.empty() || line[0] == '#' || line[0] == ';')
                continue;
            if (line[0] == '!') {
                include(line, depth);
            } else if (line[0] == '[' && contains(line, "]")) {
                group = trim(line.substr(1, line.find(']') - 1));
                addOnce(groupsSeen, *group);
            } else if (!group || line[0] == '[') {
                throw Error(
                    say("{}, line {}: a group, such as [client], has to come first.", path.toStdString(), number));
            } else if (containsName(m_groups, *group)) {
                const auto end = std::min(line.find_first_of("=#"), line.size());
                const auto name = trim(line.substr(0, end));
                if (line.substr(end).starts_with('='))
                    setOption(options, name, optionValue(line.substr(end + 1)));
                else
                    setOption(options,
                              name.size() >= 3 && std::string_view("password").starts_with(name) ? "ask-password"
                                                                                                 : name,
                              "1");
            }
        }
    }

    Strings m_groups;
    Strings& m_warnings;
};

} // namespace

ClientOptions readDefaults(const OptionSources& sources, Strings& warnings)
{
    Strings groups{"client", "mysql", "client-server", "client-mariadb", "mariadb-client"};
    if (!sources.loginPath.empty())
        groups.push_back(sources.loginPath);
    const auto suffix = sources.groupSuffix.empty() ? environment("MYSQL_GROUP_SUFFIX") : sources.groupSuffix;
    for (const auto& group : Strings(groups))
        addOnce(groups, group + suffix);
    OptionReader reader(groups, warnings);
    for (const auto& [variable, option] : {std::pair("MYSQL_HOST", "host"),
                                           {"MYSQL_TCP_PORT", "port"},
                                           {"MYSQL_UNIX_PORT", "socket"},
                                           {"MYSQL_PWD", "password"}})
        if (const auto value = environment(variable); !value.empty())
            reader.options[option] = value;
    if (!sources.defaultsFile.empty()) {
        reader.readFile(QString::fromStdString(sources.defaultsFile), true);
    } else if (!sources.noDefaults) {
        reader.readFile("/etc/my.cnf", false);
        reader.readFile("/etc/mysql/my.cnf", false);
        if (!environment("MYSQL_HOME").empty())
            reader.readFile(qEnvironmentVariable("MYSQL_HOME") + "/my.cnf", false);
        if (!sources.extraFile.empty())
            reader.readFile(QString::fromStdString(sources.extraFile), true);
        reader.readFile("~/.my.cnf", false);
    }
    reader.readLoginFile();
    // The mysql client would go on with the defaults, and so reach another server than the one that was meant.
    if (!sources.loginPath.empty() && !containsName(reader.groupsSeen, sources.loginPath) &&
        !containsName(reader.groupsSeen, sources.loginPath + suffix))
        throw Error(say("There is no login path '{}'. `mysql_config_editor print --all` lists them.{}",
                        sources.loginPath, warnings.empty() ? "" : " " + join(warnings, " ")));
    if (!sources.groupSuffix.empty() && std::ranges::none_of(reader.groupsSeen, [&](const std::string& seen) {
            return seen.ends_with(suffix) && containsName(groups, seen);
        }))
        throw Error(say("No option file has a group such as [client{}].", suffix));
    return std::move(reader.options);
}

Strings loginPathNames()
{
    Strings warnings;
    OptionReader reader({}, warnings);
    reader.readLoginFile();
    return reader.groupsSeen;
}

} // namespace lockscope
