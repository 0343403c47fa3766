#pragma once

#include "ui/state/document.h"
#include "ui/state/job.h"

#include <QAbstractScrollArea>

namespace lockscope::ui {

/// Shows a picture of the document's moment, drawn off the GUI thread: zoom, pan, point and pick.
class PictureView : public QAbstractScrollArea {
    Q_OBJECT

public:
    enum class Kind { Lanes, LockGraph, IndexMap };

    PictureView(Document& document, Kind kind);

    /// Null until the first one is ready.
    const Picture* picture() const { return m_picture.get(); }
    bool drawing() const { return m_job.running(); }
    QPoint centreOf(const Target& target) const;
    void fit();
    /// Large type, for a projector.
    void setPresenting(bool presenting);
    /// Never under 1 unless the user zooms out: a picture that does not fit folds or scrolls.
    double scale() const;
    /// Scrolls to a part of the picture.
    void reveal(const QRectF& area);

Q_SIGNALS:
    void recordClicked(const lockscope::Lock& record);
    void statementClicked();

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void redraw();
    void lookAhead(PictureContent scene, int position);
    void followPosition();
    void arrange();
    void zoomBy(double factor, QPointF anchor);
    double leastScale() const;
    QSizeF room() const;
    QTransform transform() const;
    QRectF onScreen(const Target& target) const;
    QString placeholder() const;
    const Target* targetAt(QPoint point) const;
    void activate(const Target& target);

    Document& m_document;
    Kind m_kind;
    std::shared_ptr<const Picture> m_picture;
    std::set<std::string> m_unfolded;
    QString m_problem;
    std::optional<double> m_zoom; ///< None while the picture is fitted to the view.
    QSizeF m_room;                ///< For which the picture was drawn.
    int m_drawn = 0;
    int m_revealed = -1; ///< The moment to which the lanes were last scrolled.
    bool m_presenting = false;
    QPoint m_lastMouse;
    int m_dragged = 0;
    int m_cursor = -1; ///< The target that the keyboard is on.
    std::shared_ptr<Worker> m_worker = std::make_shared<Worker>();
    Job m_job{m_worker};
    Job m_lookingAhead{m_worker};
};

} // namespace lockscope::ui
