// A validation's result for a person, and for a CI server.
#include <fmt/format.h>

#include <map>
#include <set>

#include "drivers/support/text.hpp"
#include "drivers/validation/validation.hpp"

namespace hotloop {
namespace {

std::string text_of(const Json& object, const char* key) { return object.at(key); }

// A ratio that is not finite has become null on its way through a file.
std::string ratio_of(const Json& row) {
  const Json& ratio = row["error_ratio"];
  return row["error_limit"] == 0 || ratio.is_null() ? "-"
                                                    : fmt::format("{:.3g}", ratio.get<double>());
}

std::vector<Json> failures_of(const Json& result, const Json& row) {
  std::vector<Json> failures;
  for (const Json& failure : result["failures"]) {
    const auto agrees = [&](const char* key) { return failure[key] == row[key]; };
    if (agrees("kernel") && agrees("variant") && agrees("precision")) failures.push_back(failure);
  }
  return failures;
}

std::string describe_failure(const Json& failure) {
  std::string text =
      fmt::format("{}\n  {}\n", text_of(failure, "case"), printable(text_of(failure, "message")));
  for (const std::string& line : split(text_of(failure, "output"), '\n')) {
    if (!line.empty()) text += "  | " + printable(line) + "\n";
  }
  return text + "  " + printable(text_of(failure, "rerun")) + "\n";
}

std::string describe_files(const Json& result) {
  std::map<std::string, std::vector<std::string>> kernels_by_file;
  for (const Json& row : result["results"]) {
    if (row["runs"] == 0) continue;
    std::vector<std::string>& kernels = kernels_by_file[row["file"]];
    if (!is_among(text_of(row, "kernel"), kernels)) kernels.push_back(row["kernel"]);
  }
  std::string text;
  for (const auto& [file, kernels] : kernels_by_file) {
    text += fmt::format("Judged the code of {}{}.\n", printable(file),
                        kernels_by_file.size() > 1 ? " in " + join(kernels) : "");
  }
  return text;
}

// A library's output may be any bytes, so all but printable ASCII is spelled out.
std::string xml_escaped(const std::string& text) {
  std::string escaped;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (c == '<' || c == '>' || c == '&' || c == '"') {
      escaped += fmt::format("&#{};", static_cast<int>(byte));
    } else {
      escaped += c == '\n' || (byte >= ' ' && byte < 0x7f) ? std::string(1, c)
                                                           : fmt::format("\\x{:02x}", byte);
    }
  }
  return escaped;
}

}  // namespace

std::string validation_to_text(const Json& result) {
  constexpr std::size_t kFailuresShown = 4;  // of each row, and each from another family
  std::vector<std::vector<std::string>> table{{"Kernel", "precision", "variant", "result",
                                               "worst case", "ratio", "limit", "runs", "failed"}};
  std::string details;
  std::int64_t runs = 0;
  std::int64_t failed = 0;
  for (const Json& row : result["results"]) {
    runs += row["runs"].get<std::int64_t>();
    failed += row["failures"].get<std::int64_t>();
    if (row["runs"] == 0) continue;
    table.push_back(
        {row["kernel"], row["precision"], row["variant"], row["failures"] == 0 ? "ok" : "FAILED",
         row["worst_case"], ratio_of(row),
         row["error_limit"] == 0 ? "-" : fmt::format("{:g}", row["error_limit"].get<double>()),
         row["runs"].dump(), row["failures"].dump()});
    std::set<std::string> families;
    for (const Json& failure : failures_of(result, row)) {
      const bool is_new = families.insert(split(text_of(failure, "case"), '/').front()).second;
      if (is_new && families.size() <= kFailuresShown)
        details += "FAILED: " + describe_failure(failure);
    }
  }

  std::string text;
  if (const Json& library = result["library"]; !library.is_null()) {
    text = printable(fmt::format("{} (version: {}; code path: {})", text_of(library, "file"),
                                 text_of(library, "version"), text_of(library, "code_path"))) +
           "\n";
    if (!library["missing"].empty()) text += "It lacks " + join(library["missing"]) + ".\n";
    text += "\n";
  }
  text += format_table(table, 5) + "\n" + describe_files(result);
  if (result.contains("gpu")) text += "GPU: " + text_of(result["gpu"], "name") + "\n";
  text += details;
  for (const Json& skip : result["skipped"]) {
    text += fmt::format("{} {}: {}.\n", skip.contains("required") ? "NOT CHECKED:" : "Skipped",
                        text_of(skip, "what"), printable(text_of(skip, "reason")));
  }
  return text + fmt::format("{} of {} runs passed{}.\n", runs - failed, runs,
                            first_unchecked(result).empty()
                                ? ""
                                : ", but not all that was asked for could run");
}

// One test per kernel, precision and variant, so that a CI server can follow each from run to run.
std::string validation_to_junit_suite(const Json& result, const std::string& name) {
  std::string tests;
  int count = 0;
  int failed = 0;
  int errors = 0;
  int skipped = 0;
  const auto add_test = [&](const std::string& group, const std::string& test,
                            const std::string& body) {
    ++count;
    tests += fmt::format("    <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n",
                         xml_escaped(name + "." + group), xml_escaped(test), body);
  };
  for (const Json& row : result["results"]) {
    if (row["runs"] == 0) continue;
    std::string body;
    if (const std::vector<Json> failures = failures_of(result, row); !failures.empty()) {
      ++failed;
      for (const Json& failure : failures) body += describe_failure(failure);
      body = fmt::format("<failure message=\"{} of {} runs failed: {}\">{}</failure>",
                         row["failures"].dump(), row["runs"].dump(),
                         xml_escaped(text_of(failures.front(), "message")), xml_escaped(body));
    }
    body += fmt::format("<system-out>worst ratio {} in {}</system-out>", ratio_of(row),
                        text_of(row, "worst_case"));
    add_test(row["kernel"], text_of(row, "variant") + "/" + text_of(row, "precision"), body);
  }
  for (const Json& skip : result["skipped"]) {
    const bool is_error = skip.contains("required");
    ++(is_error ? errors : skipped);
    add_test("skipped", skip["what"],
             fmt::format("<{} message=\"{}\"/>", is_error ? "error" : "skipped",
                         xml_escaped(skip["reason"])));
  }
  return fmt::format(
      "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n{}"
      "  </testsuite>\n",
      xml_escaped(name), count, failed, errors, skipped, tests);
}

std::string junit_document(const std::string& suites) {
  return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n" + suites + "</testsuites>\n";
}

}  // namespace hotloop
