#pragma once

#include <filesystem>
#include <string_view>

namespace lockscope::platform {

/// Throws Error.
void requireReadable(const std::string& path);
/// 0 for anything but a regular file.
std::uintmax_t sizeOfFile(const std::string& path);

/// Who may read a new file. One that replaces an older file takes that one's permissions.
enum class Readers {
    Owner,   ///< For whatever holds the user's real values.
    Everyone ///< As far as the umask allows.
};

inline Readers readersOf(bool masked)
{
    return masked ? Readers::Everyone : Readers::Owner;
}

/// Replaces the file atomically. Throws Error, and then leaves an older file as it was.
void writeFile(const std::string& path, std::string_view content, Readers readers = Readers::Owner);
/// Throws now the Error that `writeFile` would throw for this path, so that a bad path costs no work.
void requireWritable(const std::string& path);

/// A new file beside its target, which takes the target's place once it is whole. For as long as this object lives,
/// no other one replaces that file. Making one also removes those that a crashed LockScope left in the folder.
class NewFile {
public:
    /// Throws Error.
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
