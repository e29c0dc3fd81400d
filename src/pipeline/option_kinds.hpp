#pragma once

#include "leafwrap/core/error.hpp"
#include "leafwrap/pipeline/option_table.hpp"

/// Makes the `kind`, `range`, `choices`, `set` and `get` of an OptionSpec for each type of field.
namespace leafwrap::option_kinds {

/// Finds one field of Options.
template <class T>
using At = T& (*)(Options&);

OptionSpec number(At<float> at, double low, double high);
OptionSpec number(At<int> at, double low, double high);
/// These also take "auto", which unsets them.
OptionSpec number(At<std::optional<float>> at, double low, double high);
OptionSpec number(At<std::optional<int>> at, double low, double high);
OptionSpec toggle(At<std::optional<bool>> at);
OptionSpec vector(At<std::optional<Vec3d>> at);

OptionSpec direction(At<std::optional<Vec3>> at);
OptionSpec toggle(At<bool> at);
OptionSpec text(At<std::string> at, std::string range);
OptionSpec path(At<std::string> at);
/// "none" or one of `words`.
OptionSpec word(At<std::string> at, std::vector<std::string> words);
OptionSpec globs(At<std::vector<std::string>> at);
/// Any of `words`, also several with commas between.
OptionSpec some_of(At<std::vector<std::string>> at, const std::vector<std::string>& words);

/// One of `words`, by its index.
OptionSpec indexed(std::vector<std::string> words, const std::function<void(Options&, int)>& set,
                   const std::function<int(Options&)>& get);

/// `words` are in the enum's order.
template <class Enum, std::size_t count>
OptionSpec choice(At<Enum> at, const std::array<const char*, count>& words) {
    return indexed(
        {words.begin(), words.end()},
        [at](Options& options, int index) { at(options) = static_cast<Enum>(index); },
        [at](Options& options) { return static_cast<int>(at(options)); });
}

} // namespace leafwrap::option_kinds
