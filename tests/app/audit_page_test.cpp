#include "app/audit/page/page.hpp"
#include "app/audit/page/shot.hpp"
#include "app/audit/page/storeys.hpp"
#include "engine/audit/solids.hpp"
#include "tests/app/audit_fixture.hpp"

namespace pg::test {
namespace {

std::size_t occurrences_in(const std::string& text, std::string_view part) {
    std::size_t count = 0;
    for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) {
        ++count;
    }
    return count;
}

/// An audit, with what the page draws from.
struct PagedAudit {
    explicit PagedAudit(const std::filesystem::path& file, const AuditSettings& settings = {})
        : level(open_for_audit({file, settings}).value()), result(audit(level.scene, level.settings)),
          solids(solids_of(level.scene, level.settings)), reached(solids, result.ground, level.settings.body) {}

    /// Of the first surface under the point.
    [[nodiscard]] Swatch swatch_under(Vec3 point) const {
        return reached.swatch_of(must(solids.raycast({point, -world_up})));
    }

    AuditedLevel level;
    Audit result;
    Scene solids;
    ReachedGround reached;
};

class AuditPage : public testing::Test {
protected:
    [[nodiscard]] std::string page_of(const std::filesystem::path& level, std::vector<std::string> flags = {}) const {
        flags.insert(flags.end(), {"--html", to_text(scratch / "page.html")});
        const CommandRun run = audit_command(level, std::move(flags));
        EXPECT_NE(run.exit, Exit::bad_input) << run.err;
        return read_file(scratch / "page.html");
    }

    /// Stairs along the room's north wall, up to a deck 2.7 m high that reaches to `south`.
    [[nodiscard]] static std::string stairs_to_deck(float south) {
        std::string text = obj_box("Deck", {{1, 2.5F, -4}, {5, 2.7F, south}});
        for (int step = 0; step < 9; ++step) {
            const auto i = static_cast<float>(step);
            text += obj_box("Stairs", {{-3.5F + i / 2, 0, -4}, {-3 + i / 2, 0.3F * (i + 1), -3}});
        }
        return text;
    }

    Scratch scratch;
};

TEST_F(AuditPage, HasAPinAndACardForEachFindingAndLoadsNothing) {
    const std::string page =
        page_of(source_dir / "docs/examples/depot.obj", {"--from", "Spawn", "--reach", "Coin*", "--keep-out", "Safe"});
    EXPECT_TRUE(mentions(page, ">4 findings<"));
    for (int number = 1; number <= 4; ++number) {
        for (const char* mark : {"id=\"pin-", "href=\"#pin-", "id=\"finding-", "href=\"#finding-"}) {
            EXPECT_EQ(occurrences_in(page, fmt::format("{}{}\"", mark, number)), 1) << mark << number;
        }
    }
    const std::size_t pictures = occurrences_in(page, "href=\"data:image/png;base64,iVBORw0KGgo");
    EXPECT_EQ(pictures, 5);
    EXPECT_EQ(occurrences_in(page, "href="), pictures + occurrences_in(page, "href=\"#"));
    for (const char* outside : {"<script", "src=", "url(", "http:", "https:"}) {
        EXPECT_FALSE(mentions(page, outside)) << outside;
    }
    EXPECT_LT(page.size(), 500'000);
}

TEST_F(AuditPage, KeepsNamesAsText) {
    const std::string name = R"(</title><script>x("&amp;{0}%s')</script>)";
    const auto level = scratch.write("a&b {0}.obj", obj_room() + obj_box(name, Aabb::around({0, 5, 0}, Vec3(0.2F))));
    const auto baseline =
        scratch.write("old.json", R"({"findings": [{"kind": "fall", "at": [0, 0, 0], "text": "<img src=x>\u001b"}]})");
    const std::string page = page_of(level, {"--reach", name, "--baseline", to_text(baseline)});
    EXPECT_TRUE(mentions(page, "<dd>&lt;/title&gt;&lt;script&gt;x(&quot;&amp;amp;{0}%s&#39;)&lt;/script&gt;</dd>"));
    EXPECT_TRUE(mentions(page, "<h1>a&amp;b {0}.obj</h1>"));
    EXPECT_TRUE(mentions(page, "proving-ground LEVEL proof.jsonl")) << "its name is no word for a shell";
    for (const char* markup : {"<script", "<img", "\x1b"}) {
        EXPECT_FALSE(mentions(page, markup)) << markup;
    }
}

TEST_F(AuditPage, GivesCoordinatesInTheFilesOwnAxesAndUnit) {
    // In centimetres, with Z up.
    const std::string text = obj_box("Floor", {{-600, -600, -100}, {600, 600, 0}}) +
                             obj_box("Coin", Aabb::around({100, 200, 500}, Vec3(20)));
    const std::string page =
        page_of(scratch.write("room.obj", text), {"--up", "z", "--scale", "0.01", "--reach", "Coin"});
    EXPECT_TRUE(mentions(page, "(100.00, 200.00, 500.00)"));
    EXPECT_TRUE(mentions(page, ">+X</text>") && mentions(page, ">−Y</text>"));
    EXPECT_TRUE(mentions(page, "180 cm tall"));
    EXPECT_TRUE(mentions(page, "proving-ground room.obj --up z --scale 0.01 proof.jsonl"));
}

TEST_F(AuditPage, MarksWhatIsKnownNewAndMended) {
    const std::vector<std::string> flags{"--baseline", to_text(audit_yards / "v1/pit.json")};
    const std::string same = page_of(audit_yards / "pit.obj", flags);
    EXPECT_TRUE(mentions(same, "No new findings, 1 known, 0 mended") && mentions(same, ">Known<"));
    EXPECT_FALSE(mentions(same, ">Mended<"));
    const std::string other = page_of(audit_yards / "hole.obj", flags);
    EXPECT_TRUE(mentions(other, "1 new finding, 0 known, 1 mended") && mentions(other, ">New<") &&
                mentions(other, ">Mended<"));
}

TEST_F(AuditPage, SaysWhenTheSearchWasCutShort) {
    const PagedAudit cut(audit_yards / "pit-clean.obj", {.max_places = 100});
    const ComparedAudit outcome = compared_with(cut.result, std::nullopt);
    EXPECT_TRUE(mentions(audit_page(cut.level, outcome), "This audit is not complete"));
    EXPECT_EQ(Json::parse(output_line(outcome))["complete"], false);
}

TEST_F(AuditPage, NeverReplacesAnInputAndIsRefusedBeforeTheSearch) {
    const std::string text = "mtllib room.mtl\n" + obj_room();
    const auto level = scratch.write("room.obj", text);
    const auto materials = scratch.write("room.mtl", "newmtl Grey\n");
    const auto baseline = scratch.write("old.json", R"({"findings": []})");
    const auto with_page = [&](const std::filesystem::path& page) {
        return audit_command(level, {"--baseline", to_text(baseline), "--html", to_text(page)});
    };
    for (const std::filesystem::path& input : {scratch / "./room.obj", materials, baseline}) {
        EXPECT_TRUE(is_refused(with_page(input), "--html must name another")) << input;
    }
    EXPECT_EQ(read_file(level), text);
    EXPECT_TRUE(is_refused(with_page(scratch / "gone/page.html"), "cannot write it"));
    EXPECT_TRUE(is_refused(with_page(level.parent_path()), "cannot write it"));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(level.parent_path()), {}), 3);
}

