#pragma once

#include "leafwrap/batch/run.hpp"
#include "leafwrap/pipeline/bake.hpp"
#include "leafwrap/preview/subject.hpp"

namespace leafwrap {

/// A baked asset as a preview shows it.
Subject make_subject(const Job& job, const Asset& asset, const BakeResult& result);

/// A line for a POSIX shell that bakes the job's asset with the same settings.
std::string command_for(const Job& job);

/// Bakes a plan's assets in memory, and writes one .png or .html of them. Throws an Error if
/// `output` is neither, or is part of the input. Assets that fail are left out of it.
RunReport write_preview(const Plan& plan, const fs::path& output, const Listener& listener);

} // namespace leafwrap
