#pragma once

#include "ui/render/export.h"
#include "ui/render/picture.h"

namespace lockscope::ui {

/// One moment on paper: its headline, its lock graph and its index map.
class Sheet {
public:
    Sheet(const Recording& recording, int position, bool exclusiveOnly, bool withHeadline = true);

    QSize size() const;
    void paint(QPainter& painter) const;
    QByteArray svg() const;

private:
    std::shared_ptr<const Picture> m_graph;
    std::shared_ptr<const Picture> m_map;
    QString m_headline;
    double m_width = 0;
    double m_headlineHeight = 0;
};

QByteArray writeMarkdown(const Recording& recording, const std::vector<int>& moments, const ExportOptions& options);
QByteArray writeHtml(const Recording& recording, const std::vector<int>& moments, const ExportOptions& options);

} // namespace lockscope::ui
