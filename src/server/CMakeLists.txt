find_package(nlohmann_json REQUIRED)

dexlab_layer(server PUBLIC dexlab::support PRIVATE nlohmann_json::nlohmann_json)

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
foreach(page size)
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
