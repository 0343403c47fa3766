#include "core/input/trace/binary_log.h"

#include "core/input/trace/binary_events.h"

#include <zlib.h>

namespace lockscope::trace {
namespace {

constexpr std::string_view plainMagic = "\xFE"
                                        "bin";
constexpr std::string_view encryptedMagic = "\xFD"
                                            "bin";
constexpr std::size_t largestEvent = std::size_t{64} << 20U;

class ByteFile {
public:
    explicit ByteFile(const std::string& path) : m_file(gzopen(path.c_str(), "rbe"), gzclose) {}

    /// Appends that many bytes, and says whether the file had them all.
    bool read(std::size_t count, std::string& bytes)
    {
        const auto had = bytes.size();
        bytes.resize(had + count);
        const int got = m_file ? gzread(m_file.get(), bytes.data() + had, static_cast<unsigned>(count)) : 0;
        bytes.resize(had + static_cast<std::size_t>(std::max(got, 0)));
        return bytes.size() == had + count;
    }

    void skip(std::size_t count) { gzseek(m_file.get(), static_cast<z_off_t>(count), SEEK_CUR); }
    std::size_t position() const { return static_cast<std::size_t>(std::max<z_off_t>(gzoffset(m_file.get()), 0)); }

private:
    std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> m_file;
};

} // namespace

std::optional<Microseconds> startOfBinaryLog(const std::string& path)
{
    std::string start;
    if (!ByteFile(path).read(8, start) || !(start.starts_with(plainMagic) || start.starts_with(encryptedMagic)))
        return std::nullopt;
    return static_cast<Microseconds>(EventBytes(std::string_view(start).substr(4)).number(4)) * oneSecond;
}

void readBinaryLog(const std::string& path, const EntrySink& sink, const Catalog* catalog, Strings& warnings,
                   const std::function<void(std::size_t)>& reached)
{
    ByteFile file(path);
    std::string event;
    if (file.read(plainMagic.size(), event) && event == encryptedMagic)
        throw Error(say("{} is encrypted. Print it with mysqlbinlog --read-from-remote-server, and give that.", path));
    ChangeWriter writer(sink, catalog);
    EventReader reader(writer, sink);
    std::size_t offset = plainMagic.size();
    std::size_t oversized = 0;
    try {
        for (std::size_t count = 0; event.clear(), file.read(EventReader::headerSize, event); ++count) {
            const auto size = EventReader::sizeOf(event);
            if (size > largestEvent) {
                ++oversized;
                file.skip(size - event.size());
            } else if (file.read(size - event.size(), event)) {
                reader.read(event);
            } else {
                break;
            }
            offset += size;
            if (count % 1024 == 0)
                reached(file.position());
        }
        if (!event.empty())
            warnings.push_back(say("{} ends inside an event. What comes before it was read.", path));
    } catch (const DamagedEvent&) {
        warnings.push_back(say("{} is damaged or encrypted from byte {}. What comes before was read.", path, offset));
    }
    writer.endStatement();
    if (const auto left = reader.unreadable() + oversized; left > 0)
        warnings.push_back(
            say("{}: {} events are left out, because they are compressed or "
                "exceed 64 MB. The output of mysqlbinlog --verbose --base64-output=DECODE-ROWS has them.",
                path, left));
}

} // namespace lockscope::trace
