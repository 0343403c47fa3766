#include "core/live/capture/error_log.h"

#include "core/base/platform/files.h"
#include "core/input/report/parser.h"

#include <filesystem>
#include <fstream>
#include <set>

namespace lockscope {
namespace {

constexpr std::uintmax_t mostUnread = std::uintmax_t{8} << 20U;

} // namespace

std::string deadlockIdentity(const Deadlock& deadlock)
{
    auto members = mapped(deadlock.transactions,
                          [](const Transaction& each) { return fmt::format("{}:{}", each.thread, each.id); });
    std::ranges::sort(members);
    return join(members, " ");
}

ErrorLog::ErrorLog(std::string path) : m_path(std::move(path)), m_position(platform::sizeOfFile(m_path)) {}

bool ErrorLog::readable() const
{
    std::error_code error;
    return std::filesystem::is_regular_file(m_path, error) && std::ifstream(m_path).good();
}

void ErrorLog::readMore()
{
    const auto size = platform::sizeOfFile(m_path);
    // A shorter file has been rotated.
    m_position = std::max(size < m_position ? 0 : m_position, size - std::min(size, mostUnread));
    if (m_position == size)
        return;
    std::ifstream file(m_path, std::ios::binary);
    std::string added(size - m_position, '\0');
    file.seekg(static_cast<std::streamoff>(m_position)).read(added.data(), std::ssize(added));
    m_text.append(added, 0, static_cast<std::size_t>(file.gcount()));
    m_position = size;
}

std::vector<Deadlock> ErrorLog::deadlocksBefore(const Deadlock& latest)
{
    readMore();
    auto logged = parseReport(m_text).deadlocks;
    const auto previous = std::exchange(m_latest, deadlockIdentity(latest));
    const auto end = std::ranges::find(logged, m_latest, deadlockIdentity);
    if (end == logged.end()) {
        m_text.clear();
        return {};
    }
    // A deadlock's first line comes after its banner, so the cut has to be made in the one before.
    std::size_t start = 0;
    for (int line = 1; end != logged.begin() && line < std::prev(end)->firstLine; ++line)
        start = m_text.find('\n', start) + 1;
    m_text.erase(0, start);
    logged.erase(end, logged.end());
    if (const auto known = std::ranges::find(logged, previous, deadlockIdentity); known != logged.end())
        logged.erase(logged.begin(), known);
    // With innodb_status_output, the log repeats the latest deadlock every 15 seconds.
    std::set seen{previous};
    std::erase_if(logged, [&](const Deadlock& each) { return !seen.insert(deadlockIdentity(each)).second; });
    return logged;
}

} // namespace lockscope
