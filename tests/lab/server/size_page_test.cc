#include "lab/server/size_page.h"

#include <gmock/gmock.h>

namespace dexlab::server {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

TEST(SizePage, NamesCannotEndTheScriptElement) {
  const std::string html =
      to_html({.name = "<!--a.apk", .classes = {{.name = "</script><b>", .after = 1}}});
  EXPECT_THAT(html, HasSubstr(R"("name":"\u003c/script>\u003cb>")"));
  EXPECT_THAT(html, Not(HasSubstr("<!--")));
}

TEST(SizePage, BytesThatAreNotUtf8AreReplaced) {
  EXPECT_THAT(to_html({.name = "a\xc0.apk"}), HasSubstr("a\uFFFD.apk"));
}

}  // namespace
}  // namespace dexlab::server
