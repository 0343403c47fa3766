#pragma once

#include "tests/support/support.h"

#include <QProcess>

#include <csignal>

namespace lockscope::test {

/// The built `lockscope`, while it runs.
class RunningProgram {
public:
    explicit RunningProgram(const Strings& arguments)
    {
        QStringList list;
        std::ranges::transform(arguments, std::back_inserter(list), QString::fromStdString);
        m_process.setProcessChannelMode(QProcess::MergedChannels);
        m_process.start(LOCKSCOPE_PROGRAM, list);
        m_process.waitForStarted(-1);
    }

    /// Waits until it has printed this, on either stream.
    testing::AssertionResult prints(std::string_view text)
    {
        eventually([&] {
            const bool running = m_process.state() == QProcess::Running;
            m_process.waitForReadyRead(10);
            m_output += m_process.readAll().toStdString();
            return contains(m_output, text) || !running;
        });
        return testing::AssertionResult(contains(m_output, text)) << m_output;
    }

    /// Gives its exit status, or -1 if it goes on until one of its own time limits would have ended it.
    int interrupt(int signal = SIGINT)
    {
        constexpr int belowEveryLimit = 9000;
        kill(static_cast<pid_t>(m_process.processId()), signal);
        return m_process.waitForFinished(belowEveryLimit) ? m_process.exitCode() : -1;
    }

private:
    QProcess m_process;
    std::string m_output;
};

} // namespace lockscope::test
