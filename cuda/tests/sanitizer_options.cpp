// The search for leaks fails now and then on a loaded module's thread-local data. A leak of device
// memory soon fills the emulated device.
extern "C" const char* __asan_default_options() {  // NOLINT(*-identifier*)
  return "detect_leaks=0";
}
