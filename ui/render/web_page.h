#pragma once

#include <QString>

namespace lockscope::ui {

enum class PageKind { Document, DocumentWithPlayer, Handout };

/// A whole HTML file that loads nothing, and runs no script but the player's. `body` is HTML already.
QString webPage(const QString& title, const QString& body, PageKind kind);

} // namespace lockscope::ui
