#pragma once

#include "core/base/platform/private_folder.h"
#include "core/server/installed.h"

#include <QByteArray>

#include <fstream>
#include <map>

namespace lockscope::test {

/// Keeps a test away from the user's option files, profiles and keychain.
class OwnHome {
public:
    OwnHome()
    {
        for (const auto* name : {"MYSQL_HOST", "MYSQL_TCP_PORT", "MYSQL_UNIX_PORT", "MYSQL_PWD", "MYSQL_HOME",
                                 "MYSQL_GROUP_SUFFIX", "MYSQL_TEST_LOGIN_FILE", "SSH_AUTH_SOCK"})
            set(name, "");
        // The installed servers and their cached data stay where they are.
        for (const auto& [name, usual] : {std::pair("XDG_DATA_HOME", "/.local/share"), {"XDG_CACHE_HOME", "/.cache"}})
            if (qEnvironmentVariableIsEmpty(name))
                set(name, qgetenv("HOME").toStdString() + usual);
        set("HOME", path(""));
        set("XDG_CONFIG_HOME", path("config"));
        set("DBUS_SESSION_BUS_ADDRESS", "unix:path=" + path("no-bus"));
    }
    ~OwnHome()
    {
        for (const auto& [name, value] : m_before)
            apply(name, value);
    }
    OwnHome(const OwnHome&) = delete;
    OwnHome& operator=(const OwnHome&) = delete;

    void set(const std::string& name, const std::string& value)
    {
        m_before.emplace(name, qgetenv(name.c_str()).toStdString());
        apply(name, value);
    }

    std::string path(const std::string& name) const { return m_folder.path() / name; }

    std::string write(const std::string& name, const std::string& text) const
    {
        std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
        std::ofstream(path(name), std::ios::binary) << text;
        std::filesystem::permissions(path(name), std::filesystem::perms::owner_all);
        return path(name);
    }

private:
    static void apply(const std::string& name, const std::string& value)
    {
        value.empty() ? qunsetenv(name.c_str()) : qputenv(name.c_str(), QByteArray::fromStdString(value));
    }

    platform::PrivateFolder m_folder;
    std::map<std::string, std::string> m_before;
};

/// The message of the Error that `work` throws; empty when it throws none.
inline std::string complaintOf(const std::function<void()>& work)
{
    try {
        work();
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    return "";
}

} // namespace lockscope::test
