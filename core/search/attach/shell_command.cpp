#include "core/search/attach/shell_command.h"

#include "core/base/platform/process.h"
#include "core/input/report/text_file.h"

namespace lockscope::attach {

using namespace std::chrono_literals;

ShellCommand::ShellCommand(const std::string& command, const Strings& environment, std::string output)
    : m_output(std::move(output)), m_status(std::async(std::launch::async, [this, command, environment] {
          return platform::runForUser(
              platform::underShell(R"(exec sh -c "$1" </dev/null >"$0" 2>&1)", m_output, {command}), environment,
              m_stop.get_token());
      }))
{
}

ShellCommand::~ShellCommand()
{
    m_stop.request_stop();
    m_status.wait();
}

std::optional<int> ShellCommand::status() const
{
    return m_status.wait_for(0s) == std::future_status::ready ? std::optional(m_status.get()) : std::nullopt;
}

std::string ShellCommand::lastOutput() const
{
    // Some languages put the error above its stack trace, and others below.
    constexpr std::size_t shownAtEachEnd = 300;
    std::string kept;
    TextFile file(m_output);
    for (auto piece = file.read(); !piece.empty(); piece = file.read())
        if (kept.append(piece).size() > 2 * shownAtEachEnd)
            kept.replace(shownAtEachEnd, kept.size() - 2 * shownAtEachEnd, "…\n…");
    return repairUtf8(trim(kept));
}

} // namespace lockscope::attach
