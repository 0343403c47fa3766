#include "ui/capture/capture_panel.h"

#include "core/live/capture/incident_scenario.h"
#include "core/search/reproduce/checking.h"
#include "ui/capture/cost_tables.h"
#include "ui/capture/kind_cards.h"
#include "ui/capture/session_views.h"
#include "ui/capture/time_chart.h"
#include "ui/render/account.h"
#include "ui/widgets/drawer.h"
#include "ui/widgets/parts.h"

#include <QCheckBox>
#include <QDateTime>
#include <QDir>
#include <QMessageBox>
#include <QSplitter>
#include <QStandardPaths>

namespace lockscope::ui {
namespace {

std::string newCapturePath()
{
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/lockscope/captures");
    folder.mkpath(".");
    return folder.filePath(QDateTime::currentDateTime().toString("yyyy-MM-dd-HHmmss-zzz") + ".lockscope").toStdString();
}

} // namespace

CapturePanel::CapturePanel(Document& document)
    : m_document(document), m_state(named(new Chip, "captureState")), m_summary(makeLabel({}, "muted")),
      m_security(named(new Chip, "captureSecurity")), m_kinds(new KindCards), m_costs(new CostTables),
      m_progress(new ProgressRow), m_tree(named(new BlockingTree, "blockingTree")), m_sessions(new SessionTable),
      m_limits(named(new TextPane, "captureLimits")), m_details(named(new TextPane, "captureDetails")),
      m_chart(new TimeChart),
      m_present(named(makeButton(tr("Back to live"), this, [this] { showLive(); }), "backToLive")),
      m_killQuery(named(makeButton(tr("Kill query…"), this, [this] { kill(KillScope::Query); }), "killQuery")),
      m_killConnection(
          named(makeButton(tr("Kill connection…"), this, [this] { kill(KillScope::Connection); }), "killConnection")),
      m_save(named(makeButton(tr("Save as scenario…"), this, [this] { saveScenario(); }), "saveAsScenario")),
      m_stop(named(makeButton(tr("Stop"), this, [this] { m_live.stop(); }), "stopCapture"))
{
    layOut();
    connectParts();
    hide();
}

void CapturePanel::layOut()
{
    withRole(this, "panel")->setAttribute(Qt::WA_StyledBackground);
    auto* heading = makeRow({m_state, m_security, m_summary, m_present, m_killQuery, m_killConnection, m_save, m_stop});
    heading->setStretchFactor(m_summary, 1);
    heading->setContentsMargins(14, 7, 12, 7);
    auto* banner = withRole(new QFrame, "banner");
    banner->setLayout(heading);
    m_sessions->setPlaceholder(tr("No other session is connected."));
    m_details->setAccessibleName(tr("The picked session"));
    const auto split = [](Qt::Orientation orientation, QWidget* first, QWidget* second, const QList<int>& sizes) {
        auto* splitter = new QSplitter(orientation);
        splitter->setChildrenCollapsible(false);
        splitter->addWidget(first);
        splitter->addWidget(second);
        splitter->setSizes(sizes);
        return splitter;
    };
    m_drawer = new Drawer("captureDrawer", split(Qt::Horizontal, m_tree,
                                                 split(Qt::Vertical, m_kinds, m_details, {5800, 4200}), {6900, 3100}));
    m_drawer->add(m_chart, tr("Over time"));
    m_drawer->add(m_costs, tr("What causes the waiting"));
    m_drawer->add(m_sessions, tr("Sessions"));
    m_drawer->add(m_limits, tr("Limits"));
    auto* column = makeColumn(this, 0, 0);
    column->addWidget(banner);
    column->addWidget(m_progress);
    m_progress->setContentsMargins(14, 4, 12, 4);
    column->addWidget(m_drawer, 1);
}

void CapturePanel::addBesideTree(QWidget* widget)
{
    m_kinds->addAbove(widget);
}

void CapturePanel::hideEvent(QHideEvent*)
{
    m_leftLive = running() && m_attached && m_document.atLast();
}

void CapturePanel::showEvent(QShowEvent*)
{
    if (std::exchange(m_leftLive, false) && running() && m_attached)
        showLive();
}

void CapturePanel::connectParts()
{
    connect(&m_live, &LiveCapture::polled, this, [this] {
        m_sessions->present(m_live.status());
        refresh();
    });
    connect(&m_live, &LiveCapture::grew, this, &CapturePanel::takeGrowth);
    connect(&m_live, &LiveCapture::ended, this, &CapturePanel::refresh);
    connect(&m_live, &LiveCapture::failed, this, &CapturePanel::failed);
    connect(&m_killing, &Job::failed, this, &CapturePanel::failed);
    connect(&m_building, &Job::failed, this, &CapturePanel::failed);
    connect(m_sessions, &SessionTable::followChanged, &m_live, &LiveCapture::follow);
    connect(m_kinds, &KindCards::fixWanted, this, [this](int deadlock) {
        const auto recording =
            showsPresent() ? std::make_shared<const Recording>(m_live.recording()) : m_document.shared();
        makeScenario(recording, momentOfDeadlock(*recording, deadlock), false, true);
    });
    connect(&m_building, &Job::ended, m_progress, &QWidget::hide);
    connect(m_progress, &ProgressRow::cancelled, &m_building, &Job::cancel);
    connect(m_chart, &TimeChart::timePicked, this, &CapturePanel::pickTime);
    for (const auto* rows : std::initializer_list<SessionRows*>{m_tree, m_sessions}) {
        connect(rows, &SessionRows::sessionPicked, this, [this](const std::string& name) {
            m_picked = name;
            showSession();
            if (showsCapture())
                m_document.select(name.empty() ? Selection() : Selection::ofSession(name));
        });
    }
    connect(&m_document, &Document::opened, this, [this] {
        m_attached = m_opening;
        m_building.cancel();
    });
    // Queued, since a change can come from a row that the refresh replaces.
    connect(
        &m_document, &Document::changed, this,
        [this](int changes) {
            if ((changes & Document::Picked) != 0 && showsCapture() && !m_document.selection().session.empty())
                m_picked = m_document.selection().session;
            if (changes != Document::Position)
                refresh();
        },
        Qt::QueuedConnection);
    // Moving through the moments on another page costs nothing here.
    m_document.follow(this, Document::Position,
                      [this] { QMetaObject::invokeMethod(this, &CapturePanel::refresh, Qt::QueuedConnection); });
}

void CapturePanel::start(const Endpoint& endpoint, std::string path)
{
    path = path.empty() ? newCapturePath() : path;
    m_path = qs(path);
    m_attached = false;
    m_awaitingFirst = true;
    m_picked.clear();
    m_sessions->forget();
    m_live.start(endpoint, {path});
    refresh();
}

void CapturePanel::showLive()
{
    m_opening = true;
    if (!m_attached)
        Q_EMIT openRequested(m_live.recording());
    m_opening = false;
    if (m_attached)
        m_document.moveTo(m_document.recording().size() - 1);
}

void CapturePanel::takeGrowth(int dropped)
{
    if (std::exchange(m_awaitingFirst, false)) {
        Q_EMIT recordingTo(m_path);
        showLive();
    } else if (m_attached) {
        // On another page, the user is looking into a moment, which must not move on under them.
        m_document.update(m_live.recording(), m_document.atLast() && isVisible() ? m_live.recording().size() - 1
                                                                                 : m_document.position() - dropped);
    }
    refresh();
}

bool CapturePanel::showsPresent() const
{
    return running() && (!showsCapture() || (m_attached && m_document.atLast()));
}

void CapturePanel::refresh()
{
    setVisible(running() || showsCapture());
    if (isHidden())
        return;
    const auto& status = m_live.status();
    const auto& recording = showsPresent() ? m_live.recording() : m_document.recording();
    const auto& limits = running() && status.problem.empty() ? status.limits : recording.warnings;
    m_drawer->offer(m_sessions, running());
    const bool own = running() && (m_attached || showsPresent());
    m_kinds->present(recording, own || m_attached ? status.totals.unseenDeadlocks : 0);
    m_costs->present(own ? status.costlyStatements : recording.costlyStatements,
                     own ? status.costlyRanges : recording.costlyRanges);
    QString paragraphs;
    for (const auto& limit : limits)
        paragraphs += "<p>" + html(limit) + "</p>";
    m_limits->present(limits.empty() ? tr("This account can see every kind of lock, and each transaction's statements.")
                                     : paragraphs);
    m_tree->setPlaceholder(
        !showsPresent()         ? qs(m_document.moment().headline)
        : status.server.empty() ? tr("Connecting…")
        : !status.problem.empty()
            ? qs(status.problem)
            : tr("Nobody waits for a lock. To step through what sessions do, tick them under Sessions."));
    m_tree->present(shownFrame(), shownCatalog(), recording.sessions, m_picked);
    m_chart->present(recording, own ? status.time : 0);
    m_chart->mark(showsPresent() ? 0 : m_document.moment().time);
    showHeading();
    showSession();
}

void CapturePanel::showHeading()
{
    const auto& status = m_live.status();
    const bool lost = !status.problem.empty();
    m_state->set(!running() ? tr("Capture")
                 : lost     ? tr("Reconnecting")
                            : tr("● Recording"),
                 !running() ? Tone::Neutral
                 : lost     ? Tone::Warning
                            : Tone::Good);
    using enum Security::Level;
    const auto level = status.security.level;
    m_security->set(running() ? qs(status.security.label()) : QString(),
                    level == Plain && !status.security.tunnelled ? Tone::Danger
                    : level == Plain || level == Encrypted       ? Tone::Warning
                                                                 : Tone::Good);
    m_security->setToolTip(plainTip(status.security.description()));
    QStringList parts;
    if (!showsPresent())
        parts << tr("At %1").arg(
            QDateTime::fromMSecsSinceEpoch(m_document.moment().time).toString("yyyy-MM-dd HH:mm:ss"));
    if (running() || m_attached) {
        const auto& totals = status.totals;
        parts << qs(join({counted(totals.waits, "wait", "waits"), counted(totals.deadlocks, "deadlock", "deadlocks"),
                          counted(totals.timeouts, "timeout", "timeouts")},
                         ", "));
        if (running() && !lost && status.pause > std::chrono::seconds(1))
            parts << tr("the server is slow, so it is asked every %1 s")
                         .arg(std::chrono::ceil<std::chrono::seconds>(status.pause).count());
        if (running() && !status.limits.empty())
            parts << tr("limits: %1").arg(status.limits.size());
        parts << tr("%1 at %2").arg(qs(status.server), oneLine(m_live.endpoint().display()));
    }
    m_summary->setText(parts.join(" · "));
    m_summary->setToolTip(running() || m_attached ? plainTip(tr("Recorded in %1").arg(m_path).toStdString())
                                                  : QString());
    m_present->setVisible(running() && !m_awaitingFirst && !(m_attached && m_document.atLast()));
    for (auto* button : {m_killQuery, m_killConnection, m_stop})
        button->setVisible(running());
    m_save->setEnabled(showsCapture() && lastIncident(m_document.recording()) >= 0);
}

const LiveSession* CapturePanel::pickedSession() const
{
    // A recorded moment's session may have gone on to something else altogether.
    return showsPresent()
               ? findIf(m_live.status().sessions, [this](const LiveSession& each) { return each.name() == m_picked; })
               : nullptr;
}

void CapturePanel::showSession()
{
    const auto* live = pickedSession();
    const bool client = live && live->explanation.empty();
    m_killConnection->setEnabled(client);
    m_killQuery->setEnabled(client && live->running);
    const auto& frame = shownFrame();
    const auto* state = showsPresent() ? m_live.status().stateOf(m_picked) : frame.session(m_picked);
    const SessionState plain =
        live ? SessionState{.name = m_picked, .account = live->account(), .statements = {live->sql}} : SessionState();
    state = state ? state : live ? &plain : frame.waits.empty() ? nullptr : frame.session(frame.waits.front().blocker);
    m_details->present(state ? sessionDetails(*state, frame, shownCatalog())
                             : coloured(tr("Pick a session to see its transaction."), theme().muted));
}

void CapturePanel::pickTime(qint64 time)
{
    if (running() && !showsCapture())
        showLive();
    const auto& moments = m_document.recording().moments;
    const auto nearest =
        std::ranges::min_element(moments, {}, [time](const Moment& moment) { return std::abs(moment.time - time); });
    m_document.moveTo(static_cast<int>(nearest - moments.begin()));
}

void CapturePanel::kill(KillScope scope)
{
    if (!pickedSession())
        return;
    const auto seen = *pickedSession();
    const auto endpoint = m_live.endpoint();
    const auto title =
        (scope == KillScope::Query ? tr("Kill the query of %1") : tr("Kill connection %1")).arg(qs(seen.name()));
    auto lines = killConsequences(seen, scope);
    if (const auto* state = m_live.status().stateOf(m_picked);
        state && scope == KillScope::Connection && !state->statements.empty()) {
        constexpr std::ptrdiff_t mostShown = 8;
        const auto all = mapped(state->statements, [](const std::string& text) { return elide(squeeze(text), 160); });
        lines.push_back(tr("Its last statements:\n").toStdString() +
                        join({all.end() - std::min(std::ssize(all), mostShown), all.end()}, "\n"));
    }
    if (!confirmed(this, title, printable(elide(join(lines, "\n\n"), 3000)), title))
        return;
    m_killing.start([this, endpoint, seen, scope](const Job::Context& job) {
        killSession(endpoint, seen, scope, job.stop());
        job.deliver(
            [this, name = qs(seen.name())] { Q_EMIT informed(tr("The server has been told to end %1.").arg(name)); });
    });
}

void CapturePanel::saveScenario()
{
    const auto recording = m_document.shared();
    const int position = m_document.frame().waits.empty() ? lastIncident(*recording) : m_document.position();
    QMessageBox box(QMessageBox::NoIcon, tr("Save as scenario"),
                    tr("%1\n\nThe scenario gets these sessions' statements and their tables' definitions. It runs in "
                       "the sandbox, never on the watched server.")
                        .arg(qs(recording->moment(position).headline)),
                    QMessageBox::Cancel, this);
    box.setTextFormat(Qt::PlainText);
    auto* withRows = named(new QCheckBox(tr("Also read the rows around the locked keys from the server")), "withRows");
    withRows->setEnabled(m_attached);
    box.setCheckBox(withRows);
    auto* confirm = named(box.addButton(tr("Make the scenario"), QMessageBox::AcceptRole), "confirm");
    box.setDefaultButton(confirm);
    box.exec();
    if (box.clickedButton() != confirm)
        return;
    makeScenario(recording, position, withRows->isChecked(), false);
}

void CapturePanel::makeScenario(std::shared_ptr<const Recording> recording, int position, bool withRows, bool thenFix)
{
    m_progress->report(tr("Checking in a sandbox that the scenario gives this incident. The capture goes on."));
    m_building.start([this, recording = std::move(recording), position, endpoint = m_live.endpoint(), withRows,
                      thenFix](const Job::Context& job) {
        auto scenario = scenarioOfIncident(*recording, position, withRows ? &endpoint : nullptr, job.stop());
        const auto server = nearestServer(scenario.server.empty() ? recording->server : scenario.server);
        CheckedScenario checked{scenario};
        try {
            Workbench bench(Server::startSandbox(server, job.stop()), job.stop());
            checked = checkScenario(bench, std::move(scenario), *recording, position);
        } catch (const Error& error) {
            checked.verdict = say("The scenario could not be checked: {}", error.what());
        }
        job.deliver([this, checked, server = qs(server), thenFix] {
            const auto text = qs(writeScenario(checked.scenario));
            if (thenFix && checked.isIncident)
                Q_EMIT fixRequested(text, server);
            else
                Q_EMIT scenarioReady(text, server);
            if (checked.isIncident)
                Q_EMIT informed(qs(checked.verdict));
            else
                Q_EMIT failed(qs(checked.verdict));
        });
    });
}

} // namespace lockscope::ui
