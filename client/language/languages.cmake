set(PONG_LANGUAGES ${PROJECT_SOURCE_DIR}/assets/languages CACHE PATH "The folder of the .po files")

# Compiles each TAG.po of a folder to TARGET-languages/catalogues/TAG.mo, and gives the target languages.h's
# table. A plural rule is a C expression, so it is compiled too. The page gets the table alone.
function(add_languages target folder)
    find_program(MSGFMT msgfmt REQUIRED)
    set(out ${CMAKE_CURRENT_BINARY_DIR}/${target}-languages)
    set(section $<IF:$<PLATFORM_ID:Windows>,.rdata$languages,.rodata>)
    file(GLOB paths CONFIGURE_DEPENDS ${folder}/*.po)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
    file(REMOVE_RECURSE ${out}/catalogues)
    file(MAKE_DIRECTORY ${out}/catalogues)
    foreach(path ${paths})
        cmake_path(GET path STEM tag)
        set(mo ${out}/catalogues/${tag}.mo)
        execute_process(COMMAND ${MSGFMT} --check-format --no-hash --endianness=little -o ${mo} ${path}
                        COMMAND_ERROR_IS_FATAL ANY)
        file(READ ${path} po)
        string(REGEX REPLACE "\"\r?\n\"" "" po "${po}") # joins the header's lines
        if(NOT po MATCHES "X-Language-Name: ([^\\\"]+)")
            message(FATAL_ERROR "${path} needs the header X-Language-Name, such as Deutsch")
        endif()
        set(name "${CMAKE_MATCH_1}")
        if(NOT po MATCHES "Plural-Forms: *nplurals=[0-9]; *plural=([n0-9 %<>=!&|?:()]+)")
            message(FATAL_ERROR "${path} needs the header Plural-Forms")
        endif()
        string(MAKE_C_IDENTIFIER ${tag} id)
        string(APPEND code "static unsigned long form_${id}(unsigned long n) { return ${CMAKE_MATCH_1}; }\n")
        set(catalogue "NULL, 0")
        if(NOT EMSCRIPTEN)
            file(SIZE ${mo} size)
            file(SHA256 ${mo} hash) # so that this file changes when the catalogue does
            string(APPEND code "__asm__(\".section ${section}\\nmo_${hash}: .incbin \\\"${mo}\\\"\\n.text\");\n"
                               "extern const unsigned char mo_${hash}[];\n")
            set(catalogue "mo_${hash}, ${size}")
        endif()
        string(APPEND rows "    {\"${tag}\", \"${name}\", form_${id}, ${catalogue}},\n")
    endforeach()
    file(GENERATE OUTPUT ${out}/table.c CONTENT "#include \"client/language/languages.h\"
${code}const Language LANGUAGES[] = {
    {\"en\", \"English\", NULL, NULL, 0},
${rows}};
const int LANGUAGE_COUNT = sizeof LANGUAGES / sizeof *LANGUAGES;
")
    set_property(SOURCE ${out}/table.c PROPERTY COMPILE_OPTIONS -w)
    target_sources(${target} PRIVATE ${out}/table.c)
endfunction()
