#include "core/input/report/encoding.h"

#include "core/base/model/error.h"

#include <QStringDecoder>

#include <map>

namespace lockscope {
namespace {

/// Where MySQL's name is not the usual one, or means something else. Empty for the others.
std::string usualNameOf(const std::string& characterSet)
{
    static const std::map<std::string, const char*> names{
        {"latin1", "windows-1252"}, {"latin2", "ISO-8859-2"},   {"gbk", "GBK"},
        {"gb2312", "GBK"},          {"gb18030", "GB18030"},     {"big5", "Big5"},
        {"sjis", "Shift_JIS"},      {"cp932", "windows-31j"},   {"ujis", "EUC-JP"},
        {"euckr", "EUC-KR"},        {"cp1250", "windows-1250"}, {"cp1251", "windows-1251"},
        {"koi8r", "KOI8-R"},        {"ucs2", "UTF-16BE"},       {"utf16", "UTF-16BE"},
        {"utf16le", "UTF-16LE"},    {"utf32", "UTF-32BE"}};
    const auto found = names.find(lower(characterSet));
    return found == names.end() ? "" : found->second;
}

} // namespace

Decoder::Decoder(const std::string& encoding)
    : m_decoder(
          std::make_unique<QStringDecoder>((usualNameOf(encoding).empty() ? encoding : usualNameOf(encoding)).c_str()))
{
    if (!m_decoder->isValid())
        throw Error(
            say("There is no encoding '{}'. Names are such as utf-8, latin1, gbk, big5 or shift_jis.", encoding));
}

Decoder::~Decoder() = default;

std::string Decoder::decode(std::string_view bytes)
{
    return QString(m_decoder->decode(QByteArrayView(bytes.data(), std::ssize(bytes)))).toStdString();
}

bool Decoder::damaged() const
{
    return m_decoder->hasError();
}

std::string encodingOf(std::string_view start, const std::string& named)
{
    if (const auto marked = QStringConverter::encodingForData(QByteArrayView(start.data(), std::ssize(start))))
        return *marked == QStringConverter::Utf8 ? "" : QStringConverter::nameForEncoding(*marked);
    return lower(replaceAll(named, "-", "")).starts_with("utf8") ? "" : named;
}

std::optional<std::string> fromCharacterSet(std::string_view bytes, const std::string& characterSet)
{
    if (usualNameOf(characterSet).empty())
        return isUtf8(bytes) ? std::optional<std::string>(bytes) : std::nullopt;
    Decoder decoder(characterSet);
    auto text = decoder.decode(bytes);
    return decoder.damaged() ? std::nullopt : std::optional(std::move(text));
}

std::string bestEffortUtf8(std::string_view bytes)
{
    if (isUtf8(bytes))
        return std::string(bytes);
    // Servers cut a statement in the middle of a character.
    return repairUtf8(dropPartialCharacter(bytes));
}

std::string encodingWarning(std::string_view bytes)
{
    if (isUtf8(dropPartialCharacter(bytes)) && !contains(bytes, {"\0", 1}))
        return "";
    return say("Some bytes are not UTF-8 text, and are not read as any. Name the encoding with "
               "--encoding, or in the open dialog.");
}

std::string decodeFile(std::string_view bytes)
{
    if (isUtf8(bytes) && !contains(bytes.substr(0, 4), {"\0", 1}))
        return std::string(bytes.substr(bytes.starts_with("\uFEFF") ? 3 : 0));

    const auto lines = split(bytes, '\n');
    const auto line = std::ranges::find_if(lines, [](std::string_view each) {
        return !isUtf8(each) || contains(each, {"\0", 1});
    });
    throw Error(say("line {} is not UTF-8. Name the file's encoding with --encoding, or in the open dialog.",
                    line - lines.begin() + 1));
}

} // namespace lockscope
