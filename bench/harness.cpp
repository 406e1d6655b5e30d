#include "bench/harness.hpp"

#include <fmt/ranges.h>
#include <malloc.h>

#include <chrono>
#include <fstream>
#include <stdexcept>

namespace pg::bench {

double seconds_for(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double megabytes_for(const Work& work) {
    const auto status = [](std::string_view field) {
        std::ifstream file("/proc/self/status");
        double kilobytes = 0;
        for (std::string word; file >> word;) {
            if (word == field) {
                file >> kilobytes;
            }
        }
        return kilobytes * 1024 / 1e6;
    };
    malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << 5; // Resets the peak resident size; see proc(5).
    const double before = status("VmRSS:");
    work();
    return std::max(status("VmHWM:") - before, 0.0);
}

Work repeated(std::size_t count, Work work) {
    return [count, work = std::move(work)] {
        for (std::size_t i = 0; i < count; ++i) {
            work();
        }
    };
}

std::vector<double> Harness::medians(const std::vector<Work>& works, std::size_t least_rounds) const {
    std::vector<std::vector<double>> times(works.size());
    // Short rounds are repeated more often, since one interruption by the system can span several of them.
    const std::size_t min_rounds = quick ? 1 : least_rounds;
    for (double spent = 0; times[0].size() < min_rounds || spent < (quick ? 0.4 : 2);) {
        for (std::size_t i = 0; i < works.size(); ++i) {
            spent += times[i].emplace_back(seconds_for(works[i]));
        }
    }
    std::vector<double> results(works.size());
    std::ranges::transform(times, results.begin(), [](std::vector<double> rounds) {
        std::ranges::sort(rounds);
        return rounds[rounds.size() / 2];
    });
    return results;
}

void Harness::run(const Comparison& comparison) {
    std::vector<Work> works{comparison.ours};
    std::ranges::transform(comparison.theirs, std::back_inserter(works), &Setting::work);
    const std::vector<double> times = medians(works, comparison.rounds);
    const auto fastest = std::min_element(times.begin() + 1, times.end());
    const std::string& setting = comparison.theirs[static_cast<std::size_t>(fastest - times.begin() - 1)].name;
    const double ratio = *fastest / times[0];
    const double microseconds = 1e6 / static_cast<double>(comparison.operations);
    ratios_.push_back(fmt::format(R"({{"workload": "{}", "input": "{}", "peer": "{}", "ratio": {:.3f}}})",
                                  comparison.workload, comparison.input, comparison.peer, ratio));
    fmt::print("| {} | {} | {}{}{} | {:.3f} | {:.3f} | {:.2f} | {} |\n", comparison.workload, comparison.input,
               comparison.peer, setting.empty() ? "" : ", ", setting, times[0] * microseconds, *fastest * microseconds,
               ratio, comparison.note);
    std::fflush(stdout);
}

void Harness::require_agreement(std::string_view workload, std::size_t agreeing, std::size_t total,
                                double min_fraction) {
    if (static_cast<double>(agreeing) < min_fraction * static_cast<double>(total)) {
        throw std::runtime_error(
            fmt::format("{}: only {} of {} answers agree with the peer's", workload, agreeing, total));
    }
}

void Harness::write_ratios(const std::filesystem::path& file) const {
    std::ofstream(file) << fmt::format("[\n{}\n]\n", fmt::join(ratios_, ",\n"));
}

} // namespace pg::bench
