#include "core/base/platform/files.h"

#include "core/base/model/error.h"
#include "core/base/platform/system.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace lockscope::platform {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view draftPrefix = ".lockscope-draft-";

[[noreturn]] void failToWrite(const std::string& name, const std::string& cause)
{
    throw Error(say("Cannot write {}: {}.", name, cause));
}

/// A lock on a byte that is never read, written or locked by SQLite.
struct flock claimOnFile()
{
    return {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = off_t{1} << 40U, .l_len = 1};
}

bool isClaimed(const fs::path& path)
{
    const int descriptor = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    auto claim = claimOnFile();
    const bool claimed = fcntl(descriptor, F_OFD_GETLK, &claim) == 0 && claim.l_type != F_UNLCK;
    close(descriptor);
    return claimed;
}

/// An empty draft may just not be claimed yet.
void removeAbandonedDrafts(const fs::path& folder)
{
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(folder, error))
        if (entry.path().filename().string().starts_with(draftPrefix) && entry.is_regular_file(error) &&
            entry.file_size(error) > 0 && !isClaimed(entry.path()))
            fs::remove(entry.path(), error);
}

bool writeAll(int descriptor, std::string_view content)
{
    while (!content.empty()) {
        const auto count = write(descriptor, content.data(), content.size());
        if (count < 0 && errno != EINTR)
            return false;
        content.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    }
    return true;
}

void refuseReadOnly(const std::string& path)
{
    if (access(path.c_str(), F_OK) == 0 && access(path.c_str(), W_OK) != 0)
        failToWrite(path, lastError());
}

/// Also follows a link to a file that does not exist yet.
fs::path resolved(const std::string& name, std::error_code& error)
{
    constexpr int mostLinks = 40;
    auto path = fs::absolute(name, error);
    for (int i = 0; i < mostLinks && fs::is_symlink(path, error); ++i)
        path = path.parent_path() / fs::read_symlink(path, error);
    return fs::weakly_canonical(path, error);
}

/// Such as `/dev/stdout` or a pipe, which are written into and never replaced.
bool isStream(const std::string& path)
{
    std::error_code ignored;
    return fs::is_other(path, ignored);
}

} // namespace

std::uintmax_t sizeOfFile(const std::string& path)
{
    std::error_code error;
    const auto size = std::filesystem::file_size(path, error);
    return error ? 0 : size;
}

void requireReadable(const std::string& path)
{
    if (access(path.c_str(), R_OK) != 0)
        throw Error(say("Cannot read {}: {}.", path, lastError()));
}

void writeFile(const std::string& path, std::string_view content, Readers readers)
{
    if (isStream(path)) {
        const int descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC);
        const auto cause = descriptor >= 0 && writeAll(descriptor, content) ? "" : lastError();
        close(descriptor);
        if (!cause.empty())
            failToWrite(path, cause);
        return;
    }
    refuseReadOnly(path);
    const NewFile file(path, readers);
    file.write(content);
    file.replaceTarget();
}

void requireWritable(const std::string& path)
{
    refuseReadOnly(path);
    if (!isStream(path))
        const NewFile trial(path, Readers::Owner);
}

NewFile::NewFile(const std::string& target, Readers readers) : m_name(target)
{
    std::error_code error;
    m_target = resolved(target, error);
    if (error)
        failToWrite(m_name, error.message());
    const auto older = fs::status(m_target, error);
    if (fs::exists(older)) {
        if (!fs::is_regular_file(older))
            failToWrite(m_name, say("it is not an ordinary file"));
        if (isClaimed(m_target))
            failToWrite(m_name, say("a capture is still recording into it"));
    }
    removeAbandonedDrafts(m_target.parent_path());
    constexpr std::size_t nameDigits = 12;
    m_path = m_target.parent_path() / (std::string(draftPrefix) + randomHex(nameDigits));
    m_descriptor = open(m_path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                        readers == Readers::Owner || fs::exists(older) ? S_IRUSR | S_IWUSR : DEFFILEMODE);
    if (m_descriptor < 0)
        failToWrite(m_name, lastError());
    if (fs::exists(older))
        fs::permissions(m_path, older.permissions() | fs::perms::owner_write, error);
    auto claim = claimOnFile();
    fcntl(m_descriptor, F_OFD_SETLK, &claim);
}

NewFile::~NewFile()
{
    std::error_code ignored;
    fs::remove(m_path, ignored);
    close(m_descriptor);
}

void NewFile::write(std::string_view content) const
{
    if (!writeAll(m_descriptor, content) || fsync(m_descriptor) != 0)
        failToWrite(m_name, lastError());
}

void NewFile::replaceTarget() const
{
    std::error_code error;
    fs::rename(m_path, m_target, error);
    if (error)
        failToWrite(m_name, error.message());
}

} // namespace lockscope::platform
