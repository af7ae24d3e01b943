// The bundles built from web/, which CMakeLists.txt embeds.
#pragma once

#include <string_view>

namespace dexlab::server {

std::string_view dashboard_page();
std::string_view dashboard_script();
std::string_view dashboard_style();

std::string_view size_script();
std::string_view size_style();

}  // namespace dexlab::server
