"""Prints a header or a page of the manual as Doxygen should see it, so that neither needs any of Doxygen's markup."""

import re
import sys
from pathlib import Path

# Doxygen gives neither a link nor a search entry to a declaration without a comment. style.css hides this one.
EMPTY_COMMENT = '/// <span class="empty"></span>'
C_COMMENT = r"/\*(?:(?!\*/)(?s:.))*\*/"


def prose(comment: str) -> str:
    """A comment's text, on one line."""
    return " ".join(re.sub(r"^ *(//+<?|/\*|\*(?!/))|\*/", "", comment, flags=re.M).split())


def marked_up(text: str) -> str:
    """Outside backticks, a word such as "Search" must not link to the type of that name."""
    text = re.sub(r'`[^`]*`|"[^"]*"|(?<!\S)([A-Z][a-z]+)(?=[ ,.])', lambda m: f"%{m[1]}" if m[1] else m[0], text)
    text = re.sub(r"`file(:[^`]*)`", r"<code>file&zwj;\1</code>", text)  # Or it is taken for a URL.
    return text.replace("Threads:", "<em>Threads:</em>")


def with_a_comment_each(code: str) -> str:
    """It also hides the public members that hand out a type of `detail`."""
    lines: list[str] = []
    for line in re.sub(r"(?<=>)\n +(?=\w+\{\};)", " ", code).splitlines():  # A field's name may have wrapped.
        previous = lines[-1].split("///<")[0].strip() if lines else ""
        if re.match(r"(    ){0,2}(?!namespace|public:|private:|protected:)[\w\[~]", line):
            is_commented = previous.startswith("//") or "///<" in line
            is_enumerator = re.fullmatch(r" +\w+( = \d+)?,?", line)
            begins_statement = previous == "" or previous.endswith((";", "{", "}", "public:"))
            if line.startswith(" ") and "detail::" in line and not previous.endswith("\\"):
                lines.append("/// \\private")
            elif not is_commented and (begins_statement or is_enumerator):
                lines.append(EMPTY_COMMENT)
        lines.append(line)
    return "\n".join(lines) + "\n"


def section(found: re.Match[str]) -> str:
    text = prose(found["comment"])
    title, _, rest = text.partition(". ")
    if len(title) > 30:  # It is a remark, and not a title.
        title, rest = "", text
    return f"/** \\name {title.rstrip('.')}\n{marked_up(rest)}\n@{{ */\n{found['members']}/** @}} */\n"


def summary(found: re.Match[str]) -> str:
    """Only a class has a page on which to go on after its first paragraph."""
    paragraphs = re.split(r"^ *///\n", found["comment"], flags=re.M)
    gap = "\n\n" if found["class"] else " "
    return f"/** \\brief {gap.join(marked_up(prose(each)) for each in paragraphs)} */\n"


def documented(code: str) -> str:
    """A `//` comment with a blank line after it heads the declarations that follow. Any other is of the next one."""
    heading = r"(?: *// .*\n)+"
    code = re.sub(rf"^(?P<comment>{heading})\n(?P<members>(?s:.*?))(?=^{heading}\n|^private:|^\}};\n\n|\Z)",
                  section, with_a_comment_each(code), flags=re.M)
    code = re.sub(r"^(?P<comment>(?: *///?(?: .*)?\n)+)(?=(?P<class>class |struct )?)", summary, code, flags=re.M)
    return re.sub(r"///<.*", lambda found: f"/**< \\brief {marked_up(prose(found[0]))} */", code)


def new_page(name: str, title: str, parent: str, code: str, text: str) -> str:
    """The parent's page lists the names that the code declares."""
    types = re.findall(r"^(?:typedef )?(?:class|struct|enum class|enum|using) (\w+)(?=[ <])", code, flags=re.M)
    calls = re.findall(r"^(?:\[\[\w+\]\]|PG_API|void|bool)[^(=\n]* (\w+)\(", code, flags=re.M)
    names = ", ".join(f"%{each}" for each in dict.fromkeys(types + calls))
    brief = f'<span class="names">{names}</span>'
    return f"/** \\defgroup {name} {title}\n\\ingroup {parent}\n\\brief {brief}\n\n{text}*/\n"


