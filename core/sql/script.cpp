#include "core/sql/script.h"
#include "core/sql/lexer.h"

namespace lockscope::sql {

Piece readStatement(std::string_view script, std::size_t offset, std::string_view delimiter)
{
    Piece piece{.offset = offset, .next = script.size()};
    std::size_t end = offset;
    for (auto token = tokenAt(script, offset); token.kind != TokenKind::End; token = tokenAt(script, token.end())) {
        if (token.unclosed)
            piece.unclosedAt = token.offset;
        const bool opaque =
            token.kind == TokenKind::String || token.kind == TokenKind::QuotedName || token.kind == TokenKind::Comment;
        // A delimiter such as `$$` can be glued to the word before it.
        const auto inside = opaque
                                ? std::string_view::npos
                                : script.substr(token.offset, token.text.size() + delimiter.size() - 1).find(delimiter);
        if (inside != std::string_view::npos) {
            end = inside > 0 ? token.offset + inside : end;
            piece.next = token.offset + inside + delimiter.size();
            piece.terminated = true;
            break;
        }
        if (token.kind != TokenKind::Comment || token.text.starts_with("/*"))
            end = token.end();
    }
    piece.text = trim(script.substr(offset, end - offset));
    return piece;
}

std::vector<Piece> splitScript(std::string_view script)
{
    std::vector<Piece> pieces;
    std::string delimiter = ";";
    for (auto token = tokenAt(script, 0); token.kind != TokenKind::End;) {
        std::size_t next = token.end();
        if (token.is("DELIMITER")) {
            next = std::min(script.find('\n', next), script.size());
            if (const auto chosen = trim(script.substr(token.end(), next - token.end())); !chosen.empty())
                delimiter = chosen;
        } else if (token.kind != TokenKind::Comment || token.unclosed || !tokenize(token.text).empty()) {
            auto piece = readStatement(script, token.offset, delimiter);
            next = piece.next;
            if (!piece.text.empty())
                pieces.push_back(std::move(piece));
        }
        token = tokenAt(script, next);
    }
    return pieces;
}

std::string withoutDefiner(std::string_view statement)
{
    const auto tokens = tokenize(statement);
    if (tokens.empty() || !tokens[0].isAny({"CREATE", "ALTER"}))
        return std::string(statement);
    for (std::size_t i = 1;
         i + 3 < tokens.size() && !tokens[i].isAny({"TABLE", "VIEW", "TRIGGER", "PROCEDURE", "FUNCTION", "EVENT"});
         ++i) {
        if (tokens[i].is("DEFINER") && tokens[i + 1].is("=") && !tokens[i + 2].is("CURRENT_USER")) {
            const auto& last = tokens[i + 3].kind == TokenKind::Variable ? tokens[i + 3] : tokens[i + 2];
            return std::string(statement.substr(0, tokens[i].offset)).append(statement.substr(last.end()));
        }
    }
    return std::string(statement);
}

std::string withPlainSpaces(std::string_view text)
{
    constexpr std::string_view noBreakSpace = "\u00A0";
    if (!contains(text, noBreakSpace))
        return std::string(text);
    return replaceTokens(replaceAll(text, "--\u00A0", "-- "), [&](const Token& token) {
        const bool quoted = token.kind == TokenKind::String || token.kind == TokenKind::QuotedName;
        return quoted ? std::nullopt : std::optional(replaceAll(token.text, noBreakSpace, " "));
    });
}

bool hasCode(std::string_view text)
{
    return !tokenize(text).empty();
}

bool hasSeveralStatements(std::string_view text)
{
    return contains(text, ";") && mentions(text, {";"}) && !mentions(text, {"ATOMIC"});
}

std::vector<std::string_view> blockCommentsIn(std::string_view text)
{
    std::vector<std::string_view> comments;
    for (auto token = tokenAt(text, 0); token.kind != TokenKind::End; token = tokenAt(text, token.end()))
        if (token.kind == TokenKind::Comment && !token.unclosed && token.text.starts_with("/*"))
            comments.push_back(token.text.substr(2, token.text.size() - 4));
    return comments;
}

bool endsUnclosed(std::string_view text)
{
    return std::ranges::any_of(tokenize(text), &Token::unclosed);
}

std::string upToLastWholePart(std::string_view text)
{
    auto end = text.size();
    int depth = 0;
    std::optional<int> open;
    for (const auto& token : tokenize(text)) {
        depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
        if (token.offset > 0 && token.isAny({",", "AND", "OR"}))
            std::tie(end, open) = std::pair(token.offset, depth);
    }
    return std::string(trimRight(text.substr(0, end)))
        .append(static_cast<std::size_t>(std::max(open.value_or(depth), 0)), ')');
}

} // namespace lockscope::sql
