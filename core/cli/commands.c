/* The table of commands. */
#include "cli/cli.h"

#define CONFIGURED (TAKES(FLAG_CONFIG) | TAKES(FLAG_SET))
#define LEARNS (CONFIGURED | TAKES(FLAG_LEARNER))
#define JSON TAKES(FLAG_JSON)
#define READS_TABLES (TAKES(FLAG_CLASS) - TAKES(FLAG_ENCODING))
#define READS (READS_TABLES | TAKES(FLAG_CLASS))

const command commands[] = {
    {"learn", "[FILE]", "Learn rules from labelled strings, and print them", 0, 1,
     LEARNS | READS | TAKES(FLAG_OUTPUT) | JSON, run_learn},
    {"predict", "MODEL [FILE]", "Print a label for each line", 1, 2,
     CONFIGURED | TAKES(FLAG_ENCODING) | TAKES(FLAG_EXPLAIN) | JSON, run_predict},
    {"eval", "MODEL FILE", "Score a model on labelled strings", 2, 2, CONFIGURED | READS | JSON,
     run_eval},
    {"show", "MODEL [FILE]", "Print a model; with FILE, its counts, examples and mistakes there", 1,
     2,
     CONFIGURED | READS | TAKES(FLAG_AS) | TAKES(FLAG_LABEL) | TAKES(FLAG_DIALECT) |
         TAKES(FLAG_COLUMN) | JSON,
     run_show},
    {"ask", "FILE", "Print the strings most worth labelling next", 1, 1,
     LEARNS | READS_TABLES | TAKES(FLAG_QUESTIONS) | TAKES(FLAG_POOL) | TAKES(FLAG_INTERACTIVE) |
         JSON,
     run_ask},
    {"trace", "FILE", "Show the concept tree and the answer after each example", 1, 1,
     LEARNS | READS | TAKES(FLAG_FILE_ORDER) | TAKES(FLAG_DOT) | TAKES(FLAG_HTML) | JSON,
     run_trace},
    {"compare", "FILE...", "Put filters and configurations side by side; repeat --filter and -c", 1,
     SIZE_MAX,
     LEARNS | READS_TABLES | TAKES(FLAG_TEST) | TAKES(FLAG_FOLDS) | TAKES(FLAG_CSV) |
         TAKES(FLAG_HTML) | JSON,
     run_compare},
    {"cover", "FILE", "Run a filter on a set-cover file in OR-Library format", 1, 1,
     LEARNS | TAKES(FLAG_UNICOST) | JSON, run_cover},
    {"pool", "FILE", "Print the examples' candidate rules as such a set-cover file", 1, 1,
     LEARNS | READS, run_pool},
    {"plugins", "[FILE]", "List the node types and filters that a configuration loads", 0, 1,
     LEARNS | READS | TAKES(FLAG_CHECK) | JSON, run_plugins},
    {0},
};
