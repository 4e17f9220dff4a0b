// A program or library in this process, as dl_iterate_phdr shows it. dlsym and dladdr would wait
// for any dlopen to end, and its constructors may be waiting for us.
#pragma once

#include <link.h>

#include <cstdint>
#include <cstring>
#include <span>

namespace hotloop::kernels {

class LoadedObject {
 public:
  // Calls `visit(object)` for each, in the order of loading. It must not throw, or keep the object.
  template <class Visit>
  static void for_each(Visit visit) {
    const auto each = [](dl_phdr_info* info, std::size_t, void* function) {
      (*static_cast<Visit*>(function))(LoadedObject(*info));
      return 0;
    };
    dl_iterate_phdr(each, &visit);
  }

  [[nodiscard]] const char* path() const { return info_.dlpi_name; }

  // By which others ask for it.
  [[nodiscard]] const char* name() const {
    const ElfW(Dyn)* soname = entry(DT_SONAME);
    return soname != nullptr ? text(soname->d_un.d_val) : basename(path());
  }

  // Whether the calling thread's thread-local variables differ from a new thread's.
  [[nodiscard]] bool has_thread_local_data() const {
    const ElfW(Phdr)* initial = segment(PT_TLS);
    const auto* own = static_cast<const char*>(info_.dlpi_tls_data);
    if (initial == nullptr || own == nullptr) return false;
    const auto* values = at<const char>(info_.dlpi_addr + initial->p_vaddr);
    for (std::size_t i = 0; i < initial->p_memsz; ++i) {
      if (own[i] != (i < initial->p_filesz ? values[i] : 0)) return true;
    }
    return false;
  }

  [[nodiscard]] bool holds(const void* address) const {
    const std::uintptr_t offset = reinterpret_cast<std::uintptr_t>(address) - info_.dlpi_addr;
    for (const ElfW(Phdr) & part : segments()) {
      if (part.p_type == PT_LOAD && offset - part.p_vaddr < part.p_memsz) return true;
    }
    return false;
  }

  // Calls `visit(name)` for each library that it was linked with.
  template <class Visit>
  void for_each_needed(const Visit& visit) const {
    for (const ElfW(Dyn)* it = entries(); it != nullptr && it->d_tag != DT_NULL; ++it) {
      if (it->d_tag == DT_NEEDED) visit(basename(text(it->d_un.d_val)));
    }
  }

  // Null unless it defines and exports this function.
  [[nodiscard]] void* function(const char* name) const {
    const auto* symbols = table<ElfW(Sym)>(DT_SYMTAB);
    const auto [first, end] = candidates_for(name);
    for (const ElfW(Sym)* it = symbols + first; it < symbols + end; ++it) {
      if (it->st_shndx != SHN_UNDEF && ELF64_ST_TYPE(it->st_info) == STT_FUNC &&
          std::strcmp(text(it->st_name), name) == 0) {
        return at<void>(info_.dlpi_addr + it->st_value);
      }
    }
    return nullptr;
  }

 private:
  struct Symbols {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
  };

  explicit LoadedObject(const dl_phdr_info& info) : info_(info) {}

  template <class T>
  static T* at(std::uintptr_t address) {
    return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr)
  }

  [[nodiscard]] std::span<const ElfW(Phdr)> segments() const {
    return {info_.dlpi_phdr, info_.dlpi_phnum};
  }

  [[nodiscard]] const ElfW(Phdr) * segment(ElfW(Word) type) const {
    for (const ElfW(Phdr) & part : segments()) {
      if (part.p_type == type) return &part;
    }
    return nullptr;
  }

  [[nodiscard]] const ElfW(Dyn) * entries() const {
    const ElfW(Phdr)* dynamic = segment(PT_DYNAMIC);
    return dynamic == nullptr ? nullptr : at<const ElfW(Dyn)>(info_.dlpi_addr + dynamic->p_vaddr);
  }

  [[nodiscard]] const ElfW(Dyn) * entry(ElfW(Sxword) tag) const {
    for (const ElfW(Dyn)* it = entries(); it != nullptr && it->d_tag != DT_NULL; ++it) {
      if (it->d_tag == tag) return it;
    }
    return nullptr;
  }

  // The loader has made these addresses absolute, unless they are read-only.
  template <class T>
  [[nodiscard]] const T* table(ElfW(Sxword) tag) const {
    const ElfW(Dyn)* found = entry(tag);
    if (found == nullptr) return nullptr;
    const T* absolute = at<const T>(found->d_un.d_ptr);
    return holds(absolute) ? absolute : at<const T>(info_.dlpi_addr + found->d_un.d_ptr);
  }

  [[nodiscard]] const char* text(std::size_t offset) const {
    return table<char>(DT_STRTAB) + offset;
  }

  // The name's chain in GNU's hash table, or else all symbols, which the older table counts.
  [[nodiscard]] Symbols candidates_for(const char* name) const {
    const auto* header = table<std::uint32_t>(DT_GNU_HASH);
    if (header == nullptr) {
      header = table<std::uint32_t>(DT_HASH);
      return {0, header == nullptr ? 0 : header[1]};
    }
    const std::uint32_t bucket_count = header[0];
    const std::uint32_t first_hashed = header[1];
    const std::uint32_t* buckets = header + 4 + header[2] * sizeof(ElfW(Addr)) / 4;
    std::uint32_t hash = 5381;
    for (const char* c = name; *c != '\0'; ++c) hash = hash * 33 + static_cast<unsigned char>(*c);
    const std::uint32_t first = bucket_count == 0 ? 0 : buckets[hash % bucket_count];
    if (first == 0) return {};
    std::uint32_t last = first;
    while ((buckets[bucket_count + last - first_hashed] & 1) == 0) ++last;
    return {first, last + 1};
  }

  const dl_phdr_info& info_;
};

}  // namespace hotloop::kernels
