// rollmaze merge: one report from those of a sweep's shards.
#include <inttypes.h>

#include "base/utf8.h"
#include "cli/diff_summary.h"
#include "cli/options.h"
#include "cli/output.h"
#include "os/interrupt.h"
#include "report/merge.h"

static const struct cli_option options[] = {
    {.like = &out_option, .help = "where to put the merged report and its findings", .offset = 0},
    {0},
};

static void write_group(const struct merge *merge, const struct failure_group *group,
                        struct text *out) {
  text_printf(out, "%-3s  %zu case%s, %s %" PRIu64, verdict_code(group->first.verdict),
              group->count, plural(group->count), group->count > 1 ? "from number" : "number",
              group->first.number);
  if (group->first.dir) {
    write_between(out, group->first.is_shrunk ? ": " : ", not shrunk: ",
                  path_in(merge->out.path.text, group->first.dir).text, "");
  }
  text_add_string(out, "\n");
}

// A sweep with a gap is never called clean.
static int print_merge_summary(const struct merge *merge) {
  SCOPED(text) out = {0};
  for (size_t i = 0; i < merge->group_count; i++) write_group(merge, &merge->groups[i], &out);
  write_summary(&merge->report, merge->out.path.text, &out);
  TRY(print_text(&out));
  if (merge->has_mismatch) return EXIT_BAD_INPUT;
  if (merge->group_count) return EXIT_FINDING;
  return merge->report.complete ? EXIT_OK : EXIT_BAD_INPUT;
}

static int run(int argc, char **argv) {
  const char *out = NULL;
  struct operands operands = parse_options(argc, argv, &out);
  if (!operands.count) refuse_usage("no folders given");
  if (!out) refuse_usage("no --out given");

  struct merge merge = {.folders = operands.words, .note = print_note};
  interrupts_catch(); // so that no folder is left half written
  int status =
      merge_run(&merge, out) ? print_failure(&merge.error, NULL) : print_merge_summary(&merge);
  merge_close(&merge);
  return status;
}

const struct command merge_command = {
    .name = "merge",
    .summary = "Join the reports of a diff that was split with --shard",
    .usage = "DIR... --out DIR",
    .details =
        "Each DIR is the --out folder of one shard, which is one part of the split.\n"
        "Equal findings are grouped. Missing, unfinished and mismatched shards are named. The\n"
        "exit status is 0 only if every shard is there, finished and clean.\n",
    .examples = "  rollmaze merge shard-* --out merged\n",
    .options = options,
    .run = run,
};
