#include "core/sql/script.h"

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

} // namespace lockscope::sql
