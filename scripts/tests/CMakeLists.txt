find_package(Python3 3.9 COMPONENTS Interpreter QUIET)
if(Python3_FOUND)
  add_test(NAME Scripts.TargetTables
    COMMAND Python3::Interpreter -B -m unittest tests/test_target_tables.py
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/scripts)
endif()
