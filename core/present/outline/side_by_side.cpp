#include "core/present/outline/side_by_side.h"

namespace lockscope {
namespace {

/// The statement of a line that starts with its session, as in `A: BEGIN;`.
std::string statementOf(const DiffLine& line)
{
    std::string_view text = line.text;
    if (!line.session.empty() && (text.starts_with(line.session + ":") || text.starts_with(line.session + " ")))
        text = trimLeft(text.substr(line.session.size() + 1));
    return std::string(text.ends_with(';') ? text.substr(0, text.size() - 1) : text);
}

/// A new statement goes beside the removed one that it replaces. Moved ones stand alone.
std::vector<DiffRow> paired(const std::vector<DiffLine>& diff)
{
    std::vector<DiffRow> rows;
    std::size_t unanswered = 0;
    for (const auto& line : diff) {
        const DiffRow::Side side{line.change, statementOf(line)};
        const auto answers = [&](const DiffRow& row) {
            return row.session == line.session && row.before.change == Change::Removed;
        };
        while (unanswered < rows.size() && !answers(rows[unanswered]))
            ++unanswered;
        if (line.change == Change::Added && unanswered < rows.size())
            rows[unanswered++].after = side;
        else if (line.change == Change::Added || line.change == Change::MovedHere)
            rows.push_back({line.session, {}, side});
        else
            rows.push_back({line.session, side, line.change == Change::Same ? side : DiffRow::Side()});
        if (line.change == Change::Same)
            unanswered = rows.size();
    }
    return rows;
}

void shorten(DiffRow& row)
{
    const bool reworded = !row.before.text.empty() && !row.after.text.empty();
    auto [before, after] =
        reworded ? differingParts(row.before.text, row.after.text) : std::pair<TextRange, TextRange>();
    // Nothing of a change to the schema may be folded away.
    if (row.session.empty())
        after = {0, row.after.text.size()};
    auto shortBefore = shortSql(row.before.text);
    auto shortAfter = shortSql(row.after.text);
    if (shortBefore == shortAfter || row.session.empty() || contains(shortAfter, "×") || contains(shortAfter, ", …")) {
        shortBefore = shortSql(row.before.text, before);
        shortAfter = shortSql(row.after.text, after);
    }
    row.before.text = std::move(shortBefore);
    row.after.text = std::move(shortAfter);
}

} // namespace

std::vector<DiffRow> sideBySide(const std::vector<DiffLine>& diff, bool whole)
{
    auto all = paired(diff);
    const auto changed = [&](std::size_t i, const std::string& session) {
        return i < all.size() && all[i].session == session &&
               (all[i].before.change != Change::Same || all[i].after.change != Change::Same);
    };
    const auto far = [&](std::size_t i, const std::string& session) {
        return i < all.size() && all[i].session == session && !changed(i - 1, session) && !changed(i, session) &&
               !changed(i + 1, session);
    };
    std::vector<DiffRow> rows;
    for (std::size_t i = 0; i < all.size(); ++i) {
        const auto& session = all[i].session;
        if (!whole && far(i, session) && (far(i - 1, session) || far(i + 1, session))) {
            if (!far(i - 1, session))
                rows.push_back({session});
            ++rows.back().folded;
            continue;
        }
        auto& row = rows.emplace_back(all[i]);
        if (!whole)
            shorten(row);
        if (row.before.change == Change::Removed && row.after.change == Change::Added)
            std::tie(row.before.differs, row.after.differs) = differingParts(row.before.text, row.after.text);
    }
    return rows;
}

Strings foldedDiff(const std::vector<DiffLine>& diff)
{
    Strings lines;
    std::optional<std::string> session;
    for (const auto& row : sideBySide(diff, false)) {
        if (std::exchange(session, row.session) != row.session)
            lines.push_back("@@ " + (row.session.empty() ? say("Schema") : row.session) + " @@");
        if (row.folded > 0)
            lines.push_back(
                "  … " + counted(static_cast<std::size_t>(row.folded), "unchanged statement", "unchanged statements"));
        if (!row.before.text.empty())
            lines.push_back(DiffLine{row.before.change, "", row.before.text}.written());
        if (row.after.change != Change::Same)
            lines.push_back(DiffLine{row.after.change, "", row.after.text}.written());
    }
    return lines;
}

} // namespace lockscope
