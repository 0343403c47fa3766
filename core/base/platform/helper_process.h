#pragma once

#include <stop_token>
#include <string>

namespace lockscope::platform {

/// A program that comes with LockScope, and answers each line with a line. It ends with this object.
class HelperProcess {
public:
    /// Looks beside this program, and then where an installation keeps its helpers. Throws Error.
    explicit HelperProcess(const std::string& name);
    ~HelperProcess();
    HelperProcess(const HelperProcess&) = delete;
    HelperProcess& operator=(const HelperProcess&) = delete;

    /// Gives an empty answer if the program has ended. After Cancelled it is of no further use.
    std::string ask(std::string line, const std::stop_token& stop) const;
    bool ended() const;

private:
    int m_process = -1;
    int m_socket = -1;
};

} // namespace lockscope::platform
