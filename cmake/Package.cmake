# What `cmake --install` copies, and the .deb and .tar.gz that `cpack` makes of it.
include(GNUInstallDirs)
find_package(Boost REQUIRED)

install(TARGETS dexlab dexlab-d8 dexlab-r8)
install(TARGETS dexlab-dexbuilder dexlab-dexmerger)

# The Bazel module. It works from the build's folder too.
set(module ${PROJECT_BINARY_DIR}/share/dexlab/bazel)
configure_file(src/tools/bazel/module/MODULE.bazel.in ${module}/MODULE.bazel @ONLY)
foreach(name BUILD.bazel programs.bzl)
  configure_file(src/tools/bazel/module/${name} ${module}/${name} COPYONLY)
endforeach()
install(DIRECTORY ${module} DESTINATION share/dexlab)

install(FILES README.md LICENSE TYPE DOC OPTIONAL)
install(DIRECTORY docs TYPE DOC)

# The licence of each thing that is linked or embedded; docs/install.md says which is where.
set(licenses ${CMAKE_INSTALL_DOCDIR}/licenses)
foreach(package libasm-java libboost${Boost_VERSION_MAJOR}.${Boost_VERSION_MINOR}-dev libc6-dev libcli11-dev
    libcpp-httplib-dev libdeflate-dev libexpat1-dev libfmt-dev libprotozero-dev libpugixml-dev
    libsqlitecpp-dev libssl-dev libstdc++6 libtomlplusplus-dev libxxhash-dev nlohmann-json3-dev
    rapidjson-dev robin-map-dev)
  # Other systems keep licences elsewhere, and their packagers know where.
  if(EXISTS /usr/share/doc/${package}/copyright)
    file(REAL_PATH /usr/share/doc/${package}/copyright file)
    string(REGEX REPLACE "[0-9.]*-dev$|[0-9]+$" "" name ${package})
    install(FILES ${file} DESTINATION ${licenses} RENAME ${name})
  endif()
endforeach()
foreach(name GPL-3 LGPL-2.1)
  install(FILES /usr/share/common-licenses/${name} DESTINATION ${licenses} OPTIONAL)
endforeach()
foreach(name d3-hierarchy uplot)
  install(FILES web/node_modules/${name}/LICENSE DESTINATION ${licenses} RENAME ${name})
endforeach()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The dexlab project")
set(CPACK_PACKAGE_DESCRIPTION
  "dexlab-d8 compiles class files to Android's DEX format, with the flags of D8.
dexlab-r8 also shrinks and renames them, with the flags and rules of R8.
dexlab measures any compiler commit by commit, and finds what made it slower
or its output bigger.")
set(CPACK_PACKAGE_FILE_NAME dexlab-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS default-jdk-headless)
include(CPack)
