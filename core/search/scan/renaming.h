#pragma once

#include "core/search/scan/profile.h"

/// Changes a request's keys so that it meets another, in ways that its application could have too. Keys keep their
/// order among each other, so a request takes two rows the other way round only if a logged run did.
namespace lockscope::scan {

/// The keys that a template's runs have, by domain.
class KeyPool {
public:
    KeyPool(const Profile& profile, const Domains& domains);

    /// In ascending order.
    std::vector<Mention> movable(const Request& request, const std::string& domain) const;
    /// Gives the request's keys the values of some of these. `choice` counts through the ways to pick them.
    bool moveOnto(Request& request, const std::string& domain, std::vector<Mention> targets, int choice) const;
    /// Moves the request's keys to just past those of the other, if they have any in common.
    bool moveApart(Request& request, const std::string& domain, const Request& other) const;
    /// Gives the request its own keys the other way round.
    bool reverse(Request& request, const std::string& domain) const;

private:
    bool hasSeen(const Entity& entity) const;

    const Domains& m_domains;
    std::map<std::string, std::set<std::string>> m_values;
};

/// Under optimistic locking, requests that overlap on a row have read the same version of it, whatever they logged.
/// `runs` are those of the request's template.
void shareVersions(Request& request, const Request& other, const std::vector<Request>& runs);

/// Two requests never make up the same value.
void separateFreshKeys(Request& request, const Request& other);

} // namespace lockscope::scan
