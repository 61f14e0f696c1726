# Gathers the files that the server sends into page/, in the build folder. The large ones are named
# after their contents, so that a browser may keep them for ever.
cmake_minimum_required(VERSION 3.22)
set(source ${CMAKE_CURRENT_LIST_DIR}/page)
set(workers ${CMAKE_CURRENT_LIST_DIR}/worker)
set(root ${CMAKE_CURRENT_LIST_DIR}/../..)

# The glue imports Emscripten's output as the package "program".
execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${CMAKE_BINARY_DIR}
    esbuild --bundle --minify --target=es2019 --log-level=error --external:crypto
    --outdir=bundle ${source}/main.js ${source}/page.css)
execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND esbuild --minify --target=es5 ${source}/boot.js
    OUTPUT_VARIABLE BOOT OUTPUT_STRIP_TRAILING_WHITESPACE)

file(REMOVE_RECURSE page)
file(GLOB icons ${source}/icons/*)
file(COPY ${icons} ${source}/pong.webmanifest ${root}/assets/icon.svg DESTINATION page)
file(COPY_FILE ${root}/assets/icon.png page/preview.png)

function(add_hashed variable path)
    file(SHA256 ${path} hash)
    string(SUBSTRING ${hash} 0 12 hash)
    cmake_path(GET path EXTENSION ending)
    file(COPY_FILE ${path} page/pong.${hash}${ending})
    # The server sends this copy to a browser that accepts Brotli. It is slow to make, so it is kept.
    set(brotli bundle/pong.${hash}${ending}.br)
    if(NOT EXISTS ${CMAKE_BINARY_DIR}/${brotli})
        execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND brotli --output=${brotli} ${path})
    endif()
    file(COPY ${brotli} DESTINATION page)
    set(${variable} pong.${hash}${ending} PARENT_SCOPE)
endfunction()
add_hashed(PROGRAM program.wasm)
add_hashed(SCRIPT bundle/main.js)
add_hashed(STYLE bundle/page.css)
add_hashed(TICKER ${workers}/ticker.js)

# page/fonts.js loads each part when it is needed.
function(add_font variable letters)
    execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND hb-subset --unicodes=${letters} --no-hinting
        --desubroutinize --output-file=bundle/font.otf ${root}/assets/Jura-Bold.otf)
    add_hashed(name bundle/font.otf)
    set(${variable} ${name} PARENT_SCOPE)
endfunction()
add_font(LATIN_FONT 0-17F,2000-25FF)
add_font(OTHER_FONT 180-1FFF)
file(SIZE program.wasm PROGRAM_BYTES)

# page/language.js downloads one of these. The list has the form of a URL's query.
file(GLOB catalogues ${CATALOGUE_FOLDER}/*.mo)
foreach(path ${catalogues})
    cmake_path(GET path STEM tag)
    add_hashed(name ${path})
    string(APPEND CATALOGUES "${tag}=${name}&amp;")
endforeach()

file(GLOB licences ${LIBRARIES}/licences/*)
foreach(path ${root}/LICENSE ${root}/assets/Jura-OFL.txt ${licences}
             /usr/share/doc/emscripten/copyright)
    file(READ ${path} text)
    string(REPLACE /copyright "" path ${path})
    cmake_path(GET path STEM name)
    file(APPEND page/licences.txt "==== ${name}\n\n${text}\n")
endforeach()

# The version changes with any file of the page.
set(NEEDED ${PROGRAM} ${SCRIPT} ${STYLE} ${TICKER} ${LATIN_FONT})
file(GLOB names RELATIVE ${CMAKE_BINARY_DIR}/page page/*)
file(READ ${source}/index.html template)
file(READ ${workers}/offline.js worker)
string(SHA256 VERSION "${names}${template}${BOOT}${worker}")
string(SUBSTRING ${VERSION} 0 12 VERSION)
file(CONFIGURE OUTPUT bundle/offline.js CONTENT "${worker}" @ONLY)
execute_process(COMMAND_ERROR_IS_FATAL ANY
    COMMAND esbuild --minify --log-level=error --outfile=page/offline.js bundle/offline.js)

# The server fills in these three as it sends the page.
set(NONCE @NONCE@)
set(PAGE_URL @PAGE_URL@)
set(DIRECT_ADDRESS @DIRECT_ADDRESS@)
configure_file(${source}/index.html page/index.html)
execute_process(COMMAND_ERROR_IS_FATAL ANY
    COMMAND python3 ${root}/assets/languages/page_texts.py page/index.html ${catalogues})
