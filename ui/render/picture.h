#pragma once

#include "core/present/graph/index_map.h"
#include "ui/render/theme.h"

#include <QRectF>

namespace lockscope::ui {

/// What the user has picked. It lights up in every view.
struct Selection {
    enum class Kind { Nothing, Session, Step, Lock, Resource, Statement };

    Kind kind = Kind::Nothing;
    std::string session;
    int step = 0;
    std::string id; ///< Lock::identity, Lock::resource, or the text of a statement that is no step.

    static Selection ofSession(std::string name) { return {Kind::Session, std::move(name)}; }
    static Selection ofStep(const StepRecord& step) { return {Kind::Step, step.session, step.number}; }
    static Selection ofLock(const Lock& lock) { return {Kind::Lock, lock.session, lock.step, lock.identity()}; }
    static Selection ofResource(std::string resource) { return {Kind::Resource, "", 0, std::move(resource)}; }
    static Selection ofStatement(std::string name, std::string sql)
    {
        return {Kind::Statement, std::move(name), 0, std::move(sql)};
    }

    bool operator==(const Selection&) const = default;
    bool lights(const Lock& lock) const;
};

/// One moment of a recording, with all that it takes to draw it.
struct PictureContent {
    std::shared_ptr<const Frame> frame;
    std::shared_ptr<const Catalog> catalog;
    Strings sessions; ///< Of the whole recording, so that each keeps its colour.
    IndexMapOptions options;
    QSizeF room{1000, 0}; ///< That the picture should fit, by wrapping and folding. With no height, any will do.

    static PictureContent of(const Recording& recording, std::shared_ptr<const Frame> frame);
    int slot(std::string_view session) const;
};

/// Those that are the same from one moment to the next. Each deadlock of a log has sessions of its own.
Strings lastingSessions(const Recording& recording);
/// The position of a session's colour; -1 for a stranger.
int sessionSlot(const Strings& sessions, const Frame& frame, std::string_view name);
Tone toneOf(const SessionState& session);
bool sameRecord(const Lock& a, const Lock& b);

struct Look {
    const Theme& theme;
    Selection selection;
    Locks breakpoints;
    std::optional<int> moment; ///< In a picture of many moments, the one that is shown.
};

/// A part of a picture that can be pointed at.
struct Target {
    QRectF area;
    Selection selection;
    std::string description;
    std::optional<Lock> record; ///< On which a breakpoint can be set.
    std::string fold;           ///< The id of the index row, or the run of statements, that folds or unfolds.
};

/// A drawing that is measured once, on any thread, and then painted on the screen or into a file.
class Picture {
public:
    virtual ~Picture() = default;
    virtual void paint(QPainter& painter, const Look& look) const = 0;
    /// In a picture of many moments, where this one is.
    virtual QRectF placeOf(int /*moment*/) const { return {}; }

    QSizeF size; ///< Empty when there is nothing to draw.
    std::vector<Target> targets;
    double focus = 0;  ///< How far to the right the most telling part lies.
    double pinned = 0; ///< The height of a header that stays at the top while the rest scrolls.
};

/// Throws Error when Graphviz fails.
std::shared_ptr<const Picture> drawLockGraph(const PictureContent& scene);
std::shared_ptr<const Picture> drawIndexMap(const PictureContent& scene);
std::shared_ptr<const Picture> drawLanes(const Recording& recording, int position, const PictureContent& scene);

} // namespace lockscope::ui
