#pragma once

#include <optional>

#include "drivers/files/output_file.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/streams.hpp"
#include "drivers/validation/validation.hpp"

namespace hotloop {

// --out and --junit. Made before the first run, so that a file that cannot be written is refused at
// once.
struct ValidationFiles {
  explicit ValidationFiles(const ValidationRequest& request)
      : out(open(request.out, request)), junit(open(request.junit, request)) {
    if (junit && request.junit == request.out)
      throw Refusal("--out and --junit name the same file");
  }

  void deliver(const std::string& printed, const std::string& json, const std::string& xml) const {
    hotloop::deliver({[&] { print_result(printed); },
                      [&] {
                        if (out) out->write(json);
                      },
                      [&] {
                        if (junit) junit->write(xml);
                      }});
  }

  std::optional<OutputFile> out;
  std::optional<OutputFile> junit;

 private:
  static std::optional<OutputFile> open(const std::string& name, const ValidationRequest& request) {
    if (name.empty()) return std::nullopt;
    OutputFile file(name);
    file.protect(request.lapack);
    if (request.json) file.protect_json_output();
    return file;
  }
};

}  // namespace hotloop
