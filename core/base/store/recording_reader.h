#pragma once

#include "core/base/model/recording.h"

namespace lockscope {

/// Reads a recording file, which a capture may still be writing. Throws Error.
class RecordingReader {
public:
    explicit RecordingReader(const std::string& path);

    /// Checks every entry against its checksum.
    void verify();
    /// The newest moments, at most this many, numbered from 0. Only what is new since the last call is read.
    Recording read(int mostMoments);
    /// The number in the file of the first moment that `read` gave.
    int firstMoment() const { return m_origin.moment; }

    /// How many of each were left out before the first one.
    struct Origin {
        int moment = 0;
        int step = 0;
        int deadlock = 0;
    };
    class File;

private:
    void readNewEntries(int mostMoments);

    std::shared_ptr<File> m_file;
    Origin m_origin;
    Recording m_kept; ///< With the file's own numbers.
    std::int64_t m_catalogChecksum = -1;
};

} // namespace lockscope
