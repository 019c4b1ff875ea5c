"""Every limit of the grader. docs/grading.md lists them."""

MB = 2**20

# What is read.
FILE_BYTES = 250 * MB
ARCHIVE_BYTES = 4096 * MB  # unpacked
ARCHIVE_FILES = 100_000
SOURCE_CHARACTERS = 1_000_000  # the text of a notebook's cells, without their outputs
SHEET_BYTES = 20 * MB

# One step of a notebook: a statement, or a check. A busy machine adds only to the wall clock.
STATEMENT_CPU_SECONDS = 10
CHECK_CPU_SECONDS = 30  # with child processes; `judge` stops the answer's own process sooner
ASLEEP_SECONDS = 20

# One notebook, with all its processes.
WALL_SECONDS = 600
MEMORY_BYTES = 2048 * MB
SCRATCH_BYTES = 256 * MB
SCRATCH_FILES = 50_000
PROCESSES = 32
THREADS = 256
REPORT_BYTES = 16 * MB
NOTEBOOK_SECONDS = 90  # after this much, or SPARE_STOPS, only what an answer needs is run
SPARE_STOPS = 3
RUNS = 24
