#pragma once

#include "numbers.hpp"

#include <algorithm>

namespace leafwrap::fbx {

/// How a quote is spelt inside an ASCII string.
constexpr std::string_view quote_entity = "&quot;";

std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// One of a record's values, as the file stores it.
struct Value {
    /// Types beside the binary format's own letters, for what ASCII files hold.
    static constexpr char word = 'w';
    static constexpr char quoted = 'q';

    char type = word;
    /// The content, with no length or quotes. Empty for an array.
    Bytes data;
    std::shared_ptr<const Numbers> array;
    /// ASCII: the text before the value. A new value has none, and is laid out when written.
    std::optional<std::string_view> lead;

    /// Empty unless it is a string.
    std::string text() const;
    std::optional<double> number() const;
    std::optional<std::int64_t> integer() const;
};

/// New values, which either syntax can write.
Value text_value(std::string text);
Value integer_value(std::int32_t number);
Value id_value(std::int64_t id);
Value array_value(Numbers numbers);
Value array_value(const Array<double>& numbers);
Value array_value(const Array<std::int32_t>& numbers);

/// A node of the file's tree. Its views are of the file's bytes or of constants.
struct Record {
    /// ASCII: the text around a record's own words, so that comments and spacing are kept.
    struct Spacing {
        /// Before the name.
        std::string_view lead;
        /// From the last value through the opening brace.
        std::string_view opening;
        /// From the last child through the closing brace.
        std::string_view closing;
    };

    std::string_view name;
    std::vector<Value> values;
    std::vector<Record> children;
    /// Binary: a null record follows the children.
    bool closed = false;
    /// A new record has none.
    std::optional<Spacing> spacing;

    /// The first child with this name, or null.
    const Record* find(std::string_view child) const;
    Record* find(std::string_view child);
    /// The same, but a record with nothing in it stands in for one that is missing.
    const Record& operator[](std::string_view child) const;
    std::vector<const Record*> all(std::string_view child) const;

    /// The value at `index`. Empty if there is none of that type.
    std::string text(std::size_t index = 0) const;
    std::optional<double> number(std::size_t index = 0) const;
    std::optional<std::int64_t> integer(std::size_t index = 0) const;
    const Numbers& array() const;

    /// Replaces the value at `index`, in its place on the line, or adds it after the last.
    void set(std::size_t index, Value value);
    /// Gives a child this value, and adds the child if it is missing.
    void set(std::string_view child, Value value);
};

Record make_record(std::string_view name, std::vector<Value> values,
                   std::vector<Record> children = {});

/// A whole file. The root's children are its top-level records.
struct File {
    Bytes bytes;
    Record root;
    bool binary = false;
    /// Binary: the version in the header, and all that follows the records.
    std::uint32_t version = 0;
    Bytes footer;
};

/// Counts what a parser makes, since a record takes more memory than its bytes in the file.
class ParseBudget {
public:
    void add_record(std::size_t depth);
    void add_values(std::uint64_t count);
    void add_array(const Numbers& numbers);

private:
    std::uint64_t items_ = 0;
    std::uint64_t inflated_ = 0;
};

/// Builds a Rope from small pieces, which it gathers, and large ones, which it does not copy.
class RopeWriter {
public:
    void add(std::string_view text) { pending_ += text; }
    void add(const Bytes& bytes);
    void add(const Rope& rope);
    std::size_t size() const { return flushed_ + pending_.size(); }
    Rope finish();

private:
    void flush();

    Rope rope_;
    std::string pending_;
    std::size_t flushed_ = 0;
};

} // namespace leafwrap::fbx
