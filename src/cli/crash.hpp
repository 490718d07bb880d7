// What happens when the process crashes.
#pragma once

namespace ndfn::cli {

// Any crash then undoes unfinished output. One that strikes while a library reads a file ends the
// run as an error does. Any other takes its usual course, to a core dump or a sanitizer's report.
void handle_crashes();

}  // namespace ndfn::cli
