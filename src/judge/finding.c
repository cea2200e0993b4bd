#include "judge/finding.h"

#include <inttypes.h>
#include <stdio.h>

#include "os/memory.h"

struct phrase finding_case_name(const struct finding *finding) {
  if (finding->is_whole_file) return phrase("the %s file", finding->gen ? "judge-like" : "whole");
  if (finding->is_unnumbered) return phrase("a case that came up in shrinking");
  if (!finding->gen) return phrase("case %" PRIu64, finding->number);
  return phrase("case %" PRIu64 " of the family %s", finding->number, finding->gen->family);
}

size_t evidence_focus(const struct evidence *evidence) {
  size_t index = evidence->smallest.count - 1;
  outcome_blames(&evidence->outcome, &index);
  return index;
}

void finding_attach(struct finding *finding, struct slice slice, struct outcome *outcome,
                    const struct batch_sizer *sizer) {
  struct evidence *evidence = finding->evidence = allocate(1, sizeof *evidence);
  evidence->sizer = *sizer;
  SWAP(evidence->outcome, *outcome);
  batch_add(&evidence->original, slice);
  batch_add(&evidence->smallest, slice);
}

void explanation_free(struct explanation *explanation) {
  text_free(&explanation->caption);
  text_free(&explanation->parting);
  text_free(&explanation->path);
  buffer_free(&explanation->waypoints);
  *explanation = (struct explanation){0};
}

static void evidence_free(struct evidence *evidence) {
  if (!evidence) return;
  batch_free(&evidence->original);
  batch_free(&evidence->smallest);
  outcome_free(&evidence->outcome);
  explanation_free(&evidence->explanation);
  free(evidence);
}

void findings_free(struct finding *first) {
  while (first) {
    struct finding *next = first->next;
    evidence_free(first->evidence);
    free(first);
    first = next;
  }
}
