#pragma once

#include "engine/spatial/mesh_tree.hpp"

#include <filesystem>
#include <functional>
#include <string>

namespace pg::bench {

struct NamedMesh {
    std::string name;
    MeshTree tree;
};

/// What is to be timed. Both sides do `operations` of the same operations in one call.
struct Contest {
    std::string workload;
    std::string input;
    std::string peer;
    std::size_t operations = 1;
    std::function<void()> ours;
    std::function<void()> theirs;
    std::string remark{};
};

[[nodiscard]] double seconds_for(const std::function<void()>& work);

class Referee {
public:
    Referee(bool quick_run, std::filesystem::path data_folder) : quick(quick_run), data(std::move(data_folder)) {}

    /// Times two pieces of work turn about, and returns the median seconds of each.
    [[nodiscard]] std::pair<double, double> medians(const std::function<void()>& first,
                                                    const std::function<void()>& second) const;
    /// Prints a row, and keeps its ratio.
    void run(const Contest& contest);
    /// Throws unless at least `least_share` of the answers agree, so that no time counts for a wrong answer.
    static void require_agreement(std::string_view workload, std::size_t agreeing, std::size_t total,
                                  double least_share = 1);
    void write_ratios(const std::filesystem::path& file) const;

    [[nodiscard]] std::size_t scaled(std::size_t count) const { return quick ? count / 10 : count; }

    bool quick;
    std::filesystem::path data; ///< Empty without the public data.

private:
    struct Ratio {
        Contest contest;
        double ratio;
    };

    std::vector<Ratio> ratios_;
};

// Each of these prints its rows of one table.

void rays_and_builds(Referee& referee, const NamedMesh& mesh);
void sweeps(Referee& referee, const NamedMesh& mesh);
void pairs(Referee& referee);
void culling(Referee& referee);
void searches(Referee& referee);
void escaping_rays(const Referee& referee, const NamedMesh& closed);
void sweep_errors(const Referee& referee, const NamedMesh& mesh);
void thread_scaling(const Referee& referee);
void growth(const Referee& referee);

} // namespace pg::bench
