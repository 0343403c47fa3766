#pragma once

#include "core/input/trace/table_export.h"

namespace lockscope::trace {

/// What a log's first lines tell about the rest.
struct TextLayout {
    LogFormat format = LogFormat::General;
    bool inJson = false; ///< Each line is a field of a container's or a log service's JSON.
    std::string prefix;  ///< What a journal or the like puts before the lines, as seen once.
    std::optional<ExportLayout> table;
    char lineEnd = '\n';
    bool joinedRecords = false; ///< Its JSON has many records on a line.
    Strings csvColumns;         ///< Of a CSV whose column `message` has the log's lines.
};

std::optional<TextLayout> textLayoutOf(std::string_view start);

/// Cuts a log's text into lines, takes off their wrappers, and passes them to its format's parser.
class TextLogReader {
public:
    TextLogReader(TextLayout layout, std::unique_ptr<LineParser> parser)
        : m_layout(std::move(layout)), m_parser(std::move(parser))
    {
    }

    void feed(std::string_view piece);
    void finish();

private:
    void feedLines(std::string_view piece);
    void unwrap(std::string_view line);
    void pass(std::string_view line);

    TextLayout m_layout;
    std::unique_ptr<LineParser> m_parser;
    std::string m_partialLine;
    std::string m_partialMessage;
    bool m_inString = false;
    bool m_escaped = false;
};

} // namespace lockscope::trace
