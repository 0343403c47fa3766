#include "core/base/platform/private_folder.h"

#include "core/base/model/error.h"
#include "core/base/model/text.h"

#include <QTemporaryDir>

#include <ctime>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace lockscope::platform {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view folderPrefix = "lockscope-run-";

fs::path temporaryRoot()
{
    // A socket's path has room for about 100 bytes, and the client library reads some characters as options.
    constexpr std::size_t longestRoot = 64;
    if (const char* chosen = std::getenv("TMPDIR");
        chosen && *chosen == '/' && std::string_view(chosen).size() <= longestRoot &&
        std::string_view(chosen).find_first_of(";={}:") == std::string_view::npos)
        return chosen;
    // Memory makes creating tables, which a search does hundreds of times, several times faster.
    constexpr std::uintmax_t roomNeeded = std::uintmax_t{2} << 30U;
    std::error_code error;
    const auto room = fs::space("/dev/shm", error);
    return !error && room.available >= roomNeeded && access("/dev/shm", W_OK) == 0 ? "/dev/shm" : "/tmp";
}

/// A folder is abandoned when nobody holds the lock on it. A very new one may just not be locked yet.
void removeAbandoned(const fs::path& root)
{
    constexpr int secondsToLock = 60;
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(root, error)) {
        if (!entry.path().filename().string().starts_with(folderPrefix))
            continue;
        const int folder = open(entry.path().c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
        if (folder < 0)
            continue;
        struct stat status {};
        if (fstat(folder, &status) == 0 && status.st_uid == geteuid() &&
            (!fs::is_empty(entry.path(), error) || std::time(nullptr) - status.st_mtime > secondsToLock) &&
            flock(folder, LOCK_EX | LOCK_NB) == 0)
            fs::remove_all(entry.path(), error);
        close(folder);
    }
}

} // namespace

PrivateFolder::PrivateFolder()
{
    const auto root = temporaryRoot();
    removeAbandoned(root);
    QTemporaryDir folder(QString::fromStdString((root / folderPrefix).string() + "XXXXXX"));
    if (!folder.isValid())
        throw Error(say("Cannot make a folder in {}: {}. Set TMPDIR to a folder that you can write to.", root.string(),
                        folder.errorString().toStdString()));
    folder.setAutoRemove(false);
    m_path = folder.path().toStdString();
    m_lock = open(m_path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    flock(m_lock, LOCK_EX);
}

PrivateFolder::~PrivateFolder()
{
    std::error_code ignored;
    fs::remove_all(m_path, ignored);
    close(m_lock);
}

} // namespace lockscope::platform
