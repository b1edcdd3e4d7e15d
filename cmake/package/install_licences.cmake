# Runs at install time, after the libraries have been copied. It writes the licences of other projects' code into
# `licences`, from the records of the conda `environment` that the code came from. `bundle` holds the shared libraries,
# and `compiled_in` names the packages whose headers or static libraries are in ours.
cmake_policy(VERSION 3.25)

# Sets `texts` to the licence files and folders of the package that `record` describes, and `home` to its address.
function(crumple_read_package record)
    string(JSON folder ERROR_VARIABLE unknown GET "${record}" link source)
    file(GLOB texts ${folder}/info/licenses/*)
    string(JSON licence ERROR_VARIABLE unknown GET "${record}" license)
    if(licence MATCHES "GCC-exception")
        # GCC's packages lack the GPL itself, which its linker's has.
        file(GLOB linker ${environment}/conda-meta/ld_impl_*.json)
        file(READ ${linker} linker)
        string(JSON linker ERROR_VARIABLE unknown GET "${linker}" link source)
        file(GLOB texts ${linker}/info/licenses/COPYING3)
        if(texts)
            list(APPEND texts ${environment}/share/licenses/gcc-libs/RUNTIME.LIBRARY.EXCEPTION)
        endif()
    endif()
    set(home "")
    if(EXISTS ${folder}/info/about.json)
        file(READ ${folder}/info/about.json about)
        string(JSON home ERROR_VARIABLE unknown GET "${about}" home)
    endif()
    string(REGEX REPLACE ".*NOTFOUND" "" home "${home}")
    return(PROPAGATE texts home licence)
endfunction()

function(crumple_install_licences)
    file(GLOB unclaimed RELATIVE $ENV{DESTDIR}${bundle} $ENV{DESTDIR}${bundle}/*)
    file(GLOB records ${environment}/conda-meta/*.json)
    set(rows "")
    set(lacking "")
    foreach(path IN LISTS records)
        cmake_path(GET path FILENAME name)
        string(REGEX MATCH "^(.+)-([^-]+)-[^-]+$" name ${name})
        set(name ${CMAKE_MATCH_1})
        set(version ${CMAKE_MATCH_2})
        file(READ ${path} record)
        set(files "")
        foreach(library IN LISTS unclaimed)
            string(FIND "${record}" "\"lib/${library}\"" position)
            string(FIND "${record}" "\"lib/pulseaudio/${library}\"" private_position)
            if(position GREATER -1 OR private_position GREATER -1)
                list(APPEND files ${library})
            endif()
        endforeach()
        if(NOT files AND NOT name IN_LIST compiled_in)
            continue()
        endif()
        list(REMOVE_ITEM unclaimed ${files} "")
        crumple_read_package("${record}")
        if(texts)
            file(INSTALL ${texts} DESTINATION ${licences}/${name} MESSAGE_NEVER FOLLOW_SYMLINK_CHAIN)
        else()
            list(APPEND lacking ${name})
        endif()
        if(name IN_LIST compiled_in)
            list(APPEND files "compiled in")
        endif()
        list(JOIN files ", " files)
        string(APPEND rows "| [${name}](${name}) | ${version} | ${licence} | ${home} | ${files} |\n")
    endforeach()

    file(WRITE $ENV{DESTDIR}${licences}/README.md "# Other projects' code\n\n"
        "Each folder here holds one project's licence. The shared libraries are conda-forge's builds, and any of them can be\n"
        "replaced by another build of the same version. Each project's source is at its address, and conda-forge's\n"
        "feedstock for the package has the patches and the recipe.\n\n"
        "This software is based in part on the work of the Independent JPEG Group.\n\n"
        "| Package | Version | Licence | Address | Files |\n|---|---|---|---|---|\n${rows}")
    if(lacking OR unclaimed)
        string(JOIN ", " names ${lacking} ${unclaimed})
        message(WARNING "No licence text was found for ${names}. Add them to ${licences} before you publish it. "
            "The texts come from conda's package cache: if that was cleaned, make the environment again.")
    endif()
endfunction()

crumple_install_licences()