def on_page(name: str, code: str) -> str:
    return f"/** \\addtogroup {name}\n@{{ */\n{documented(code)}/** @}} */\n"


def cpp_header(path: Path, text: str) -> str:
    """One page, under that of the header's folder."""
    text = re.sub(r"^(// .*\n)*namespace detail \{\n(.*\n\}|(?s:.*?)^\} // namespace detail)\n", "", text, flags=re.M)
    text = re.sub(r"^(class|struct) \w+;\n|^#(pragma|include).*\n", "", text, flags=re.M)
    text = re.sub(r"^(// .*\n\n)?inline [^(\n]* \w+::\w+\((.*\}|(?s:.*?)^\})\n", "", text, flags=re.M)  # Of members.
    before, opening, body = re.split(r"^(namespace pg\S* \{\n)", text, maxsplit=1, flags=re.M)
    body, closing, after = re.split(r"^(\} // namespace pg\S*\n)", body, maxsplit=1, flags=re.M)
    title = f"{path.parent.name}/{path.name}"
    name = f"{path.parent.name}_{path.stem}"
    overview = f'\\code\n#include "engine/{title}"\n\\endcode\n\n{marked_up(prose(before))}\n'
    for inner in re.findall(r"^namespace (?:pg::|(?!pg ))(\w+) \{", text, flags=re.M):
        overview += f"\nIt declares the namespace `pg::{inner}`.\n"
    return (new_page(name, title, path.parent.name, body, overview) + "/** The engine. */\n" + opening +
            on_page(name, body) + closing + on_page(name, after))


def c_header(text: str) -> str:
    """A page for the opening comment, and one for each part that a rule of dashes begins."""
    opening, _, text = text.partition("*/\n")
    first, *rules = (prose(paragraph) for paragraph in opening.split("\n *\n"))
    rules = [re.sub(r"^(\w+)", r"<b>\1.</b>", rule) for rule in rules]
    note = "Each set of constants is shown here as an enumeration. In the header, its type is a `typedef` of `int32_t`."
    result = "/** \\addtogroup c\n" + "\n\n".join([first, *rules, note]) + "\n*/\n"

    text = re.sub(r"^/\* (NOLINT|clang-format).*\n|^#ifdef __cplusplus\n\}(?s:.*)", "", text, flags=re.M)
    text = re.sub(r"typedef int32_t (\w+);\nenum ", r"enum \1 : int32_t ", text)
    parts = re.split(r"^/\* ---- (.*?) -+ \*/\n", text, flags=re.M)
    for title, code in zip(parts[1::2], parts[2::2]):
        overview = ""
        if found := re.match(rf"\n{C_COMMENT}\n\n", code):
            paragraphs = re.sub(r"\n \*   (\w+)  ", r"\n\n`\1`: ", found[0]).split("\n\n")
            overview = "\n\n".join(marked_up(prose(each)) for each in paragraphs)
            code = code[found.end():]
        code = re.sub(rf"^( *){C_COMMENT}(?=\n)", lambda m: f"{m[1]}// {prose(m[0])}", code, flags=re.M)
        code = re.sub(r"/\* (.*) \*/", r"///< \1", code)
        name = "c_" + re.sub(r"\W+", "_", title.lower())
        result += new_page(name, title, "c", code, overview) + on_page(name, code)
    return result


def manual_page(text: str) -> str:
    """The reference has no other page of the manual to link to."""
    return re.sub(r"\[([^]]*)\]\([\w-]+\.md[^)]*\)", r"\1", text)


def main() -> None:
    path = Path(sys.argv[1])
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".hpp":
        text = cpp_header(path, text)
    elif path.suffix == ".h":
        text = c_header(text)
    elif path.suffix == ".md":
        text = manual_page(text)
    sys.stdout.buffer.write(text.encode("utf-8"))


if __name__ == "__main__":
    main()
