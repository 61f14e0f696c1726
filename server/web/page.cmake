# Compiles the files that ./run web leaves in PONG_PAGE into a target, as page.h's PAGE_FILES.
set(PONG_PAGE ${PROJECT_SOURCE_DIR}/build/web/page CACHE PATH "The folder of the built page")

function(embed_page target)
    file(GLOB paths CONFIGURE_DEPENDS ${PONG_PAGE}/*)
    list(FILTER paths EXCLUDE REGEX "\\.(gz|br)$")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/page)
    file(MAKE_DIRECTORY ${folder})
    set(index 0)
    foreach(path ${paths})
        get_filename_component(name ${path} NAME)
        file(SHA256 ${path} hash)
        string(SUBSTRING ${hash} 0 16 hash)
        file(COPY_FILE ${path} ${folder}/${index} ONLY_IF_DIFFERENT)
        string(APPEND data "EMBED(page_${index}, \"${folder}/${index}\");\n")
        string(APPEND rows "    {\"${name}\", \"${hash}\", BYTES(page_${index})")
        foreach(ending gz br)
            if(EXISTS ${path}.${ending})
                file(COPY_FILE ${path}.${ending} ${folder}/${index}.${ending} ONLY_IF_DIFFERENT)
                string(APPEND data "EMBED(page_${index}_${ending}, \"${folder}/${index}.${ending}\");\n")
                string(APPEND rows ", BYTES(page_${index}_${ending})")
            else()
                string(APPEND rows ", {0, 0}")
            endif()
        endforeach()
        string(APPEND rows "},\n")
        math(EXPR index "${index} + 1")
    endforeach()
    set(section $<IF:$<PLATFORM_ID:Windows>,.rdata$page,.rodata>)
    file(GENERATE OUTPUT ${folder}/page.c CONTENT "#include \"server/web/page.h\"
#define BYTES(name) {name, name##_end}
#define EMBED(name, path) \\
    __asm__(\".section ${section}\\n\" #name \": .incbin \\\"\" path \"\\\"\\n\" \\
            #name \"_end: .byte 0\\n.text\"); \\
    extern const uint8_t name[], name##_end[]
${data}const PageFile PAGE_FILES[] = {
${rows}    {0}};
")
    target_sources(${target} PRIVATE ${folder}/page.c)
endfunction()
