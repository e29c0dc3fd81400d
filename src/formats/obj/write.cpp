#include "write.hpp"

#include "leafwrap/core/parallel.hpp"
#include "leafwrap/core/platform.hpp"
#include "output.hpp"
#include "plan.hpp"

#include <algorithm>

namespace leafwrap::obj {
namespace {

/// Statements for each task.
constexpr std::size_t print_grain = 32768;
/// Readers keep a line in a buffer, and the smallest in common use holds 1024 bytes.
constexpr std::size_t stamp_line_bytes = 960;

/// Replaces a stretch of the old text. Splices lie between elements, never in them.
struct Splice {
    std::size_t begin = 0;
    std::size_t end = 0;
    Rope text;
    /// Of splices in one place, the one that was made first goes first.
    std::size_t order = 0;
};

/// Prints the indices of corners that stand at one place in the old text.
class IndexPrinter {
public:
    IndexPrinter(const File& file, const Plan& plan, Offset place, Output& output)
        : file_(file), plan_(plan), place_(place), output_(output) {}

    void position(std::uint32_t id, bool relative) {
        print(plan_.positions.index(id), relative ? plan_.positions.count_before(place_) : 0);
    }
    void uv(std::uint32_t index, bool relative) {
        print(index, relative ? count_before(file_.uv_lines, place_) : 0);
    }
    void normal(std::uint32_t id, bool relative) {
        print(plan_.normals.index(id), relative ? plan_.normals.count_before(place_) : 0);
    }

private:
    /// Counts back from `count` if that reaches the statement.
    void print(std::int64_t index, std::int64_t count) {
        output_.add_integer(index < count ? index - count : index + 1);
    }

    const File& file_;
    const Plan& plan_;
    Offset place_;
    Output& output_;
};

Rope print_normals(const NewNormals& normals, std::string_view ending, Arena& arena) {
    const auto print_run = [&](std::size_t begin, std::size_t end) {
        Output output(arena);
        for (std::size_t i = begin; i < end; ++i) {
            output.add("vn");
            output.add_vector(normals.values[normals.vertices[i]]);
            output.add(ending);
        }
        return output.finish();
    };
    return concatenate(parallel_runs(normals.vertices.size(), print_grain, print_run));
}

Rope print_twins(const File& file, const Plan& plan, const NewTwins& twins, std::string_view ending,
                 Arena& arena) {
    const std::string_view text = as_text(file.text);
    Output output(arena);
    for (const std::uint32_t position : twins.positions) {
        const Offset start = file.position_lines[position];
        output.carry(file.text, start, next_statement(text, start));
    }
    IndexPrinter indices(file, plan, twins.offset, output);
    const std::uint32_t* position_ids = twins.position_ids.data();
    std::vector<Corner> corners;
    for (const std::uint32_t source : twins.elements) {
        parse_corners(file, source, corners);
        const Element& element = file.elements[source];
        Words words(text, file.element_lines[source]);
        skip_to_corners(words);
        const bool relative = words.word().starts_with('-');
        output.add("f");
        for (std::uint32_t step = 0; step < element.corner_count; ++step) {
            // The first corner stays first, so that a fan gives the same triangles.
            const std::uint32_t k = step == 0 ? 0 : element.corner_count - step;
            const std::uint32_t uv = corners[k].uv;
            const std::uint32_t normal = plan.normal_ids[element.first_corner + k];
            output.add(" ");
            indices.position(position_ids[k], relative);
            if (uv != absent) {
                output.add("/");
                indices.uv(uv, relative);
            }
            if (normal != absent) {
                output.add(uv == absent ? "//" : "/");
                indices.normal(normal, relative);
            }
        }
        output.add(ending);
        position_ids += element.corner_count;
    }
    return output.finish();
}

Bytes print_stamp(std::string_view stamp, std::string_view ending) {
    std::string lines;
    while (!stamp.empty()) {
        // A line must not end in a backslash, which would join it to the next, or in a space.
        const std::size_t last = stamp.find_first_not_of("\\ ", stamp_line_bytes - 1);
        const std::string_view piece = stamp.substr(0, std::min(last, stamp.size() - 1) + 1);
        lines.append(lines.empty() ? stamp_opening : stamp_sequel).append(piece).append(ending);
        stamp.remove_prefix(piece.size());
    }
    return to_bytes(std::move(lines));
}

/// Removes a statement, by growing the last splice where it can.
void cut(std::string_view text, Offset start, std::vector<Splice>& splices) {
    if (splices.empty() || splices.back().end != start) {
        splices.push_back({.begin = start});
    }
    splices.back().end = next_statement(text, start);
}

/// All that a bake changes outside the elements.
std::vector<Splice> bake_splices(const Model& model, const Plan& plan, std::string_view stamp,
                                 Arena& arena) {
    const File& file = *model.file;
    const std::string_view text = as_text(file.text);
    const std::string_view ending = line_ending(text);
    std::vector<Splice> splices;
    for (const Offset start : model.stamp_lines) {
        cut(text, start, splices);
    }
    for (std::size_t i = 0; i < file.position_lines.size(); ++i) {
        if (plan.positions.dropped(i)) {
            cut(text, file.position_lines[i], splices);
        }
    }
    for (std::size_t i = 0; i < file.normal_lines.size(); ++i) {
        if (plan.normals.dropped(i)) {
            cut(text, file.normal_lines[i], splices);
        }
    }
    platform::release_pages(text);
    splices.push_back({first_statement(text), first_statement(text), {print_stamp(stamp, ending)}});

    const std::size_t first_new = splices.size();
    splices.resize(first_new + plan.new_normals.size() + plan.new_twins.size());
    parallel_each(splices.size() - first_new, 1, [&](std::size_t i) {
        if (i < plan.new_twins.size()) {
            const NewTwins& twins = plan.new_twins[i];
            splices[first_new + i] = {twins.offset, twins.offset,
                                      print_twins(file, plan, twins, ending, arena)};
        } else {
            const NewNormals& normals = plan.new_normals[i - plan.new_twins.size()];
            splices[first_new + i] = {normals.offset, normals.offset,
                                      print_normals(normals, ending, arena)};
        }
    });
    return splices;
}

/// Copies the old text from a place on, making the splices that it passes.
class Copier {
public:
    Copier(const Bytes& text, std::span<const Splice> splices, std::size_t at, Output& output)
        : text_(text), splices_(splices), at_(at), output_(output) {}

