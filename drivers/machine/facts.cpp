#include "drivers/machine/facts.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <omp.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "commit.hpp"
#include "drivers/machine/limits.hpp"
#include "drivers/machine/processor_model.hpp"
#include "drivers/machine/settings.hpp"
#include "drivers/machine/team.hpp"
#include "drivers/machine/warnings.hpp"
#include "drivers/support/text.hpp"
#include "validate/contender.hpp"

namespace hotloop {
namespace {

Json processor_facts() {
  utsname system{};
  uname(&system);
  const ProcessorModel processor = processor_model();
  return {{"name", processor.name},
          {"vendor", processor.vendor},
          {"family", processor.family},
          {"model", processor.model},
          {"stepping", processor.stepping},
          {"architecture", processor.architecture},
          {"operating_system", fmt::format("{} {}", +system.sysname, +system.release)}};
}

Json topology_facts(const Topology& topology) {
  const std::optional<double> quota = cpu_quota();
  Json kinds = Json::array();
  for (const CoreKind& kind : topology.core_kinds()) {
    kinds.push_back({{"type", kind.type},
                     {"cores", topology.within(kind.cpus).cores()},
                     {"cpus", format_cpus(kind.cpus)}});
  }
  return {{"packages", topology.packages()},
          {"numa_nodes", topology.numa_nodes()},
          {"cores", topology.cores()},
          {"hardware_threads", topology.cpus().size()},
          {"cpus", format_cpus(topology.cpus())},
          {"core_kinds", kinds},
          {"cpu_quota", quota ? Json(*quota) : Json()},
          {"memory", static_cast<std::int64_t>(installed_memory())},
          {"available_memory", static_cast<std::int64_t>(available_memory())}};
}

Json build_facts() {
  Json build{{"version", hotloop_version()}, {"commit", kCommit}};
  for (const char* key : {"compiler", "build_type", "flags"}) build[key] = hotloop_build_info(key);
  for (const std::string& variant : variant_names()) {
    if (const char* flags = hotloop_build_info(variant.c_str()))
      build["variant_flags"][variant] = flags;
  }
  return build;
}

Json openmp_facts() {
  Dl_info runtime{};
  const bool found = dladdr(dlsym(RTLD_DEFAULT, "omp_get_num_procs"), &runtime) != 0;
  std::error_code ignored;
  // conda's libgomp can be a link to LLVM's runtime.
  const std::string library =
      found ? std::filesystem::canonical(runtime.dli_fname, ignored).filename() : "unknown";
  return {{"runtime", library},
          {"specification", _OPENMP},
          {"dynamic", omp_get_dynamic() != 0},
          {"thread_limit", omp_get_thread_limit()},
          {"binding_by", binder()}};
}

}  // namespace

std::string host_name() {
  utsname system{};
  uname(&system);
  return system.nodename;
}

std::string node_name() {
  const char* name = std::getenv("SLURMD_NODENAME");
  return name != nullptr && *name != '\0' ? name : host_name();
}

std::map<std::string, std::string> steering_variables() {
  std::map<std::string, std::string> settings;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string setting = *entry;
    const std::size_t equals = setting.find('=');
    // These only tell hotloop's parts where to find each other.
    if (is_among(setting.substr(0, equals), {"HOTLOOP_PYTHON", "HOTLOOP_PROGRAM"})) continue;
    for (const char* prefix :
         {"OMP_", "GOMP_", "KMP_", "MKL_", "OPENBLAS_", "HOTLOOP_", "HWLOC_", "LD_PRELOAD="}) {
      if (setting.starts_with(prefix))
        settings[setting.substr(0, equals)] = setting.substr(equals + 1);
    }
  }
  return settings;
}

Json machine_facts() {
  const Topology& topology = Topology::here();
  Json caches = Json::array();
  for (const Cache& cache : topology.data_caches()) {
    caches.push_back(
        {{"level", cache.level}, {"bytes", cache.bytes}, {"instances", cache.instances}});
  }
  Json unavailable = Json::object();
  for (const std::string& variant : variant_names()) {
    if (const char* obstacle = hotloop_variant_obstacle(variant.c_str()))
      unavailable[variant] = obstacle;
  }
  return {{"processor", processor_facts()},
          {"caches", caches},
          {"topology", topology_facts(topology)},
          {"variants", runnable_variant_names()},
          {"unavailable_variants", unavailable},
          {"threads", default_threads()},
          {"flush_to_zero", flushes_to_zero()},
          {"settings", node_settings(topology.cpus())},
          {"build", build_facts()},
          {"openmp", openmp_facts()},
          {"environment", steering_variables()},
          {"warnings", measurement_warnings()}};
}

std::string describe_machine(const Json& facts) {
  const auto text = [&](const char* pointer) {
    const Json& value = facts.at(Json::json_pointer(pointer));
    return value.is_string() ? value.get<std::string>() : value.dump();
  };
  std::vector<std::string> caches;
  for (const Json& cache : facts["caches"]) {
    caches.push_back(fmt::format("L{} {} x {}", cache["level"].get<int>(),
                                 cache["instances"].get<int>(), format_bytes(cache["bytes"])));
  }
  std::vector<std::string> kinds;
  for (const Json& kind : facts["topology"]["core_kinds"]) {
    const std::string type = kind["type"];
    kinds.push_back(fmt::format("{} {}on CPUs {}", kind["cores"].get<int>(),
                                type.empty() ? "" : type + " ", kind["cpus"].get<std::string>()));
  }
  const std::string binder = text("/openmp/binding_by");
  const bool has_quota = !facts["topology"]["cpu_quota"].is_null();
  return format_table(
      {{"Processor", fmt::format("{} (family {}, model {})", text("/processor/name"),
                                 text("/processor/family"), text("/processor/model"))},
       {"Caches", join(caches)},
       {"Topology",
        fmt::format("packages: {}, NUMA nodes: {}, cores: {}{}, CPUs: {}{}",
                    text("/topology/packages"), text("/topology/numa_nodes"),
                    text("/topology/cores"), kinds.size() > 1 ? " (" + join(kinds, "; ") + ")" : "",
                    text("/topology/cpus"),
                    has_quota ? ", quota: " + text("/topology/cpu_quota") : "")},
       {"Threads",
        fmt::format("{} by default, on {}, {}", text("/threads"), text("/openmp/runtime"),
                    binder == "none" ? "not bound" : "bound by " + binder)},
       {"Variants", join(facts["variants"])},
       {"Build", fmt::format("hotloop {} ({}), {}, {}", text("/build/version"),
                             text("/build/commit").substr(0, 12), text("/build/compiler"),
                             text("/build/flags"))}},
      2);
}

}  // namespace hotloop
