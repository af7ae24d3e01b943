// The names and units of the metrics that dexlab measures. Imported files may bring any others.
#pragma once

#include <string_view>

namespace dexlab::history {

namespace unit {
constexpr std::string_view kNanoseconds = "ns";
constexpr std::string_view kBytes = "bytes";
constexpr std::string_view kCount = "count";
constexpr std::string_view kCodeUnits = "code units";  ///< Of 16 bits, as R8 counts instructions.
constexpr std::string_view kPerSecond = "ops/s";
}  // namespace unit

namespace metric {
/// Its warm-up samples are what R8 calls warm-up or start-up time.
constexpr std::string_view kWallTime = "wall_time";
constexpr std::string_view kCpuTime = "cpu_time";
constexpr std::string_view kPeakMemory = "peak_memory";
constexpr std::string_view kInstructions = "retired_instructions";
constexpr std::string_view kGcYoungCount = "gc_young_count";
constexpr std::string_view kGcYoungTime = "gc_young_time";
constexpr std::string_view kGcOldCount = "gc_old_count";
constexpr std::string_view kGcOldTime = "gc_old_time";
constexpr std::string_view kDexSize = "dex_size";
constexpr std::string_view kInstructionSize = "instruction_size";
constexpr std::string_view kComposableSize = "composable_size";
constexpr std::string_view kResourceSize = "resource_size";
constexpr std::string_view kOatSize = "oat_size";
/// All bytes of a command's output files, DEX or not.
constexpr std::string_view kOutputSize = "output_size";
/// Followed by a label of `dexlab segments`: "section.StringData".
constexpr std::string_view kSectionPrefix = "section.";
/// Of an Android app, for one device. It is followed by "stored", "uncompressed" or "download", or
/// by a kind of content, such as "assets", for its stored bytes.
constexpr std::string_view kAppPrefix = "app.";
constexpr std::string_view kAppStored = "app.stored";
constexpr std::string_view kAppUncompressed = "app.uncompressed";
constexpr std::string_view kAppDownload = "app.download";
/// Followed by a name from the owners file.
constexpr std::string_view kOwnerPrefix = "owner.";
/// In an incremental benchmark wall_time is the mean over the classes; these are the spread.
constexpr std::string_view kClassTimeP50 = "class_time_p50";
constexpr std::string_view kClassTimeP90 = "class_time_p90";
constexpr std::string_view kClassTimeP99 = "class_time_p99";
constexpr std::string_view kClassTimeMax = "class_time_max";
}  // namespace metric

}  // namespace dexlab::history
