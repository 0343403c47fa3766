#pragma once

#include "core/base/platform/private_folder.h"
#include "core/search/scan/scanner.h"
#include "tests/support/support.h"

namespace lockscope::test {

/// A dump and a general log, written as a small application would leave them.
class LoggedApp {
public:
    explicit LoggedApp(std::string dump) : m_dump(std::move(dump)) {}

    /// Sends each statement of the script as it is.
    LoggedApp& send(const std::string& script);
    /// One transaction for each row of values, which take the places of `{0}`, `{1}` and so on.
    LoggedApp& run(const std::string& script, const std::vector<std::vector<int>>& values);

    std::string logFile() const { return write("query.log", m_log); }
    std::string dumpFile() const { return write("dump.sql", m_dump); }
    std::string write(const std::string& name, const std::string& content) const;
    std::string path(const std::string& name) const { return m_folder.path() / name; }

    /// Also checks that every finding's scenario replays to a deadlock.
    scan::Report scan(const std::string& server = {}, scan::Options options = {}) const;

private:
    platform::PrivateFolder m_folder;
    std::string m_dump;
    std::string m_log = "Time                 Id Command    Argument\n";
};

/// `CREATE TABLE name (id INT PRIMARY KEY, n INT NOT NULL DEFAULT 0)` with the rows 1 to `rows`.
std::string counterTable(const std::string& name, int rows = 9);

/// The tables of each finding, and then each reason for being undecided.
Strings outcomeOf(const scan::Report& report);

} // namespace lockscope::test
