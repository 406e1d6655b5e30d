#include "engine/io/gltf/meshopt.hpp"

#include "engine/io/detail/byte_order.hpp"

#include <meshoptimizer.h>

namespace pg::detail {
namespace {

constexpr const char* meshopt_damaged = "its meshopt compression data is damaged";

/// Version 1 of the attribute codec, from appendix A of KHR_meshopt_compression. Debian's meshoptimizer is too old to
/// have it. An element is stored as its difference from the one before, in blocks, one byte position at a time.
class AttributeDecoder {
public:
    static constexpr unsigned char header = 0xA1;

    AttributeDecoder(std::span<const unsigned char> source, std::size_t stride) : stride_(stride) {
        constexpr std::size_t least_tail_bytes = 24;
        const std::size_t tail_bytes = stride + stride / 4;
        require(source.size() > std::max(tail_bytes, least_tail_bytes), meshopt_damaged);
        blocks_ = source.subspan(1, source.size() - 1 - std::max(tail_bytes, least_tail_bytes));
        baseline_ = source.last(tail_bytes).first(stride);
        channel_modes_ = source.last(stride / 4);
    }

    void decode(std::span<unsigned char> elements) {
        const std::size_t block_bytes = std::min<std::size_t>(8192 / stride_ / group_size * group_size, 256) * stride_;
        for (std::size_t at = 0; at < elements.size(); at += block_bytes) {
            read_block(elements.subspan(at, std::min(block_bytes, elements.size() - at)));
        }
        require(blocks_.empty(), meshopt_damaged);
        for (std::size_t at = 0; at < elements.size(); at += 4) {
            const unsigned char* before = at < stride_ ? &baseline_[at] : &elements[at - stride_];
            const std::uint32_t word = undo_delta(number_at<std::uint32_t>(&elements[at]),
                                                  number_at<std::uint32_t>(before), channel_modes_[at % stride_ / 4]);
            for (std::size_t byte = 0; byte < 4; ++byte) {
                elements[at + byte] = static_cast<unsigned char>(word >> (8 * byte));
            }
        }
    }

private:
    static constexpr std::size_t group_size = 16;
    static constexpr unsigned all_zero = 2;
    static constexpr unsigned literal = 3;

    std::span<const unsigned char> take(std::size_t count) {
        require(count <= blocks_.size(), meshopt_damaged);
        return std::exchange(blocks_, blocks_.subspan(count)).first(count);
    }

    static unsigned two_bits(std::span<const unsigned char> packed, std::size_t index) {
        return packed[index / 4] >> (2 * (index % 4)) & 3U;
    }

    /// A value with every bit set stands for a whole byte, which follows the group.
    std::array<unsigned char, group_size> read_group(unsigned bits) {
        std::array<unsigned char, group_size> deltas{};
        const std::span<const unsigned char> packed = take(group_size * bits / 8);
        const unsigned mask = (1U << bits) - 1;
        for (unsigned i = 0; bits > 0 && i < group_size; ++i) {
            const unsigned shift = bits == 1 ? i % 8 : 8 - bits - i * bits % 8;
            const unsigned value = packed[i * bits / 8] >> shift & mask;
            deltas[i] = bits < 8 && value == mask ? take(1).front() : static_cast<unsigned char>(value);
        }
        return deltas;
    }

    /// Fills in the deltas of one block, which begin as zeros.
    void read_block(std::span<unsigned char> block) {
        const std::size_t count = block.size() / stride_;
        const std::size_t groups = (count + group_size - 1) / group_size;
        const std::span<const unsigned char> controls = take(stride_ / 4);
        for (std::size_t byte = 0; byte < stride_; ++byte) {
            const auto store = [&](std::size_t first, std::span<const unsigned char> deltas) {
                for (std::size_t i = 0; i < deltas.size() && first + i < count; ++i) {
                    block[(first + i) * stride_ + byte] = deltas[i];
                }
            };
            if (const unsigned control = two_bits(controls, byte); control == literal) {
                store(0, take(count));
            } else if (control != all_zero) {
                constexpr std::array bit_lengths{0U, 1U, 2U, 4U, 8U};
                const std::span<const unsigned char> headers = take((groups + 3) / 4);
                for (std::size_t group = 0; group < groups; ++group) {
                    store(group * group_size, read_group(bit_lengths[control + two_bits(headers, group)]));
                }
            }
        }
    }

