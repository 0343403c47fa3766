#pragma once

#include "ui/render/export.h"
#include "ui/render/picture.h"

namespace lockscope::ui {

/// One moment on paper: some words, and its pictures one under the other.
class Sheet {
public:
    struct Parts {
        bool words = true; ///< The headline, the statement and the cause.
        bool lanes = true;
        bool graph = true;
        bool indexMap = true;
        bool exclusiveOnly = false;
    };

    Sheet(const Recording& recording, int position, Parts parts);

    explicit Sheet(std::shared_ptr<const Picture> picture);

    QSize size() const;
    void paint(QPainter& painter) const;
    QByteArray svg() const;
    /// To stand inside an HTML page.
    QString inlineSvg() const;
    /// Throws Error when it is too large.
    QByteArray png() const;

private:
    struct Paragraph {
        QString text;
        QFont font;
        double height = 0;
    };

    void addWords(const Recording& recording, int position);

    std::vector<Paragraph> m_words;
    std::vector<std::shared_ptr<const Picture>> m_pictures;
    std::optional<int> m_moment;
    double m_width = 640;
};

/// Whether a document of many moments shows lanes at this one. Those of a replay would be the same at each.
bool showsLanes(const Recording& recording, int position);

} // namespace lockscope::ui
