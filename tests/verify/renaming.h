#pragma once

#include "core/base/model/table.h"
#include "core/sql/lexer.h"
#include "core/sql/quoting.h"

namespace lockscope::test {

/// Gives every table, column and index another name, and every word in a string other letters.
inline std::string renamed(const std::string& text, const Catalog& catalog)
{
    Strings names;
    for (const auto& table : catalog.tables) {
        names.push_back(table.name);
        std::ranges::copy(mapped(table.columns, &Column::name), std::back_inserter(names));
        std::ranges::copy(mapped(table.indexes, &Index::name), std::back_inserter(names));
    }
    return sql::replaceTokens(text, [&](const sql::Token& token) -> std::optional<std::string> {
        if (token.kind == sql::TokenKind::String && token.text.size() > 3 && isLetter(token.text[1]))
            return sql::quoteString("q" + token.value());
        const auto at = std::ranges::find(names, token.text);
        return at == names.end() || token.is("PRIMARY") ? std::nullopt
                                                        : std::optional(fmt::format("`名 {}`", at - names.begin()));
    });
}

} // namespace lockscope::test