    /// Mode 0 has zigzag deltas of bytes, mode 1 of 16-bit values, and mode 2 a rotated XOR of the whole word.
    static std::uint32_t undo_delta(std::uint32_t delta, std::uint32_t before, unsigned mode) {
        if ((mode & 15U) == 2) {
            return before ^ std::rotr(delta, static_cast<int>(mode >> 4U));
        }
        require(mode <= 1, meshopt_damaged);
        const unsigned bits = mode == 0 ? 8 : 16;
        const std::uint32_t mask = (1U << bits) - 1;
        std::uint32_t word = 0;
        for (unsigned shift = 0; shift < 32; shift += bits) {
            const std::uint32_t zigzag = delta >> shift & mask;
            const std::uint32_t difference = zigzag % 2 == 0 ? zigzag / 2 : ~(zigzag / 2);
            word |= (((before >> shift) + difference) & mask) << shift;
        }
        return word;
    }

    std::size_t stride_;
    std::span<const unsigned char> blocks_; ///< Those not yet read.
    std::span<const unsigned char> baseline_;
    std::span<const unsigned char> channel_modes_;
};

/// The COLOR filter of KHR_meshopt_compression, from YCoCg to RGB. The highest set bit of alpha gives the precision.
template <class Unsigned>
void decode_color_filter(std::span<unsigned char> bytes) {
    using Signed = std::make_signed_t<Unsigned>;
    constexpr std::size_t size = sizeof(Unsigned);
    constexpr double white = std::numeric_limits<Unsigned>::max();
    for (std::size_t at = 0; at < bytes.size(); at += 4 * size) {
        const double luma = number_at<Unsigned>(&bytes[at]);
        const double orange = number_at<Signed>(&bytes[at + size]);
        const double green = number_at<Signed>(&bytes[at + 2 * size]);
        const unsigned stored = number_at<Unsigned>(&bytes[at + 3 * size]);
        const unsigned largest = (1U << std::bit_width(stored | 1U)) - 1;
        const double alpha = (stored << 1U & largest) | (stored & 1U);
        const std::array channels{luma + orange - green, luma + green, luma - orange - green, alpha};
        for (std::size_t byte = 0; byte < 4 * size; ++byte) {
            const auto value =
                static_cast<unsigned>(std::lround(std::clamp(channels[byte / size] * white / largest, 0.0, white)));
            bytes[at + byte] = static_cast<unsigned char>(value >> (8 * (byte % size)));
        }
    }
}

} // namespace

std::vector<unsigned char> meshopt_decoded(const tinygltf::Value& extension, std::span<const unsigned char> source) {
    const auto count = static_cast<std::size_t>(gltf_integer(extension, "count", 0));
    const auto stride = static_cast<std::size_t>(gltf_integer(extension, "byteStride", 0));
    const std::string mode = gltf_member(extension, "mode").Get<std::string>();
    const std::string filter = gltf_member(extension, "filter").Get<std::string>();
    // meshoptimizer asserts these sizes, so they are checked first.
    const bool is_stride_valid =
        mode == "ATTRIBUTES" ? stride > 0 && stride % 4 == 0 && stride <= 256 : stride == 2 || stride == 4;
    constexpr std::uint64_t max_compression_ratio = 1024;
    require(is_stride_valid && count > 0 &&
                std::uint64_t{count} * stride <=
                    std::min<std::uint64_t>(max_compression_ratio * source.size(), SIZE_MAX),
            meshopt_damaged);
    std::vector<unsigned char> bytes(count * stride);
    const auto decode_with = [&](int (*decoder)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t)) {
        require(decoder(bytes.data(), count, stride, source.data(), source.size()) == 0, meshopt_damaged);
    };
    if (mode == "ATTRIBUTES" && source.front() == AttributeDecoder::header) {
        AttributeDecoder(source, stride).decode(bytes);
    } else if (mode == "ATTRIBUTES") {
        decode_with(meshopt_decodeVertexBuffer);
    } else if (mode == "TRIANGLES") {
        require(count % 3 == 0, meshopt_damaged);
        decode_with(meshopt_decodeIndexBuffer);
    } else {
        decode_with(meshopt_decodeIndexSequence);
    }
    if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
        meshopt_decodeFilterOct(bytes.data(), count, stride);
    } else if (filter == "QUATERNION" && stride == 8) {
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    } else if (filter == "EXPONENTIAL" && stride % 4 == 0) {
        meshopt_decodeFilterExp(bytes.data(), count, stride);
    } else if (filter == "COLOR" && stride == 4) {
        decode_color_filter<std::uint8_t>(bytes);
    } else if (filter == "COLOR" && stride == 8) {
        decode_color_filter<std::uint16_t>(bytes);
    } else {
        require(filter.empty() || filter == "NONE", meshopt_damaged);
    }
    return bytes;
}

} // namespace pg::detail
