#include "core/input/trace/log_time.h"

#include <chrono>
#include <fmt/chrono.h>

namespace lockscope::trace {
namespace {

/// Takes between `least` and `most` digits; -1 when there are too few.
int takeDigits(std::string_view& text, std::size_t least, std::size_t most)
{
    int value = 0;
    std::size_t count = 0;
    for (; count < most && count < text.size() && isDigit(text[count]); ++count)
        value = value * 10 + (text[count] - '0');
    text.remove_prefix(count);
    return count < least ? -1 : value;
}

bool takeSign(std::string_view& text, char sign)
{
    const bool there = text.starts_with(sign);
    text.remove_prefix(there ? 1 : 0);
    return there;
}

Microseconds takeFraction(std::string_view& text)
{
    Microseconds value = 0;
    if (takeSign(text, '.'))
        for (auto unit = oneSecond / 10; !text.empty() && isDigit(text[0]); unit /= 10, text.remove_prefix(1))
            value += unit * (text[0] - '0');
    return value;
}

/// -1 when it is not `H:MM:SS`.
Microseconds takeClock(std::string_view& text)
{
    const int hour = takeDigits(text, 1, 3);
    const int minute = takeSign(text, ':') ? takeDigits(text, 2, 2) : -1;
    const int second = takeSign(text, ':') ? takeDigits(text, 2, 2) : -1;
    if (hour < 0 || minute < 0 || second < 0)
        return -1;
    return ((hour * 60 + minute) * 60 + second) * oneSecond + takeFraction(text);
}

} // namespace

Microseconds takeTime(std::string_view& text)
{
    auto rest = text;
    const bool dashed = rest.size() > 4 && rest[4] == '-';
    const int year = takeDigits(rest, dashed ? 4 : 2, dashed ? 4 : 2);
    const int month = takeSign(rest, '-') == dashed ? takeDigits(rest, 2, 2) : -1;
    const int day = takeSign(rest, '-') == dashed ? takeDigits(rest, 2, 2) : -1;
    if (year < 0 || month < 1 || month > 12 || day < 1 || day > 31 || !(takeSign(rest, 'T') || takeSign(rest, ' ')))
        return 0;
    takeSign(rest, ' ');
    const auto clock = takeClock(rest);
    if (clock < 0)
        return 0;
    if (!takeSign(rest, 'Z') && rest.size() >= 6 && (rest[0] == '+' || rest[0] == '-') && rest[3] == ':')
        rest.remove_prefix(6);
    text = rest;
    const std::chrono::sys_days date = std::chrono::year(dashed ? year : 2000 + year) / month / day;
    return std::chrono::microseconds(date.time_since_epoch()).count() + clock;
}

Microseconds durationOf(std::string_view text)
{
    if (contains(text, ":"))
        return std::max<Microseconds>(takeClock(text), 0);
    const auto whole = takeDigits(text, 0, 9) * oneSecond;
    return whole + takeFraction(text);
}

std::string timeText(Microseconds time)
{
    return fmt::format("{:%F %T}", fmt::gmtime(static_cast<std::time_t>(time / oneSecond)));
}

} // namespace lockscope::trace
