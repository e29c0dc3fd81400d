#include "ascii.hpp"

#include "damaged.hpp"

#include <charconv>

// A record is `Name: value, value { children }`, where a value is a word, a "string" or an array:
// `*3 { a: 1,2,3 }`. A semicolon starts a comment. Line breaks mean nothing.

namespace leafwrap::fbx {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

bool is_space(char c) { return static_cast<unsigned char>(c) <= ' '; }

bool ends_word(char c) {
    return is_space(c) || c == ',' || c == ':' || c == ';' || c == '"' || c == '{' || c == '}';
}

class Parser {
public:
    explicit Parser(const Bytes& bytes)
        : bytes_(bytes), text_(as_text(bytes)),
          at_(text_.starts_with(byte_order_mark) ? byte_order_mark.size() : 0) {}

    File parse() {
        File file{.bytes = bytes_};
        skip_gap();
        if (!at_name()) {
            fail(Error::Kind::input, "this is neither a binary nor an ASCII FBX; check its "
                                     "extension, or export it again");
        }
        while (at_ < text_.size()) {
            const Record& record = file.root.children.emplace_back(take_record(1));
            if (const std::optional<std::int64_t> version = record["FBXVersion"].integer()) {
                require_version_7(*version);
            }
        }
        file.root.spacing = {.closing = take_gap()};
        return file;
    }

private:
    [[noreturn]] void fail_here(std::string_view expected) const {
        if (word_end() == text_.size()) {
            fail_cut_short();
        }
        fail_damaged("line {} lacks {}", 1 + std::count(text_.begin(), text_.begin() + at_, '\n'),
                     expected);
    }

    char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }

    void skip_gap() {
        while (at_ < text_.size() && (is_space(peek()) || peek() == ',' || peek() == ';')) {
            at_ = peek() == ';' ? std::min(text_.find('\n', at_), text_.size()) : at_ + 1;
        }
    }

    /// The text since the last token.
    std::string_view take_gap() {
        const std::size_t start = std::exchange(taken_, at_);
        return text_.substr(start, at_ - start);
    }

    /// Ends the current token at `end`, and moves to the next.
    void finish_token(std::size_t end) {
        taken_ = at_ = end;
        skip_gap();
    }

    /// The gap with the brace that follows it.
    std::string_view take_brace() {
        ++at_;
        const std::string_view text = take_gap();
        skip_gap();
        return text;
    }

    std::size_t word_end() const {
        return std::find_if(text_.begin() + at_, text_.end(), ends_word) - text_.begin();
    }

    bool at_name() const { return word_end() > at_ && text_.substr(word_end(), 1) == ":"; }

    bool at_value() const { return peek() == '"' || (word_end() > at_ && !at_name()); }

    /// The offset of the brace that closes the current array, outside any comment.
    std::size_t find_array_end() const {
        for (std::size_t line = at_;;) {
            const std::size_t brace = text_.find('}', line);
            if (brace == std::string_view::npos) {
                fail_cut_short();
            }
            const std::string_view before = text_.substr(line, brace - line);
            const std::size_t line_start = before.rfind('\n') + 1;
            if (before.find(';', line_start) == std::string_view::npos) {
                return brace;
            }
            line = text_.find('\n', brace);
        }
    }

    Value take_array() {
        Numbers numbers{.encoding = Numbers::Encoding::text};
        const std::size_t start = word_end();
        const auto count = std::from_chars(&text_[at_] + 1, text_.data() + start, numbers.stored);
        finish_token(start);
        if (count.ec != std::errc() || peek() != '{') {
            fail_here("an array's count and opening brace");
        }
        const std::size_t end = find_array_end() + 1;
        numbers.kept = numbers.stored;
        numbers.data = bytes_.slice(start, end - start);
        if (numbers.stored > numbers.data.size() / 2) {
            fail_damaged("an array claims {} numbers in {} bytes", numbers.stored, end - start);
        }
        budget_.add_array(numbers);
        finish_token(end);
        return array_value(std::move(numbers));
    }

    Value take_value() {
        budget_.add_values(1);
        const std::string_view lead = take_gap();
        Value value;
        if (peek() == '*') {
            value = take_array();
        } else if (peek() == '"') {
            const std::size_t end = text_.find('"', at_ + 1);
            if (end == std::string_view::npos) {
                fail_cut_short();
            }
            value = {Value::quoted, bytes_.slice(at_ + 1, end - at_ - 1)};
            finish_token(end + 1);
        } else {
            value = {Value::word, bytes_.slice(at_, word_end() - at_)};
            finish_token(word_end());
        }
        value.lead = lead;
        return value;
    }

    Record take_record(std::size_t depth) {
        budget_.add_record(depth);
        if (!at_name()) {
            fail_here("a record's name");
        }
        Record::Spacing spacing{.lead = take_gap()};
        Record record{.name = text_.substr(at_, word_end() - at_)};
        finish_token(word_end() + 1);
        while (at_value()) {
            record.values.push_back(take_value());
        }
        if (peek() == '{') {
            spacing.opening = take_brace();
            while (peek() != '}') {
                record.children.push_back(take_record(depth + 1));
            }
            spacing.closing = take_brace();
        }
        if (at_ == text_.size() && record.values.empty() && spacing.opening.empty()) {
            fail_cut_short();
        }
        record.spacing = spacing;
        return record;
    }

    const Bytes& bytes_;
    std::string_view text_;
    /// The start of the next token, and the end of the last.
    std::size_t at_ = 0;
    std::size_t taken_ = 0;
    ParseBudget budget_;
};

void write_value(const Value& value, const std::string& line_break, RopeWriter& out) {
    if (value.array) {
        out.add(fmt::format("*{}", value.array->size()));
        out.add(encode_text(*value.array, line_break));
    } else if (value.type == Value::word) {
        out.add(value.data);
    } else if (const std::optional<std::int64_t> integer = value.integer()) {
        out.add(fmt::to_string(*integer));
    } else {
        out.add("\"");
        if (value.type == Value::quoted) {
            out.add(value.data);
        } else {
            out.add(replace_all(as_text(value.data), "\"", quote_entity));
        }
        out.add("\"");
    }
}

/// `line_break` is a newline with the record's indent.
void write_record(const Record& record, const std::string& line_break, RopeWriter& out) {
    const Record::Spacing spacing = record.spacing.value_or(Record::Spacing{.lead = line_break});
    out.add(spacing.lead);
    out.add(record.name);
    out.add(":");
    for (const Value& value : record.values) {
        out.add(value.lead.value_or(&value == record.values.data() ? " " : ", "));
        write_value(value, line_break, out);
    }
    const bool needs_braces = spacing.opening.empty() && !record.children.empty();
    out.add(needs_braces ? " {" : spacing.opening);
    const std::string child_break = line_break + '\t';
    for (const Record& child : record.children) {
        write_record(child, child_break, out);
    }
    out.add(needs_braces ? line_break + '}' : std::string(spacing.closing));
}

} // namespace

File parse_ascii(const Bytes& bytes) { return Parser(bytes).parse(); }

Rope write_ascii(const File& file) {
    const std::string_view text = as_text(file.bytes);
    const std::string newline = text.substr(0, text.find('\n')).ends_with('\r') ? "\r\n" : "\n";
    RopeWriter out;
    for (const Record& record : file.root.children) {
        write_record(record, newline, out);
    }
    out.add(file.root.spacing.value_or(Record::Spacing{}).closing);
    return out.finish();
}

} // namespace leafwrap::fbx
