#include "validate/catalogue.hpp"

#include <map>

namespace hotloop {

std::string Parameter::text(const std::vector<Index>& values) const {
  std::string list;
  for (const Index one : values)
    list += "," + (words.empty() ? std::to_string(one) : words.at(one));
  return list.substr(1);
}

Index Configuration::value(const Parameter& parameter) const {
  const auto found = std::ranges::find(kernel->parameters, parameter.name, &Parameter::name);
  return values.at(found - kernel->parameters.begin());
}

const std::vector<Kernel>& catalogue() {
  static const std::vector<Kernel> kernels = [] {
    std::vector<Kernel> all;
    for (const auto& [folder, source] : kernel_sources()) {
      for (const Kernel& kernel : source()) all.emplace_back(kernel).folder = folder;
    }
    return all;
  }();
  return kernels;
}

const Kernel& kernel_named(const std::string& name) {
  return catalogue().at(std::ranges::find(catalogue(), name, &Kernel::name) - catalogue().begin());
}

std::vector<std::string> kernel_names() {
  std::vector<std::string> names;
  for (const Kernel& kernel : catalogue()) names.push_back(kernel.name);
  return names;
}

std::vector<Parameter> catalogue_parameters(bool sizes) {
  std::vector<Parameter> all;
  std::map<std::string, int> users;
  for (const Kernel& kernel : catalogue()) {
    for (const Parameter& one : kernel.parameters) {
      const bool is_size = &one == &kernel.parameters.front();
      if (is_size == sizes && users[one.name]++ == 0) all.push_back(one);
    }
  }
  std::stable_sort(all.begin(), all.end(), [&](const Parameter& x, const Parameter& y) {
    return users[x.name] > users[y.name];
  });
  return all;
}

std::vector<Case> validation_cases(Depth depth) {
  std::vector<Case> cases;
  for (const Kernel& kernel : catalogue()) kernel.add_cases(depth, cases);
  return cases;
}

}  // namespace hotloop
