#pragma once

#include "tests/support/support.hpp"

#include <algorithm>
#include <regex>

namespace pg::test {

/// A fenced block of a page, or a span between backquotes.
struct Code {
    std::string where;    ///< `page:line`.
    std::string language; ///< "inline" for a span.
    std::string text;
};

inline std::vector<std::string> words_of(const std::string& text) {
    std::istringstream stream(text);
    return {std::istream_iterator<std::string>(stream), {}};
}

inline std::vector<std::string> lines_of(const std::string& text) {
    std::istringstream stream(text);
    std::vector<std::string> lines;
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(line);
    }
    return lines;
}

inline std::vector<Code> code_in(const std::string& name, const std::string& page) {
    static const std::regex fence(" *```(\\w*)");
    static const std::regex span("`([^`]+)`");
    static const std::regex escaped_bar(R"(\\\|)"); // As it must be in a table.
    std::vector<Code> found;
    bool in_block = false;
    int number = 0;
    for (const std::string& line : lines_of(page)) {
        const std::string where = name + ":" + std::to_string(++number);
        if (std::smatch match; std::regex_match(line, match, fence)) {
            in_block = !in_block;
            if (in_block) {
                found.push_back({where, match[1], ""});
            }
        } else if (in_block) {
            found.back().text += line + "\n";
        } else {
            for (std::sregex_iterator each(line.begin(), line.end(), span), end; each != end; ++each) {
                found.push_back({where, "inline", std::regex_replace(each->str(1), escaped_bar, "|")});
            }
        }
    }
    return found;
}

/// README.md and docs/*.md, as paths from the project's root.
inline std::vector<std::string> pages_of_manual() {
    std::vector<std::string> pages{"README.md"};
    for (const auto& file : std::filesystem::directory_iterator(source_dir / "docs")) {
        if (file.path().extension() == ".md") {
            pages.push_back("docs/" + to_text(file.path().filename()));
        }
    }
    return pages;
}

/// All the code of those pages, each page's in order.
inline std::vector<Code> code_in_manual() {
    std::vector<Code> all;
    for (const std::string& page : pages_of_manual()) {
        std::ranges::move(code_in(page, read_file(source_dir / page)), std::back_inserter(all));
    }
    return all;
}

} // namespace pg::test
