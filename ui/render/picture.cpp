#include "ui/render/picture.h"

namespace lockscope::ui {

bool Selection::lights(const Lock& lock) const
{
    switch (kind) {
    case Kind::Nothing:
    case Kind::Statement: break;
    case Kind::Session: return lock.session == session;
    case Kind::Step: return lock.step == step;
    case Kind::Lock: return lock.session == session && lock.identity() == id;
    case Kind::Resource: return lock.resource() == id;
    }
    return false;
}

Strings lastingSessions(const Recording& recording)
{
    auto sessions = recording.source == Source::Report ? Strings() : recording.sessions;
    // By name, so that A keeps its colour in an order in which B goes first.
    if (recording.source == Source::Replay)
        std::ranges::sort(sessions);
    return sessions;
}

PictureContent PictureContent::of(const Recording& recording, std::shared_ptr<const Frame> frame)
{
    return {std::move(frame), recording.catalog, lastingSessions(recording)};
}

int PictureContent::slot(std::string_view session) const
{
    return sessionSlot(sessions, *frame, session);
}

int sessionSlot(const Strings& sessions, const Frame& frame, std::string_view name)
{
    if (const auto known = std::find(sessions.begin(), sessions.end(), name); known != sessions.end())
        return static_cast<int>(known - sessions.begin());
    const auto* state = frame.session(name);
    return state ? static_cast<int>(state - frame.sessions.data() + std::ssize(sessions)) : -1;
}

Tone toneOf(const SessionState& session)
{
    if (session.victim)
        return Tone::Danger;
    if (session.activity == Activity::Waiting)
        return Tone::Warning;
    return session.activity == Activity::Paused || session.activity == Activity::Running ? Tone::Accent : Tone::Neutral;
}

bool sameRecord(const Lock& a, const Lock& b)
{
    return a.table == b.table && a.index == b.index && a.key.fields == b.key.fields;
}

} // namespace lockscope::ui
