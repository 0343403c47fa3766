add_library(orm_scenarios STATIC orm_scenario.cpp orm_scenario.h cross_check.cpp cross_check.h data_oracle.cpp data_oracle.h)
target_link_libraries(orm_scenarios PUBLIC verify)
