#include "binary.hpp"

#include "damaged.hpp"
#include "leafwrap/core/limits.hpp"
#include "leafwrap/core/parallel.hpp"

#include <cstring>
#include <limits>
#include <unordered_map>

// A record is its end offset in the file, its number of values and their size in bytes (32 bits
// each, or 64 from version 7500), the length of its name (8 bits), the name, the values and the
// children. A header of zeros is the null record, which closes a list of children.

namespace leafwrap::fbx {
namespace {

constexpr std::string_view magic = "Kaydara FBX Binary";
constexpr std::size_t terminator_at = 20;
constexpr std::size_t endianness_at = 22;
constexpr std::size_t header_size = 27;
constexpr std::size_t footer_id_size = 16;
constexpr std::size_t trailer_size = 140;
/// Deflate cannot do better than this.
constexpr std::uint64_t greatest_deflate_ratio = 1032;

std::size_t offset_size(std::uint32_t version) { return version >= 7500 ? 8 : 4; }

std::size_t record_header_size(std::uint32_t version) { return 3 * offset_size(version) + 1; }

/// In bytes, or 0 if `type` is no scalar's.
std::size_t scalar_size(char type) {
    switch (type) {
    case 'B':
    case 'C':
    case 'Z':
        return 1;
    case 'Y':
        return 2;
    case 'I':
    case 'F':
        return 4;
    case 'L':
    case 'D':
        return 8;
    default:
        return 0;
    }
}

/// Where a footer's trailer starts: after the id and the zeros.
std::size_t find_trailer(const Bytes& footer) {
    return std::min(as_text(footer).find_first_not_of('\0', footer_id_size), footer.size());
}

/// Some programs write no footer, or one of their own. The usual id starts with four set bits.
bool is_cut_short(const Bytes& footer) {
    return !footer.empty() && (footer[0] & 0xF0) == 0xF0 &&
           footer.size() - find_trailer(footer) < trailer_size;
}

bool has_length(char type) { return type == 'S' || type == 'R'; }

class Parser {
public:
    explicit Parser(const Bytes& bytes) : bytes_(bytes) {}

    File parse() {
        File file{.bytes = bytes_, .binary = true};
        if (take(endianness_at)[terminator_at] != '\0') {
            fail_damaged("its bytes were changed as if it were text");
        }
        if (take_number(1) != 0) {
            fail(Error::Kind::input, "the FBX is big-endian; export it again on a PC or a Mac");
        }
        version_ = file.version = static_cast<std::uint32_t>(take_number(4));
        require_version_7(version_);
        while (std::optional<Record> record = take_record(bytes_.size(), 1)) {
            file.root.children.push_back(std::move(*record));
        }
        file.footer = take(bytes_.size() - at_);
        if (is_cut_short(file.footer)) {
            fail_cut_short();
        }
        return file;
    }

private:
    const char* advance(std::uint64_t size) {
        if (size > bytes_.size() - at_) {
            fail_cut_short();
        }
        return bytes_.data() + std::exchange(at_, at_ + size);
    }

    Bytes take(std::uint64_t size) { return bytes_.slice(advance(size) - bytes_.data(), size); }

    std::uint64_t take_number(std::size_t size) {
        std::uint64_t number = 0;
        std::memcpy(&number, advance(size), size);
        return number;
    }

    Value take_array(char type) {
        Numbers numbers{.type = type};
        numbers.stored = numbers.kept = take_number(4);
        const std::uint64_t encoding = take_number(4);
        numbers.encoding = encoding == 0 ? Numbers::Encoding::plain : Numbers::Encoding::deflated;
        numbers.data = take(take_number(4));
        const std::uint64_t size = std::uint64_t{numbers.stored} * element_size(type);
        if (encoding > 1) {
            fail_damaged("an array has the unknown encoding {}", encoding);
        }
        if (size > numbers.data.size() * (encoding == 0 ? 1 : greatest_deflate_ratio)) {
            fail_damaged("an array claims {} numbers in {} bytes", numbers.stored,
                         numbers.data.size());
        }
        budget_.add_array(numbers);
        return array_value(std::move(numbers));
    }

    Value take_value() {
        const char type = *advance(1);
        if (has_length(type)) {
            return {type, take(take_number(4))};
        }
        if (const std::size_t size = scalar_size(type)) {
            return {type, take(size)};
        }
        if (element_size(type) == 0) {
            fail_damaged("the value at byte {} has an unknown type", at_ - 1);
        }
        return take_array(type);
    }

    /// Nothing for a null record.
    std::optional<Record> take_record(std::uint64_t parent_end, std::size_t depth) {
        const std::size_t start = at_;
        const std::uint64_t end = take_number(offset_size(version_));
        const std::uint64_t count = take_number(offset_size(version_));
        const std::uint64_t size = take_number(offset_size(version_));
        const std::uint64_t name_size = take_number(1);
        if (end == 0 && name_size == 0) {
            return std::nullopt;
        }
        const auto require = [&](bool sound) {
            if (!sound) {
                fail_damaged("the sizes of the record at byte {} do not add up", start);
            }
        };
        budget_.add_record(depth);
        Record record{.name = {advance(name_size), name_size}};
        if (end > parent_end && depth == 1) {
            fail_cut_short();
        }
        require(end <= parent_end && end >= at_ && size <= end - at_ && count <= size / 2);
        budget_.add_values(count);
        record.values.reserve(count);
        const std::uint64_t values_end = at_ + size;
        while (record.values.size() < count && at_ < values_end) {
            record.values.push_back(take_value());
        }
        require(record.values.size() == count && at_ == values_end);
        while (at_ < end && !record.closed) {
            if (std::optional<Record> child = take_record(end, depth + 1)) {
                record.children.push_back(std::move(*child));
            } else {
                record.closed = true;
            }
        }
        require(at_ == end);
        return record;
    }

