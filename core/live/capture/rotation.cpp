#include "core/live/capture/rotation.h"

#include "core/base/model/error.h"
#include "core/base/store/recording_file.h"

#include <fmt/chrono.h>

#include <filesystem>

namespace lockscope {
namespace {

namespace fs = std::filesystem;

std::string rotationStamp()
{
    using namespace std::chrono;
    const auto now = system_clock::now();
    return fmt::format(".{:%Y%m%dT%H%M%S}.{:03}Z", fmt::gmtime(system_clock::to_time_t(now)),
                       duration_cast<milliseconds>(now.time_since_epoch()).count() % 1000);
}

/// Oldest first.
std::vector<fs::path> closedFilesOf(const fs::path& current)
{
    const auto before = current.stem().string() + ".";
    const auto after = "Z" + current.extension().string();
    constexpr std::string_view stampShape = "00000000T000000.000";
    std::vector<fs::path> found;
    for (const auto& entry : fs::directory_iterator(fs::absolute(current).parent_path())) {
        const auto name = entry.path().filename().string();
        if (name.size() > before.size() && name.starts_with(before) && name.ends_with(after) &&
            hasShape(name.substr(before.size(), name.size() - before.size() - after.size()), stampShape) &&
            isRecordingFile(entry.path()))
            found.push_back(entry.path());
    }
    std::ranges::sort(found);
    return found;
}

} // namespace

bool Rotation::due(const std::string& path, std::chrono::steady_clock::duration openFor) const
{
    std::error_code error;
    return (age.count() > 0 && openFor >= age) || (size > 0 && fs::file_size(path, error) >= size && !error);
}

std::string Rotation::setAside(const std::string& path) const
{
    const fs::path current(path);
    const auto closed =
        (current.parent_path() / current.stem()).string() + rotationStamp() + current.extension().string();
    try {
        fs::rename(current, closed);
        // After a crash, the file needs its journal to be whole again.
        if (fs::exists(path + "-journal"))
            fs::rename(path + "-journal", closed + "-journal");
        const auto all = closedFilesOf(current);
        for (std::size_t i = 0; keep > 0 && i + keep < all.size(); ++i)
            fs::remove(all[i]);
    } catch (const fs::filesystem_error& error) {
        throw Error(say("Cannot rotate {}: {}.", path, error.code().message()));
    }
    return closed;
}

} // namespace lockscope
