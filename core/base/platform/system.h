#pragma once

#include "core/base/model/text.h"

#include <chrono>
#include <stop_token>

namespace lockscope::platform {

/// Why the last system call of this thread failed.
std::string lastError();

bool isRoot();
/// Whether there is a screen to open windows on.
bool hasDisplay();
std::string userName();
/// A short mark that is the same for this user on this machine, and differs elsewhere.
std::string machineMark();
std::string randomHex(std::size_t digits);

/// Reads a line of standard input, without showing it, and so that Ctrl+C still works.
std::string readSecret(const std::string& prompt, const std::stop_token& stop);

void makeNonBlocking(int socket);

struct SocketWait {
    int socket = -1;
    bool toWrite = false;
};

/// Waits at most this long for one of the sockets to be ready, and says whether one is.
bool awaitSockets(const std::vector<SocketWait>& waits, std::chrono::microseconds limit);

} // namespace lockscope::platform
