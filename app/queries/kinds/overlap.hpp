#pragma once

#include "app/queries/kinds/format.hpp"

namespace pg::app {

template <>
struct QueryFormat<OverlapQuery> {
    static constexpr std::string_view name = "overlap";
    static constexpr Wording wording = gap_wording;

    static OverlapQuery read(Fields& fields) { return {convex_in(fields.get("shape"))}; }

    static Json write(const OverlapQuery& query) { return {{"shape", shape_json(query.shape)}}; }

    static Json write_result(const OverlapQuery& /*query*/, const std::vector<Contact>& contacts, const Scene& scene) {
        Json list = Json::array();
        for (const Contact& contact : contacts) {
            list.push_back(with_part({{"depth", json_of(contact.depth)},
                                      {"normal", json_of(contact.normal)},
                                      {"point", json_of(contact.point)}},
                                     contact, scene));
        }
        Json json{{"overlapping", !contacts.empty()}};
        if (!list.empty()) {
            json.update(list.front());
        }
        json["contacts"] = list;
        return json;
    }

    static QueryOutline outline(const OverlapQuery& query, const std::vector<Contact>& contacts, float /*reach*/) {
        const Vec3 center = center_of(query.shape);
        return {{center, contacts.empty() ? center : contacts.front().point}, !contacts.empty()};
    }

    static std::vector<Capsule> neighbourhood(const OverlapQuery& query, const Scene& /*scene*/, float /*reach*/) {
        return {bounding_capsule(query.shape, {center_of(query.shape), center_of(query.shape)})};
    }

    static CppCode code(const OverlapQuery& query) {
        return {"collision/scene.hpp", fmt::format(R"(    const pg::ConvexShape shape = {};
    std::vector<pg::Contact> contacts; // One for each body, deepest first.
    scene.overlap(shape, contacts);
    print("overlapping", !contacts.empty());
    if (!contacts.empty()) {{
        print("depth", contacts[0].depth);
        print("normal", contacts[0].normal);
        print("point", contacts[0].point);
    }}
)",
                                                   cpp(query.shape))};
    }
};

} // namespace pg::app
