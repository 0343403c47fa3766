#pragma once

#include <filesystem>

namespace lockscope::platform {

/// A folder that only this user can enter. Making one also removes those that a crashed LockScope left behind.
class PrivateFolder {
public:
    PrivateFolder();
    ~PrivateFolder();
    PrivateFolder(const PrivateFolder&) = delete;
    PrivateFolder& operator=(const PrivateFolder&) = delete;

    const std::filesystem::path& path() const { return m_path; }

private:
    std::filesystem::path m_path;
    int m_lock = -1;
};

} // namespace lockscope::platform
