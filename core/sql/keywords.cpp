#include "core/sql/keywords.h"

#include "core/base/model/text.h"

#include <unordered_set>

namespace lockscope::sql {

bool isReserved(std::string_view word)
{
    constexpr std::string_view reserved =
        "accessible add all alter analyze and as asc asensitive before between bigint binary blob both by call cascade "
        "case change char character check collate column condition constraint continue convert create cross cube "
        "cume_dist current_date current_time current_timestamp current_user cursor database databases day_hour "
        "day_microsecond day_minute day_second dec decimal declare default delayed delete dense_rank desc describe "
        "deterministic distinct distinctrow div double drop dual each else elseif empty enclosed escaped except exists "
        "exit explain false fetch first_value float for force foreign from fulltext function generated get grant group "
        "grouping groups having high_priority hour_microsecond hour_minute hour_second if ignore in index infile inner "
        "inout insensitive insert int integer intersect interval into is iterate join json_table key keys kill lag "
        "last_value lateral lead leading leave left library like limit linear lines load localtime localtimestamp lock "
        "long longblob longtext loop low_priority manual match maxvalue mediumblob mediumint mediumtext "
        "minute_microsecond minute_second mod modifies natural not nth_value ntile null numeric of offset on optimize "
        "option optionally or order out outer outfile over parallel partition percent_rank precision primary procedure "
        "purge qualify range rank read reads real recursive references regexp release rename repeat replace require "
        "resignal restrict return returning revoke right rlike row row_number rows schema schemas second_microsecond "
        "select sensitive separator set show signal smallint spatial specific sql sqlexception sqlstate sqlwarning ssl "
        "starting stored straight_join system table tablesample terminated then tinyblob tinyint tinytext to trailing "
        "trigger true undo union unique unlock unsigned update usage use using utc_date utc_time utc_timestamp values "
        "varbinary varchar varying virtual when where while window with write xor year_month zerofill";
    static const auto words = [&] {
        const auto list = split(reserved, ' ');
        return std::unordered_set<std::string_view>(list.begin(), list.end());
    }();
    return words.contains(lower(word));
}

} // namespace lockscope::sql