    const Bytes& bytes_;
    std::size_t at_ = 0;
    std::uint32_t version_ = 0;
    ParseBudget budget_;
};

class Writer {
public:
    explicit Writer(const File& file) : file_(file) {}

    Rope write() {
        encode_arrays();
        out_.add(file_.bytes.slice(0, header_size));
        for (const Record& record : file_.root.children) {
            measure(record);
        }
        for (const Record& record : file_.root.children) {
            add_record(record);
        }
        add_zeros(record_header_size(file_.version));
        add_footer();
        return out_.finish();
    }

private:
    struct Sizes {
        std::uint64_t values = 0;
        std::uint64_t whole = 0;
    };

    void list_arrays(const Record& record, std::vector<const Numbers*>& changed) {
        for (const Value& value : record.values) {
            if (value.array && value.array->changed() &&
                encoded_.try_emplace(value.array.get()).second) {
                changed.push_back(value.array.get());
            }
        }
        for (const Record& child : record.children) {
            list_arrays(child, changed);
        }
    }

    void encode_arrays() {
        std::vector<const Numbers*> changed;
        list_arrays(file_.root, changed);
        parallel_each(changed.size(), 1,
                      [&](std::size_t i) { encoded_.at(changed[i]) = encode_binary(*changed[i]); });
    }

    BinaryArray encoded(const Numbers& numbers) const {
        return numbers.changed() ? encoded_.at(&numbers) : encode_binary(numbers);
    }

    /// Notes the sizes of a record and all below it, in the order in which they are written.
    std::uint64_t measure(const Record& record) {
        const std::size_t index = sizes_.size();
        sizes_.emplace_back();
        Sizes sizes;
        for (const Value& value : record.values) {
            sizes.values += value.array ? 13 + byte_count(encoded(*value.array).data)
                                        : (has_length(value.type) ? 5 : 1) + value.data.size();
        }
        sizes.whole = record_header_size(file_.version) * (record.closed ? 2 : 1) +
                      record.name.size() + sizes.values;
        for (const Record& child : record.children) {
            sizes.whole += measure(child);
        }
        sizes_[index] = sizes;
        return sizes.whole;
    }

    void add_number(std::uint64_t number, std::size_t size) {
        if (size == 4) {
            limits::check(number, std::numeric_limits<std::uint32_t>::max(),
                          "bytes behind a 32-bit FBX offset");
        }
        out_.add({reinterpret_cast<const char*>(&number), size});
    }

    void add_zeros(std::size_t count) { out_.add(std::string(count, '\0')); }

    void add_value(const Value& value) {
        out_.add({&value.type, 1});
        if (value.array) {
            const BinaryArray array = encoded(*value.array);
            add_number(value.array->size(), 4);
            add_number(array.deflated ? 1 : 0, 4);
            add_number(byte_count(array.data), 4);
            out_.add(array.data);
            return;
        }
        if (has_length(value.type)) {
            add_number(value.data.size(), 4);
        }
        out_.add(value.data);
    }

    void add_record(const Record& record) {
        const Sizes sizes = sizes_[records_written_++];
        add_number(out_.size() + sizes.whole, offset_size(file_.version));
        add_number(record.values.size(), offset_size(file_.version));
        add_number(sizes.values, offset_size(file_.version));
        add_number(record.name.size(), 1);
        out_.add(record.name);
        for (const Value& value : record.values) {
            add_value(value);
        }
        for (const Record& child : record.children) {
            add_record(child);
        }
        if (record.closed) {
            add_zeros(record_header_size(file_.version));
        }
    }

    /// A footer is an id, 5 to 20 zeros, and a trailer. Exporters disagree on where within 16
    /// bytes the zeros must bring the trailer, so it goes where this file had it.
    void add_footer() {
        constexpr std::size_t fewest_zeros = 5;
        constexpr std::size_t alignment = 16;
        const Bytes& footer = file_.footer;
        const std::size_t trailer_at = find_trailer(footer);
        if (footer.size() - trailer_at != trailer_size) {
            out_.add(footer);
            return;
        }
        out_.add(footer.slice(0, footer_id_size));
        add_zeros(fewest_zeros);
        add_zeros((file_.bytes.size() - trailer_size - out_.size()) % alignment);
        out_.add(footer.slice(trailer_at, trailer_size));
    }

    const File& file_;
    std::unordered_map<const Numbers*, BinaryArray> encoded_;
    std::vector<Sizes> sizes_;
    std::size_t records_written_ = 0;
    RopeWriter out_;
};

} // namespace

bool is_binary(const Bytes& bytes) {
    const std::string_view start = as_text(bytes).substr(0, magic.size());
    return !start.empty() && magic.starts_with(start);
}

File parse_binary(const Bytes& bytes) { return Parser(bytes).parse(); }

Rope write_binary(const File& file) { return Writer(file).write(); }

} // namespace leafwrap::fbx
