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
    set(${variable} pong.${hash}${ending} PARENT_SCOPE)
endfunction()
add_hashed(PROGRAM program.wasm)
add_hashed(SCRIPT bundle/main.js)
add_hashed(STYLE bundle/page.css)
add_hashed(TICKER ${workers}/ticker.js)

# The font, in parts that page/fonts.js loads as they are needed. The first has all that English does.
foreach(letters 20-FF,2000-206F,2212 100-17F 400-4FF 180-3FF,1E00-1FFF,2070-2211,2213-25FF)
    execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND hb-subset --unicodes=${letters} --no-hinting
        --desubroutinize --layout-features=kern,mark,mkmk --output-file=bundle/font.otf
        ${root}/assets/Jura-Bold.otf)
    add_hashed(name bundle/font.otf)
    list(APPEND font_files ${name})
    string(APPEND FONTS "${letters}=${name}&amp;")
endforeach()
list(GET font_files 0 first_font)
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
set(NEEDED ${PROGRAM} ${SCRIPT} ${STYLE} ${TICKER} ${first_font})
file(GLOB names RELATIVE ${CMAKE_BINARY_DIR}/page page/*)
file(READ ${source}/index.html template)
file(READ ${workers}/offline.js worker)
string(SHA256 VERSION "${names}${template}${BOOT}${worker}")
string(SUBSTRING ${VERSION} 0 12 VERSION)
file(CONFIGURE OUTPUT bundle/offline.js CONTENT "${worker}" @ONLY)
execute_process(COMMAND_ERROR_IS_FATAL ANY
    COMMAND esbuild --minify --log-level=error --outfile=page/offline.js bundle/offline.js)

# Beside each file go the copies that the server sends to a browser that accepts them. They are slow
# to make, so they are kept.
file(GLOB paths page/*)
list(FILTER paths EXCLUDE REGEX "\\.png$")
foreach(path ${paths})
    file(SHA256 ${path} hash)
    set(kept ${CMAKE_BINARY_DIR}/bundle/${hash})
    if(NOT EXISTS ${kept}.br)
        execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND zopfli --i5 -c ${path} OUTPUT_FILE ${kept}.gz)
        execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND brotli --output=${kept}.br ${path})
    endif()
    file(COPY_FILE ${kept}.gz ${path}.gz)
    file(COPY_FILE ${kept}.br ${path}.br)
endforeach()

# The server fills in these three as it sends the page.
set(NONCE @NONCE@)
set(PAGE_URL @PAGE_URL@)
set(DIRECT_ADDRESS @DIRECT_ADDRESS@)
configure_file(${source}/index.html page/index.html)
execute_process(COMMAND_ERROR_IS_FATAL ANY
    COMMAND python3 ${root}/assets/languages/page_texts.py page/index.html ${catalogues})
