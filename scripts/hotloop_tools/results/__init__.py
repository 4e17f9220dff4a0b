"""The one reader of result files: ours, or any Google Benchmark JSON. Needs no packages."""
