find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

dexlab_layer(server PUBLIC dexlab::history
  PRIVATE dexlab::analysis nlohmann_json::nlohmann_json PkgConfig::httplib)

# The pages in web/ are bundled by esbuild and become part of the library.
find_program(NPM npm REQUIRED)
set(web ${PROJECT_SOURCE_DIR}/web)
set(installed ${web}/node_modules/.package-lock.json)
add_custom_command(OUTPUT ${installed}
  COMMAND ${NPM} ci --include=dev --ignore-scripts --prefer-offline --no-audit --no-fund
    --no-update-notifier --loglevel=error
  DEPENDS ${web}/package-lock.json
  WORKING_DIRECTORY ${web}
  COMMENT "Installing the npm packages of web/"
  VERBATIM)

file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS ${web}/src/*)
dexlab_embed(dexlab_server dexlab::server::dashboard_page ${web}/src/dashboard/index.html)
foreach(page dashboard size)
  set(bundle ${CMAKE_CURRENT_BINARY_DIR}/web/${page})
  add_custom_command(OUTPUT ${bundle}.js ${bundle}.css
    COMMAND ${web}/node_modules/.bin/esbuild src/${page}/main.ts --outfile=${bundle}.js
      --bundle --minify --target=es2022 --log-level=warning
    DEPENDS ${installed} ${web_sources}
    WORKING_DIRECTORY ${web}
    COMMENT "Bundling the ${page} page"
    VERBATIM)
  dexlab_embed(dexlab_server dexlab::server::${page}_script ${bundle}.js)
  dexlab_embed(dexlab_server dexlab::server::${page}_style ${bundle}.css)
endforeach()
