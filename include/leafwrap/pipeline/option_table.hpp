#pragma once

#include "leafwrap/pipeline/options.hpp"

#include <functional>
#include <span>

namespace leafwrap {

/// One setting: a flag (`--name`), a key of leafwrap.toml and a line of help.
struct OptionSpec {
    enum class Kind : std::uint8_t {
        toggle, ///< "true" or "false"; bare as a flag.
        number,
        text,
        list, ///< `set` adds one item; `get` joins them with newlines.
        path, ///< Relative to where it was written. --proxy is one unless `choices` has it.
    };

    std::string name;
    /// The heading in the help.
    std::string group;
    std::string help;
    Kind kind = Kind::text;
    /// The words that it takes, if it takes words.
    std::vector<std::string> choices;
    /// For the help: "0 to 1", "auto|keep|duplicate", "GLOB".
    std::string range;
    /// Every option applies to wrap; these to outline as well.
    bool for_outline = false;
    /// It changes the baked values, so the stamp's digest of the settings covers it.
    bool shapes_result = true;

    /// Throws a usage Error that gives the range, but not the option's name.
    std::function<void(Options&, std::string_view)> set;
    /// Text that `set` takes. "auto" where the preset decides; empty for none.
    std::function<std::string(const Options&)> get;
};

/// The one table of options, in the help's order.
std::span<const OptionSpec> option_table();

/// Throws a usage Error for settings that are each in range but do not go together.
void validate(const Options& options);

/// A digest of the settings that shape an operation's result. Those at their default are left
/// out, so a new option does not make every baked file stale.
std::string settings_digest(const Options& options, Operation operation);

} // namespace leafwrap
