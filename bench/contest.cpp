#include "bench/contest.hpp"

#include <fmt/ranges.h>

#include <chrono>
#include <fstream>

namespace pg::bench {

double seconds_for(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::pair<double, double> Referee::medians(const std::function<void()>& first,
                                           const std::function<void()>& second) const {
    std::vector<double> firsts;
    std::vector<double> seconds;
    // Short rounds are repeated more, since one disturbance can cover several of them.
    const std::size_t least_rounds = quick ? 1 : 5;
    for (double spent = 0; firsts.size() < least_rounds || spent < (quick ? 0.3 : 4);) {
        firsts.push_back(seconds_for(first));
        seconds.push_back(seconds_for(second));
        spent += firsts.back() + seconds.back();
    }
    std::ranges::sort(firsts);
    std::ranges::sort(seconds);
    return {firsts[firsts.size() / 2], seconds[seconds.size() / 2]};
}

void Referee::run(const Contest& contest) {
    const auto [ours, theirs] = medians(contest.ours, contest.theirs);
    const double microseconds = 1e6 / static_cast<double>(contest.operations);
    ratios_.push_back({{contest.workload, contest.input, contest.peer}, theirs / ours});
    fmt::print("| {} | {} | {} | {:.3f} | {:.3f} | {:.2f} | {} |\n", contest.workload, contest.input, contest.peer,
               ours * microseconds, theirs * microseconds, theirs / ours, contest.remark);
    std::fflush(stdout);
}

void Referee::require_agreement(std::string_view workload, std::size_t agreeing, std::size_t total,
                                double least_share) {
    if (static_cast<double>(agreeing) < least_share * static_cast<double>(total)) {
        throw std::runtime_error(
            fmt::format("{}: only {} of {} answers agree with the peer's", workload, agreeing, total));
    }
}

void Referee::write_ratios(const std::filesystem::path& file) const {
    std::vector<std::string> rows;
    rows.reserve(ratios_.size());
    for (const auto& [contest, ratio] : ratios_) {
        rows.push_back(fmt::format(R"({{"workload": "{}", "input": "{}", "peer": "{}", "ratio": {:.3f}}})",
                                   contest.workload, contest.input, contest.peer, ratio));
    }
    std::ofstream(file) << fmt::format("[\n{}\n]\n", fmt::join(rows, ",\n"));
}

} // namespace pg::bench
