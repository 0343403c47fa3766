#pragma once

#include "ui/render/sheet.h"

namespace lockscope::ui {

/// The parts of a document. Every text given to it is plain.
class Writer {
public:
    virtual ~Writer() = default;
    /// Each heading of level 1 but the first starts a new page.
    virtual void heading(int level, const QString& text) = 0;
    virtual void paragraph(const QString& text) = 0;
    virtual void code(const QString& text, const QString& language) = 0;
    virtual void table(const QStringList& columns, const QList<QStringList>& rows) = 0;
    virtual bool takesPictures() const = 0;
    virtual void picture(const Sheet& sheet) = 0;
    /// Only a web page can play a replay.
    virtual bool takesPlayer() const { return false; }
    virtual void player(const Recording& /*replay*/) {}
    /// All that has been written, as a whole file.
    virtual QString finish(const QString& title) const = 0;
};

std::unique_ptr<Writer> makeMarkdownWriter();

/// Mail programs, ticket systems and Qt's own rich text show no SVG.
enum class PictureFormat { Svg, Png };
/// A page that loads nothing.
std::unique_ptr<Writer> makeHtmlWriter(PictureFormat pictures);

/// The width in which a document shows its pictures at their own size.
inline constexpr int pageWidth = 900;

} // namespace lockscope::ui
