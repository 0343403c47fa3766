#pragma once

#include "core/base/model/text.h"

#include <future>
#include <stop_token>

namespace lockscope::attach {

/// A command of the user's that runs in the background, with its output in a file. It ends with this object.
class ShellCommand {
public:
    ShellCommand(const std::string& command, const Strings& environment, std::string output);
    ~ShellCommand();
    ShellCommand(const ShellCommand&) = delete;
    ShellCommand& operator=(const ShellCommand&) = delete;

    /// Nothing while it runs.
    std::optional<int> status() const;
    std::string lastOutput() const;

private:
    std::string m_output;
    std::stop_source m_stop;
    std::shared_future<int> m_status;
};

} // namespace lockscope::attach