TEST_F(AuditPage, ColoursGroundUpToAWallAndNotBeyondIt) {
    const PagedAudit pit(audit_yards / "pit.obj");
    EXPECT_EQ(pit.swatch_under({0.02F, 9, 0.02F}), Swatch::reached);
    EXPECT_EQ(pit.swatch_under({9.98F, 9, 9}), Swatch::reached);
    EXPECT_EQ(pit.swatch_under({10.02F, 9, 9}), Swatch::one_way);
    EXPECT_EQ(pit.swatch_under({-0.25F, 9, 9}), Swatch::never);
    const PagedAudit parted(scratch.write("room.obj", obj_room() + obj_box("Screen", {{3, 0, -4}, {3.01F, 7, 4}})));
    EXPECT_EQ(parted.swatch_under({2.98F, 9, 0}), Swatch::reached);
    EXPECT_EQ(parted.swatch_under({3.03F, 9, 0}), Swatch::never);
}

TEST_F(AuditPage, HasAMapForEachStoreyButNotForAPit) {
    const PagedAudit pit(audit_yards / "pit.obj");
    EXPECT_EQ(storeys_of(pit.result, pit.reached).size(), 1);

    const PagedAudit house(scratch.write("room.obj", obj_room() + stairs_to_deck(4)));
    const std::vector<Storey> storeys = storeys_of(house.result, house.reached);
    ASSERT_EQ(storeys.size(), 2);
    EXPECT_TRUE(storeys[0].holds(0) && storeys[1].holds(2.7F));
}

TEST_F(AuditPage, ShowsWhatIsUnderABridgeOnAMapOfItsOwn) {
    const PagedAudit hill(scratch.write("hill.obj", obj_room() + stairs_to_deck(-0.5F) +
                                                        obj_box("Hill", {{-5, 0, -0.5F}, {5, 2.7F, 4}})));
    const std::vector<Storey> storeys = storeys_of(hill.result, hill.reached);
    ASSERT_EQ(storeys.size(), 2);
    EXPECT_TRUE(storeys[0].holds(0) && storeys[0].holds(2.7F));
    EXPECT_EQ(storeys[1].depth, 1);
}

TEST_F(AuditPage, ShowsAVillageOnAPlainBothCloseUpAndWhole) {
    const std::string text =
        obj_box("Plain", {{-150, -1, -150}, {150, 0, 150}}) + obj_box("House", {{3, 0, 3}, {9, 4, 9}});
    const std::string page = page_of(scratch.write("plain.obj", text));
    EXPECT_EQ(occurrences_in(page, "<figure"), 2);
    EXPECT_GT(page.find("id=\"pin-1\""), page.find("The whole level"));
}

TEST_F(AuditPage, PicturesEachFindingFromWhereTheCameraSeesTheBody) {
    const auto roofed = scratch.write("roofed.obj", read_file(audit_yards / "hole.obj") +
                                                        obj_box("Roof", {{-1, 2.2F, -1}, {31, 2.5F, 21}}));
    for (const std::filesystem::path& file :
         {audit_yards / "pit.obj", audit_yards / "shaft.obj", audit_yards / "wall-gap.obj", roofed}) {
        const PagedAudit paged(file);
        const AuditFinding& finding = paged.result.findings.at(0);
        const std::vector<Vec3> track = track_of(paged.level.scene, finding.proof);
        EXPECT_TRUE(near(track.front(), paged.result.start, 0.01));
        const FindingShot shot = shot_of(finding, track, paged.solids);
        const Viewport view{{0, 0}, {FindingShot::aspect, 1}};
        for (const Vec3 point : {shot.body.b, shot.subject + Vec3(0, 0.2F, 0)}) {
            EXPECT_TRUE(view.contains(must(world_to_window(shot.camera, view, point)))) << file;
            EXPECT_FALSE(paged.solids.raycast_any(ray_along({shot.camera.position, point}))) << file;
        }
        EXPECT_GT(glm::distance(shot.camera.position, shot.body.b), 2) << file;
    }
}

} // namespace
} // namespace pg::test
