add_library(orm_scenarios STATIC orm_scenario.cpp orm_scenario.h cross_check.cpp cross_check.h)
target_link_libraries(orm_scenarios PUBLIC verify)
