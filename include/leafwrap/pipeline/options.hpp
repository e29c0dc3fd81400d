#pragma once

#include "leafwrap/core/stamp.hpp"
#include "leafwrap/pipeline/stage_options.hpp"
#include "leafwrap/plants/survey.hpp"

namespace leafwrap {

/// How an asset is read and written. The pipeline itself reads none of these.
struct FileOptions {
    enum class Writer : std::uint8_t { automatic, assimp };

    /// An extension or an Assimp exporter's id. Empty: the input's own.
    std::string format;
    Writer writer = Writer::automatic;
    bool verify = false;
    /// Paths. Empty: none.
    std::string layout;
    std::string export_proxy;
};

/// Every setting of one asset's bake. Each default is written here or in a stage's own struct.
struct Options {
    SurveyOptions survey;
    StageOptions stages;
    FileOptions files;
    /// The path that --proxy gave. The caller loads it into Asset::own_proxy.
    std::string proxy_file;
    /// Set by the caller when the result will replace the input.
    bool in_place = false;
};

} // namespace leafwrap
