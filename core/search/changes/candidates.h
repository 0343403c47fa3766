#pragma once

#include "core/fix/advice/fix.h"
#include "core/search/changes/causes.h"
#include "core/search/changes/rules.h"
#include "core/search/scan/logged_application.h"

namespace lockscope::changes {

struct ChangedTemplate {
    std::string name;
    Strings statements; ///< Fingerprints of those that lock.
    std::size_t count = 0;
};

/// A change to the application's code or schema.
struct TemplateChange {
    Fix fix; ///< Its texts, its verdict, and a diff in which each template stands for a session.
    std::string pattern;
    std::string cause; ///< The title of what it is for, with the tables.
    Strings tables;
    std::vector<ChangedTemplate> templates;
    Strings setup;               ///< DDL.
    Rule rule;                   ///< Null if no statement changes.
    std::set<std::string> kinds; ///< Of the jobs that it applies to.
    int tries = 1;
    bool stopsOthers = false; ///< It lets only one request at a time work on its tables.

    void applyTo(load::Job& job) const;
};

/// The changes that may end a cause, the lightest first. Each alters at least one job or one table.
std::vector<TemplateChange> candidatesFor(const Cause& cause, const scan::LoggedApplication& logged);

TemplateChange retrying(const Strings& tables, const scan::LoggedApplication& logged);

} // namespace lockscope::changes
