# Which charts results.json gets, and their tables for gnuplot. Times are in microseconds.
include "numbers";

def plotted: first(.per_case, .at_most, .at_least | select(. > 0) * 1e6) // null;

def sign: if .per_case then "=" elif .at_most then "<" else ">" end;

def error_bar: (plotted // 0) * ([.spread // 0, 0.9] | min);

def quoted: "\"\(printable | gsub("[\"\\\\]"; "'") | .[:48])\"";

# Only the ladder of sizes can be joined by lines, since other corpora differ in more than size.
def corpora_by_style($puzzle):
  [.corpora[] | select(.puzzle == $puzzle and any(.results[]; plotted))]
  | map(select(.corpus | startswith("size-"))) as $ladder
  | if ($ladder | length) > 1 then {lines: ($ladder | sort_by(.side)), bars: (. - $ladder)}
    else {lines: [], bars: .} end;

def charts:
  ([.corpora[].puzzle] | unique[]) as $puzzle | corpora_by_style($puzzle)
  | (select(.lines != [])
     | {$puzzle, style: "lines", title: "Time against grid size", file: "\($puzzle).svg"}),
    (select(.bars != [])
     | {$puzzle, style: "bars", title: "Time for one case",
        file: "\($puzzle)\(if .lines == [] then "" else "-bars" end).svg"});

# A block for each program, with lines of side, time, error bar and sign.
def lines_data($puzzle):
  corpora_by_style($puzzle).lines as $corpora
  | range($corpora[0].results | length) as $i
  | [$corpora[] | {side} + .results[$i] | select(plotted)] | select(. != [])
  | (.[0].name | quoted), (.[] | "\(.side) \(plotted) \(error_bar) \(sign)"), "", "";

# A line for each program, with its time, error bar, sign, name and figure. A line with the sign :
# names the corpus of those below it.
def bars_data($puzzle):
  corpora_by_style($puzzle).bars[]
  | "NaN 0 : \"\" \(.corpus | quoted)",
    (.results[] | "\(plotted // "NaN") \(error_bar) \(sign) \(.name | quoted) \(time_a_case | quoted)");
