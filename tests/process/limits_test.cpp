#include "engine/io/png.hpp"
#include "tests/support/process.hpp"

// The real program under a cap of 2 GiB. Input past a limit must be refused for that limit, and not for lack of memory.

namespace pg::test {
namespace {

std::string repeated(std::string_view text, std::size_t times) {
    std::string all;
    all.reserve(text.size() * times);
    for (std::size_t i = 0; i < times; ++i) {
        all += text;
    }
    return all;
}

/// A PNG of one pixel whose header claims another size.
std::string png_claiming(std::uint32_t width, std::uint32_t height) {
    std::string bytes = must(png_bytes(std::array<std::uint8_t, 3>{}, 1));
    const auto write = [&](std::size_t at, std::uint32_t value) {
        for (std::size_t i = 0; i < 4; ++i) {
            bytes[at + i] = static_cast<char>(value >> (24 - 8 * i));
        }
    };
    write(16, width);
    write(20, height);
    std::uint32_t checksum = ~0U;
    for (const char byte : bytes.substr(12, 17)) {
        checksum ^= static_cast<unsigned char>(byte);
        for (int bit = 0; bit < 8; ++bit) {
            checksum = (checksum >> 1U) ^ ((checksum & 1U) * 0xEDB8'8320U);
        }
    }
    write(29, ~checksum);
    return bytes;
}

class UnderAMemoryCap : public testing::Test {
protected:
    void expect_refusal(const std::string& command, const std::filesystem::path& file, std::string_view cause) {
        Process program({"prlimit", "--as=2147483648", PG_PROGRAM, command, to_text(file)});
        EXPECT_EQ(program.wait(), 2) << file;
        EXPECT_TRUE(mentions(program.output(), cause)) << program.output();
    }

    Scratch scratch;
};

TEST_F(UnderAMemoryCap, AMeshOfTooManyTrianglesIsRefused) {
    const std::string faces = repeated("f" + repeated(" 1 2 3", 334) + "\n", 35'000); // A thousand triangles each.
    const std::filesystem::path file = scratch.write("huge.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n" + faces + "f 1 2 3\n");
    expect_refusal("inspect", file, "huge.obj:35004: more than the limit of 35 million triangles");
    expect_refusal("inspect", scratch.write("index.obj", "v 0 0 0\nf 1 1 2000000000\n"), "the file has 1 vertices");
    expect_refusal("inspect", scratch.write("line.obj", std::string(65U << 20U, 'v')), "limit of 64 MiB");
}

TEST_F(UnderAMemoryCap, ALargeHeightmapIsRefusedFromItsHeader) {
    expect_refusal("inspect", scratch.write("a.png", png_claiming(4098, 4097)), "limit of 4097x4097");
    expect_refusal("inspect", scratch.write("b.png", png_claiming(2'000'000'000, 2'000'000'000)), "limit of 4097x4097");
    expect_refusal("inspect", scratch.write("c.png", png_claiming(4097, 4097)), "cut off");
}

TEST_F(UnderAMemoryCap, TheLargestTileMapIsReadAndALargerOneRefused) {
    expect_refusal("inspect", scratch.write("a.map", "type octile\nheight 8193\nwidth 8192\nmap\n"), "limit of 8192");
    expect_refusal("inspect", scratch.write("b.txt", "4000000000 4000000000\n1 1"), "limit of 8192");
    const std::filesystem::path largest = scratch.write("c.map", "type octile\nheight 8192\nwidth 8192\nmap\n" +
                                                                     repeated(std::string(8192, '.') + "\n", 8192));
    EXPECT_TRUE(mentions(output_of({"prlimit", "--as=2147483648", PG_PROGRAM, "search", to_text(largest), "--from",
                                    "0,0", "--to", "8191,0"}),
                         R"("steps":8191)"));
}

TEST_F(UnderAMemoryCap, DeepJsonIsRefused) {
    const auto nested = [&](std::size_t depth) {
        return scratch.write("a.json", repeated("[", depth) + repeated("]", depth));
    };
    expect_refusal("check", nested(64), "this is not a case");
    expect_refusal("check", nested(65), "limit of 64 levels");
    expect_refusal("check", nested(30'000'000), "limit of 64 levels");
}

} // namespace
} // namespace pg::test