    /// A splice that starts at `end` is made too.
    void copy_to(std::size_t end) {
        for (; !splices_.empty() && splices_[0].begin <= end; splices_ = splices_.subspan(1)) {
            output_.carry(text_, at_, splices_[0].begin);
            for (const Bytes& piece : splices_[0].text) {
                output_.carry(piece, 0, piece.size());
            }
            at_ = splices_[0].end;
        }
        output_.carry(text_, at_, end);
        at_ = end;
    }
    void skip_to(std::size_t end) { at_ = end; }

private:
    const Bytes& text_;
    std::span<const Splice> splices_;
    std::size_t at_;
    Output& output_;
};

/// Replaces the indices of one element that change.
void renumber(const File& file, const Plan& plan, std::size_t element, Copier& copier,
              Output& output) {
    const std::string_view text = as_text(file.text);
    Words words(text, file.element_lines[element]);
    skip_to_corners(words);
    IndexPrinter indices(file, plan, file.element_lines[element], output);
    const auto offset = [&] { return static_cast<std::size_t>(words.place() - text.data()); };
    for (std::size_t corner = file.elements[element].first_corner; words.more(); ++corner) {
        const std::size_t start = offset();
        const bool relative = words.take('-');
        words.skip_index();
        if (plan.positions.settled()) {
            copier.copy_to(start);
            indices.position(file.corner_positions[corner], relative);
            copier.skip_to(offset());
        }
        int slashes = words.take('/') ? 1 : 0;
        words.skip_index();
        slashes += words.take('/') ? 1 : 0;
        const std::size_t normal_start = offset();
        words.skip_index();
        if (plan.normal_ids[corner] != absent) {
            copier.copy_to(normal_start);
            output.add(std::string_view("//").substr(slashes));
            indices.normal(plan.normal_ids[corner], relative);
            copier.skip_to(offset());
        }
    }
}

/// Each task takes some elements and the text up to the next task's first, with the splices there.
Rope rewrite(const File& file, const Plan& plan, std::span<const Splice> splices, Arena& arena) {
    const std::size_t count = file.elements.size();
    return concatenate(parallel_runs(count, print_grain, [&](std::size_t begin, std::size_t end) {
        const std::size_t from = begin == 0 ? 0 : file.element_lines[begin];
        const auto made_earlier = [&](const Splice& splice) {
            return begin > 0 && splice.begin <= from;
        };
        Output output(arena);
        Copier copier(
            file.text,
            {std::partition_point(splices.begin(), splices.end(), made_earlier), splices.end()},
            from, output);
        for (std::size_t element = begin; element < end; ++element) {
            if (plan.dropped[element] != 0) {
                copier.copy_to(file.element_lines[element]);
                copier.skip_to(next_statement(as_text(file.text), file.element_lines[element]));
            } else {
                renumber(file, plan, element, copier, output);
            }
        }
        const std::size_t to = end == count ? file.text.size() : file.element_lines[end];
        copier.copy_to(to);
        platform::release_pages(as_text(file.text).substr(from, to - from));
        return output.finish();
    }));
}

/// A file that had no final line break gets none.
void drop_final_break(Rope& rope) {
    const std::string_view last = as_text(rope.back());
    const bool follows_cr = last.ends_with("\r\n");
    rope.back() = rope.back().slice(0, last.size() - (follows_cr ? 2 : 1));
}

} // namespace

Rope write_model(const Model& model, const Edits& edits,
                 const std::map<std::string, std::string>& rebased) {
    const File& file = *model.file;
    Arena arena;
    std::optional<Plan> plan;
    std::vector<Splice> splices;
    if (!edits.empty()) {
        plan = plan_edits(model, edits);
        splices = bake_splices(model, *plan, edits.stamp, arena);
        plan->new_normals.clear();
    }
    for (const Library& library : model.libraries) {
        const auto entry = rebased.find(library.path);
        if (entry != rebased.end() && entry->second != library.path) {
            splices.push_back({library.begin, library.end, {to_bytes(entry->second)}});
        }
    }
    for (std::size_t i = 0; i < splices.size(); ++i) {
        splices[i].order = i;
    }
    std::sort(splices.begin(), splices.end(), [](const Splice& a, const Splice& b) {
        return std::tie(a.begin, a.end, a.order) < std::tie(b.begin, b.end, b.order);
    });
    Rope rope;
    if (plan && !file.elements.empty()) {
        rope = rewrite(file, *plan, splices, arena);
    } else {
        Output output(arena);
        Copier(file.text, splices, 0, output).copy_to(file.text.size());
        rope = output.finish();
    }
    if (file.added_bytes > 0) {
        drop_final_break(rope);
    }
    return rope;
}

} // namespace leafwrap::obj
