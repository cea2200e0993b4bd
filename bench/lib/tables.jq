# Views of results.json: for the terminal, in Markdown, and for gnuplot.

def spaces($count): if $count > 0 then " " * $count else "" end;

def thousands:
  tostring | if length > 3 then (.[:-3] | thousands) + "," + .[-3:] else . end;

def decimals($places):
  (. * pow(10; $places) | round | tostring) as $digits
  | (("0" * ($places + 1 - ($digits | length))) // "") + $digits
  | .[:-$places] + "." + .[-$places:];

def three_figures:
  if . >= 99.95 then round | thousands
  elif . >= 9.995 then decimals(1)
  elif . >= 0.1 then decimals(2)
  else decimals(4) end;

def duration:
  if . >= 0.9995 then "\(three_figures) s"
  elif . >= 0.9995e-3 then "\(. * 1e3 | three_figures) ms"
  elif . >= 0.9995e-6 then "\(. * 1e6 | three_figures) us"
  else "\(. * 1e9 | three_figures) ns" end;

def percent: "\(fabs * 100 | decimals(1))%";

def or_dash(format): if . == null then "-" else format end;

def printable: gsub("[[:cntrl:]]"; "?");

def headings: ["program", "time a case", "spread", "ratio", "cases", "start-up", "peak memory"];

def cells:
  if .status != "ok" then [.name, (.status | ascii_upcase), "", "", "", "", ""]
  else [.name,
        (if .per_case then .per_case | duration else "< \(.median / .cases | duration)" end),
        (.spread | or_dash(percent)),
        (.ratio | or_dash("\(three_figures)x")) + (if .ratio_on_own_cases then "*" else "" end),
        (.cases | thousands),
        (.start_up | or_dash("\(. * 1e3 | decimals(1)) ms")),
        (.peak_kib | or_dash("\(. / 1024 | decimals(1)) MiB"))]
  end;

def describe_comparison:
  "\(.verdict), against \(.against); ahead in \(.wins) of \(.rounds) rounds, "
  + "with \(.change | percent) \(if .change < 0 then "less" else "more" end) time in the median round";

def notes:
  (.results[] | select(.status != "ok") | "\(.name): \(.detail)"),
  (.results[] | select(.comparison) | "\(.name): \(.comparison | describe_comparison)"),
  (select(any(.results[]; .status == "ok" and .per_case == null))
    | "A time with < includes the start-up: the cases are too few to tell the two apart."),
  (select(any(.results[]; .ratio_on_own_cases))
    | "A ratio with * is to \(.results[0].name) on the same few cases.");

def title: "\(.puzzle), \(.corpus | printable): \(.cases | thousands) cases";

def machine: "\(.version) on \(.processor), \(.processors) processors, \(.system); \(.hyperfine)";

def terminal:
  [headings, (.results[] | cells)] as $rows
  | ($rows | transpose | map(map(length) | max)) as $widths
  | "", title,
    ($rows[] | [to_entries[] | spaces($widths[.key] - (.value | length)) as $padding
                | if .key == 0 then .value + $padding else $padding + .value end]
      | "  " + join("  ") | sub(" +$"; "")),
    "  " + notes;

def escape_markdown: gsub("(?<sign>[\\\\`*_<>|&~\\[\\]])"; "\\\(.sign)");

def markdown_row: "| " + (map(escape_markdown) | join(" | ")) + " |";

# The ladder of sizes if the run has any of it, since other corpora differ in more than size.
def charted($puzzle):
  [.corpora[] | select(.puzzle == $puzzle and .side and any(.results[]; .per_case))]
  | map(select(.corpus | startswith("size-"))) as $ladder
  | if $ladder == [] then . else $ladder end | sort_by(.side);

def charted_puzzles: . as $report | [.corpora[].puzzle] | unique[] | . as $puzzle
  | select($report | charted($puzzle) != []);

def markdown:
  "# Benchmark", "", (machine | escape_markdown) + "; \(.date).",
  (select(.complete | not) | "", "**This run is unfinished.**"),
  (.corpora[] | "", "## " + (title | escape_markdown), "", (headings | markdown_row),
    "|---|--:|--:|--:|--:|--:|--:|", (.results[] | cells | markdown_row),
    (notes | "", escape_markdown)),
  (select(.complete) | charted_puzzles | "", "![Time against grid size: \(.)](\(.).svg)");

# A block for each program: its name, then lines of side, microseconds and their spread.
def chart_data($puzzle):
  charted($puzzle) as $corpora
  | range($corpora[0].results | length) as $i
  | [$corpora[] | {side, corpus} + .results[$i] | select(.per_case)] | select(. != [])
  | "\"\(.[0].name | gsub("[\"\\\\]"; "'"))\"",
    (.[] | ([.side, .per_case * 1e6, .per_case * 1e6 * ([.spread, 0.9] | min)] | @tsv),
           (select(.corpus | startswith("size-") | not) | "")),
    "", "";

def has_finding: any(.corpora[].results[]; .status == "wrong" or .status == "crashed");
