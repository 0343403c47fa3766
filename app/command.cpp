#include "app/command.h"

#include "core/model/error.h"

#include <cstdio>

namespace lockscope::app {
namespace {

void writeLine(std::FILE* stream, std::string_view line)
{
    auto text = repairUtf8(line);
    std::ranges::replace_if(
        text, [](char c) { return isAscii(c) && (c < ' ' || c == '\x7F') && c != '\n' && c != '\t'; }, '?');
    text += '\n';
    std::fwrite(text.data(), 1, text.size(), stream);
}

} // namespace

double Invocation::number(const std::string& name, double otherwise) const
{
    if (!has(name))
        return otherwise;
    constexpr double largest = 1e9;
    const auto parsed = toNumber<double>(value(name));
    if (parsed && *parsed > 0 && *parsed <= largest)
        return *parsed;
    throw Error(say("--{} needs a positive number, not '{}'.", name, value(name)));
}

void print(std::string_view line)
{
    writeLine(stdout, line);
}

void report(std::string_view line)
{
    std::fflush(stdout);
    writeLine(stderr, line);
}

} // namespace lockscope::app
