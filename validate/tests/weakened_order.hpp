// Planted in the pipeline: loads that x86 would order all the same, and Arm would not.
#pragma once

#include <atomic>
#include <memory>

#define memory_order_acquire memory_order_relaxed
