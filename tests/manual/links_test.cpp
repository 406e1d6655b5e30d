#include "tests/manual/markdown.hpp"

namespace pg::test {
namespace {

/// Whether the page has a heading to which GitHub gives this anchor.
bool has_anchor(const std::string& page, const std::string& anchor) {
    static const std::regex dropped(R"(^#+ |[^-\w ])");
    return std::ranges::any_of(lines_of(page), [&](const std::string& line) {
        if (!line.starts_with('#')) {
            return false;
        }
        std::string name = std::regex_replace(line, dropped, "");
        for (char& letter : name) {
            letter = letter == ' ' ? '-' : static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
        }
        return name == anchor;
    });
}

/// Those of the links in `text` that would lead nowhere from that page of the manual.
std::vector<std::string> broken_links(const std::string& page, const std::string& text) {
    static const std::regex link(R"(\]\((?=[^)]*[./#])([-\w./]*)#?([-\w]*)\))");
    const std::filesystem::path from = source_dir / page;
    std::vector<std::string> broken;
    for (std::sregex_iterator each(text.begin(), text.end(), link), end; each != end; ++each) {
        const std::filesystem::path file = each->length(1) == 0 ? from : from.parent_path() / each->str(1);
        if (!exists(file) || (each->length(2) > 0 && !has_anchor(read_file(file), each->str(2)))) {
            broken.push_back(each->str());
        }
    }
    return broken;
}

TEST(ManualLinks, LeadToAFileAndAHeading) {
    for (const std::string& page : pages_of_manual()) {
        EXPECT_EQ(broken_links(page, read_file(source_dir / page)), std::vector<std::string>()) << page;
    }
    EXPECT_EQ(broken_links("README.md", "[a](docs/missing.md) [b](docs/c.md#missing) [c](#missing)").size(), 3U);
}

TEST(ManualLinks, LeadFromTheReadmeToEveryPage) {
    const std::string readme = read_file(source_dir / "README.md");
    for (const std::string& page : pages_of_manual()) {
        EXPECT_TRUE(page == "README.md" || mentions(readme, "](" + page + ")")) << page;
    }
}

} // namespace
} // namespace pg::test
