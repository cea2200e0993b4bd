# The tables of results.json, for the terminal and in Markdown.
include "numbers";
include "charts";

def spaces($count): if $count > 0 then " " * $count else "" end;

def or_dash(format): if . == null then "-" else format end;

# A ratio tells nothing if its spread is huge, or is large and could as well make it 1.
def unless_noisy($spread; format):
  if $spread > 0.5 or ($spread > 0.2 and (log | fabs) < 2 * $spread) then "too noisy to tell"
  else format end;

def ratio_cell:
  .ratio_spread as $spread | (if .ratio_on_own_cases then "*" else "" end) as $star
  | .ratio | or_dash(if $spread == 0 and . == 1 then "1x"
                     else unless_noisy($spread; "\(measured($spread))x\($star)") end);

def headings: ["program", "time a case", "spread", "ratio", "cases", "start-up", "peak memory"];

def cells:
  if .status != "ok" then [.name, (.status | ascii_upcase), "", "", "", "", ""]
  else [.name, time_a_case, (.spread | or_dash(percent)), ratio_cell,
        (.cases | thousands),
        (.start_up | or_dash(. * 1e3 | "\(to_place([(. + 0.1 | magnitude) - 1, -1] | max)) ms")),
        (.peak_kib | or_dash("\(. / 1024 | to_place(-1)) MiB"))]
  end;

def describe_comparison:
  "\(.verdict), against \(.against); ahead in \(.wins) of \(.rounds) rounds"
  + if .verdict == "too noisy to tell" then ""
    else ", with \(.change | percent) \(if .change < 0 then "less" else "more" end) time in the median round"
    end;

def notes:
  (.results[] | select(.status != "ok") | "\(.name): \(.detail)"),
  (.results[] | select(.comparison) | "\(.name): \(.comparison | describe_comparison)"),
  (select(any(.results[]; .status == "ok" and .per_case == null))
    | "A time with < includes the start-up: the cases are too few to tell the two apart."),
  (select(any(.results[]; .files > 1))
    | "Each file of cases gets a process of its own, and the times include its start-up."),
  (select(any(.results[]; ratio_cell | endswith("*")))
    | "A ratio with * is to \(.results[0].name) on the same few cases.");

def title: "\(.puzzle), \(.corpus | printable): \(.cases | thousands) cases";

def machine: "\(.version) on \(.processor), \(.processors) processors, \(.system); \(.hyperfine)";

def aligned:
  (transpose | map(map(length) | max)) as $widths
  | .[] | [to_entries[] | spaces($widths[.key] - (.value | length)) as $padding
           | if .key == 0 then .value + $padding else $padding + .value end]
  | "  " + join("  ") | sub(" +$"; "");

def terminal: "", title, ([headings, (.results[] | cells)] | aligned), "  " + notes;

def speed_up_cell:
  .speed_up_spread as $spread | .speed_up | or_dash(unless_noisy($spread; measured($spread)));

# A row for each corpus that the baseline ran on, and a column for each program.
def speed_ups:
  [.corpora[] | select(any(.results[]; .kind == "baseline"))] | select(. != [])
  | (reduce (.[].results[] | select(.kind != "baseline" and .kind != "floor") | .name) as $name
      ([]; if index([$name]) then . else . + [$name] end)) as $names
  | [["corpus"] + $names]
    + map(["\(.puzzle), \(.corpus | printable)"]
          + [$names[] as $name | .results | map(select(.name == $name))[0] | speed_up_cell]);

def speed_ups_title: "Times faster than the baseline";

def speed_ups_for_terminal: speed_ups | "", speed_ups_title, aligned;

def escape_markdown: gsub("(?<sign>[\\\\`*_<>|&~\\[\\]])"; "\\\(.sign)");

def markdown_row: "| " + (map(escape_markdown) | join(" | ")) + " |";

def markdown_table:
  (.[0] | markdown_row, "|---|" + "--:|" * (length - 1)), (.[1:][] | markdown_row);

def markdown:
  "# Benchmark", "", (machine | escape_markdown) + "; \(.date).",
  (select(.complete | not) | "", "**This run is unfinished.**"),
  (speed_ups | "", "## " + speed_ups_title, "", markdown_table),
  (.corpora[] | "", "## " + (title | escape_markdown), "",
    ([headings, (.results[] | cells)] | markdown_table), (notes | "", escape_markdown)),
  (select(.complete) | charts | "", "![\(.title): \(.puzzle)](\(.file))");

def has_finding: any(.corpora[].results[]; .status == "wrong" or .status == "crashed");
