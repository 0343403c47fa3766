#include "core/live/capture/blocking_tree.h"

#include "core/sql/fingerprint.h"

#include <map>
#include <set>

namespace lockscope {
namespace {

class TreeBuilder {
public:
    explicit TreeBuilder(const Frame& frame) : m_frame(frame)
    {
        for (const auto& wait : frame.waits) {
            m_behind[wait.blocker].push_back(&wait);
            m_waiters.insert(wait.waiter);
        }
    }

    std::vector<BlockingNode> roots()
    {
        std::vector<BlockingNode> found;
        // What the first round leaves is on a cycle.
        for (const bool waiting : {false, true})
            for (const auto& entry : m_behind)
                if (m_waiters.contains(entry.first) == waiting && !m_placed.contains(entry.first))
                    found.push_back(nodeOf(entry.first, nullptr));
        std::ranges::stable_sort(found, std::greater(), &BlockingNode::blocked);
        return found;
    }

private:
    std::string likenessOf(const Wait& wait) const
    {
        const auto* session = m_frame.session(wait.waiter);
        const auto* request = m_frame.lock(wait.request);
        return (request ? request->resource() : "") + (session ? sql::fingerprint(session->sql) : "");
    }

    BlockingNode nodeOf(const std::string& session, const Wait* wait)
    {
        constexpr std::size_t mostUnfolded = 3;
        BlockingNode node{session, wait};
        if (!m_placed.insert(session).second || !m_behind.contains(session))
            return node;
        std::map<std::string, std::vector<BlockingNode>> alike;
        for (const auto* behind : m_behind.at(session)) {
            auto child = nodeOf(behind->waiter, behind);
            node.blocked += 1 + child.blocked;
            (child.children.empty() ? alike[likenessOf(*behind)] : node.children).push_back(std::move(child));
        }
        for (auto& entry : alike) {
            auto& group = entry.second;
            if (group.size() > mostUnfolded)
                node.children.push_back({"", group.front().wait, true, group.size(), std::move(group)});
            else
                std::ranges::move(group, std::back_inserter(node.children));
        }
        return node;
    }

    const Frame& m_frame;
    std::map<std::string, std::vector<const Wait*>> m_behind;
    std::set<std::string> m_waiters;
    std::set<std::string> m_placed;
};

} // namespace

std::vector<BlockingNode> buildBlockingTree(const Frame& frame)
{
    return TreeBuilder(frame).roots();
}

} // namespace lockscope
