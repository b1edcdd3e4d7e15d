# cmake -Dheaders=FILES -Dscript=FILE -P list_exports.cmake
# Writes a linker script that exports the functions and classes which those headers declare at the start of a line.
set(patterns "")
foreach(header IN LISTS headers)
    file(READ ${header} text)
    # These would break CMake's lists.
    string(REGEX REPLACE "[][;]" "" text "${text}")

    string(REGEX MATCHALL "\n([A-Za-z][^\n(=]* )?[a-z_][a-z0-9_]*\\(" functions "${text}")
    foreach(function IN LISTS functions)
        string(REGEX MATCH "([a-z0-9_]+)\\($" _ "${function}")
        string(LENGTH ${CMAKE_MATCH_1} length)
        list(APPEND patterns "_ZN7crumple${length}${CMAKE_MATCH_1}[BE]*")
    endforeach()

    string(REGEX MATCHALL "\n(class|struct) +(nodiscard +)?[A-Z][A-Za-z0-9]*[^\n]* {" classes "${text}")
    foreach(class IN LISTS classes)
        string(REGEX MATCH "[A-Z][A-Za-z0-9]*" name "${class}")
        string(LENGTH ${name} length)
        # Members, but not those of nested classes, whose names start with a capital.
        foreach(start _ZN _ZNK)
            foreach(member "[1-9][a-z]*" "[1-9][0-9][a-z]*" "[CDa-z]*")
                list(APPEND patterns "${start}7crumple${length}${name}${member}")
            endforeach()
        endforeach()
    endforeach()
endforeach()
list(REMOVE_DUPLICATES patterns)
list(JOIN patterns ";\n    " patterns)
file(WRITE ${script} "{\nglobal:\n    ${patterns};\nlocal:\n    *;\n};\n")
