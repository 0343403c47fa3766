#include "core/present/resources/scenario_file.h"

#include "core/input/report/encoding.h"
#include "core/input/report/paste.h"
#include "core/input/report/text_file.h"
#include "core/sql/lexer.h"

#include <QCoreApplication>
#include <QDir>
#include <QFile>

namespace lockscope {
namespace {

/// A lesson's title, goal and notes take one line each, and are translated line by line.
std::string withTranslatedComments(std::string_view text)
{
    return join(
        mapped(
            split(text, '\n'),
            [](std::string_view line) {
                for (const std::string_view start : {"-- title: ", "-- Goal: ", "-- Takeaway: ", "-- Servers: ", "-- "})
                    if (line.starts_with(start))
                        return std::string(start) +
                               QCoreApplication::translate("lessons", std::string(line.substr(start.size())).c_str())
                                   .toStdString();
                return std::string(line);
            }),
        "\n");
}

/// An escape inside quotes may be data, but one outside them came from a terminal.
bool isColoured(std::string_view text)
{
    if (!contains(text, "\x1b"))
        return false;
    for (auto token = sql::tokenAt(text, 0); token.kind != sql::TokenKind::End; token = sql::tokenAt(text, token.end()))
        if (token.text == "\x1b")
            return true;
    return false;
}

} // namespace

const std::vector<Lesson>& lessons()
{
    static const auto all = [] {
        std::vector<Lesson> found;
        for (const auto& entry : QDir(":/lessons").entryInfoList(QDir::Files, QDir::Name)) {
            QFile file(entry.filePath());
            file.open(QIODevice::ReadOnly);
            auto text = withTranslatedComments(file.readAll().toStdString());
            // A file is named `POSITION-NAME.sql`.
            found.push_back(
                {entry.baseName().section('-', 1).toStdString(), parseScenario(text).title, std::move(text)});
        }
        return found;
    }();
    return all;
}

std::string readScenarioText(const InputFile& input)
{
    const auto& path = input.path;
    constexpr std::string_view prefix = "lesson:";
    if (path.starts_with(prefix)) {
        const auto name = path.substr(prefix.size());
        if (const auto* lesson = findIf(lessons(), [&](const Lesson& each) { return each.name == name; }))
            return lesson->text;
        throw Error(say("There is no lesson '{}'. `lockscope lessons` lists them.", name));
    }
    constexpr std::size_t largestScenario = std::size_t{64} << 20U;
    const auto bytes = readWholeFile(input, largestScenario);
    try {
        auto text = decodeFile(bytes);
        if (isColoured(text))
            return paste::withoutColours(text);
        return text;
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", path, error.what()));
    }
}

} // namespace lockscope
