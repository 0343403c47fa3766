#pragma once

#include <filesystem>
#include <string_view>

namespace lockscope::platform {

/// Throws Error.
void requireReadable(const std::string& path);

/// Replaces the file atomically. Throws Error, and then leaves an older file as it was.
void writeFile(const std::string& path, std::string_view content);
/// Throws now the Error that `writeFile` would throw for this path, so that a bad path costs no work.
void requireWritable(const std::string& path);

/// A new file beside its target, which takes the target's place once it is whole. For as long as this object lives,
/// no other one replaces that file. Making one also removes those that a crashed LockScope left in the folder.
class NewFile {
public:
    enum class Readers { Owner, Everyone };

    /// `readers` counts only when there is no older file to take the permissions from. Throws Error.
    NewFile(const std::string& target, Readers readers);
    ~NewFile();
    NewFile(const NewFile&) = delete;
    NewFile& operator=(const NewFile&) = delete;

    /// Where it is until `replaceTarget`.
    const std::filesystem::path& path() const { return m_path; }
    const std::filesystem::path& target() const { return m_target; }
    void write(std::string_view content) const;
    void replaceTarget() const;

private:
    std::string m_name;
    std::filesystem::path m_target;
    std::filesystem::path m_path;
    int m_descriptor = -1;
};

} // namespace lockscope::platform
