#include "record.hpp"

#include "leafwrap/core/limits.hpp"

#include <charconv>
#include <cstring>

namespace leafwrap::fbx {
namespace {

/// Records and their values in one file: some 100 for each object of a large scene.
constexpr std::uint64_t most_items = 40'000'000;
/// A smaller piece is cheaper to copy than to write by itself.
constexpr std::size_t smallest_shared_piece = 16 << 10;

template <class T>
T load(const Bytes& data) {
    T number;
    std::memcpy(&number, data.data(), sizeof number);
    return number;
}

template <class T>
Value scalar_value(char type, T number) {
    return {type, to_bytes(std::string(reinterpret_cast<const char*>(&number), sizeof number))};
}

template <class T>
Value fresh_array(char type, const Array<T>& numbers) {
    return array_value(Numbers{.type = type,
                               .data = numbers.template as<char>(),
                               .stored = numbers.size(),
                               .kept = numbers.size()});
}

} // namespace

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
    std::string replaced;
    for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        replaced.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return replaced.append(text);
}

std::string Value::text() const {
    if (type == quoted) {
        return replace_all(as_text(data), quote_entity, "\"");
    }
    return type == 'S' ? std::string(as_text(data)) : std::string();
}

std::optional<double> Value::number() const {
    switch (type) {
    case 'D':
        return load<double>(data);
    case 'F':
        return load<float>(data);
    case word:
        return parse_number(as_text(data));
    default:
        const std::optional<std::int64_t> whole = integer();
        return whole ? std::optional(static_cast<double>(*whole)) : std::nullopt;
    }
}

std::optional<std::int64_t> Value::integer() const {
    switch (type) {
    case 'L':
        return load<std::int64_t>(data);
    case 'I':
        return load<std::int32_t>(data);
    case 'Y':
        return load<std::int16_t>(data);
    case 'B':
    case 'C':
    case 'Z':
        return load<std::uint8_t>(data);
    case word: {
        std::int64_t whole = 0;
        const auto result = std::from_chars(data.begin(), data.end(), whole);
        return result.ec == std::errc() ? std::optional(whole) : std::nullopt;
    }
    default:
        return std::nullopt;
    }
}

Value text_value(std::string text) { return {'S', to_bytes(std::move(text))}; }

Value integer_value(std::int32_t number) { return scalar_value('I', number); }

Value id_value(std::int64_t id) { return scalar_value('L', id); }

Value array_value(Numbers numbers) {
    const char type = numbers.type;
    return {type, {}, std::make_shared<const Numbers>(std::move(numbers))};
}

Value array_value(const Array<double>& numbers) { return fresh_array('d', numbers); }

Value array_value(const Array<std::int32_t>& numbers) { return fresh_array('i', numbers); }

const Record* Record::find(std::string_view child) const {
    const auto found = std::ranges::find(children, child, &Record::name);
    return found == children.end() ? nullptr : &*found;
}

Record* Record::find(std::string_view child) {
    return const_cast<Record*>(std::as_const(*this).find(child));
}

const Record& Record::operator[](std::string_view child) const {
    static const Record missing;
    const Record* found = find(child);
    return found != nullptr ? *found : missing;
}

std::vector<const Record*> Record::all(std::string_view child) const {
    std::vector<const Record*> found;
    for (const Record& record : children) {
        if (record.name == child) {
            found.push_back(&record);
        }
    }
    return found;
}

std::string Record::text(std::size_t index) const {
    return index < values.size() ? values[index].text() : std::string();
}

std::optional<double> Record::number(std::size_t index) const {
    return index < values.size() ? values[index].number() : std::nullopt;
}

std::optional<std::int64_t> Record::integer(std::size_t index) const {
    return index < values.size() ? values[index].integer() : std::nullopt;
}

const Numbers& Record::array() const {
    static const Numbers empty;
    return values.empty() || !values.front().array ? empty : *values.front().array;
}

void Record::set(std::size_t index, Value value) {
    if (index < values.size()) {
        value.lead = values[index].lead;
        values[index] = std::move(value);
    } else {
        values.push_back(std::move(value));
    }
}

void Record::set(std::string_view child, Value value) {
    if (Record* found = find(child)) {
        found->set(0, std::move(value));
    } else {
        children.push_back(make_record(child, {std::move(value)}));
    }
}

Record make_record(std::string_view name, std::vector<Value> values, std::vector<Record> children) {
    const bool closed = !children.empty();
    return {name, std::move(values), std::move(children), closed};
}

void ParseBudget::add_record(std::size_t depth) {
    limits::check(depth, limits::nesting, "levels of nesting");
    add_values(1);
}

void ParseBudget::add_values(std::uint64_t count) {
    items_ += count;
    limits::check(items_, most_items, "FBX records and values");
}

void ParseBudget::add_array(const Numbers& numbers) {
    inflated_ += std::uint64_t{numbers.stored} * element_size(numbers.type);
    limits::check(inflated_, limits::inflated_bytes, "bytes of inflated arrays");
}

void RopeWriter::add(const Bytes& bytes) {
    if (bytes.size() < smallest_shared_piece) {
        add(as_text(bytes));
        return;
    }
    flush();
    rope_.push_back(bytes);
    flushed_ += bytes.size();
}

void RopeWriter::add(const Rope& rope) {
    for (const Bytes& piece : rope) {
        add(piece);
    }
}

Rope RopeWriter::finish() {
    flush();
    return std::move(rope_);
}

void RopeWriter::flush() {
    flushed_ += pending_.size();
    rope_.push_back(to_bytes(std::exchange(pending_, {})));
}

} // namespace leafwrap::fbx
