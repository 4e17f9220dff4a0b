#pragma once

#include "drivers/check/standard.hpp"

namespace hotloop {

// Of a TOML file. Refuses by line and key, also a promise that this check could not test.
Standard read_promises(const std::string& file, const std::string& text,
                       const std::vector<std::string>& rate_names, bool has_links);

}  // namespace hotloop
