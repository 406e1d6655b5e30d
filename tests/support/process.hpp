#pragma once

#include "tests/support/support.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace pg::test {

/// A child process, started without a shell. Its output and messages go to one file.
class Process {
public:
    explicit Process(std::vector<std::string> words) {
        std::vector<char*> arguments(words.size() + 1);
        std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (scratch_ / "output").c_str(), O_WRONLY | O_CREAT,
                                         0600);
        posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
        const int error = posix_spawnp(&id_, arguments[0], &actions, nullptr, arguments.data(), environ);
        posix_spawn_file_actions_destroy(&actions);
        if (error != 0) {
            throw std::runtime_error("cannot start " + words[0]);
        }
    }
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() { std::ignore = stop(SIGKILL); }

    /// The exit status, or -1 if a signal ended it.
    [[nodiscard]] int wait() {
        reap(0);
        return WIFEXITED(status_) ? WEXITSTATUS(status_) : -1;
    }
    [[nodiscard]] int stop(int signal) {
        if (is_running()) {
            kill(id_, signal);
        }
        return wait();
    }
    [[nodiscard]] bool is_running() {
        reap(WNOHANG);
        return !ended_;
    }
    [[nodiscard]] pid_t id() const { return id_; }
    [[nodiscard]] std::string output() const { return read_file(scratch_ / "output"); }

private:
    void reap(int flags) { ended_ = ended_ || waitpid(id_, &status_, flags) == id_; }

    Scratch scratch_;
    pid_t id_ = 0;
    int status_ = 0;
    bool ended_ = false;
};

/// The output of a command that must succeed.
inline std::string output_of(std::vector<std::string> words) {
    Process process(std::move(words));
    EXPECT_EQ(process.wait(), 0) << process.output();
    return process.output();
}

} // namespace pg::test
