# Figures as text, with no more digits than were measured.

def thousands:
  tostring | if length > 3 then (.[:-3] | thousands) + "," + .[-3:] else . end;

# The power of ten of the first digit.
def magnitude: log10 + 1e-9 | floor;

# Rounds to a multiple of 10 to the power of $place.
def to_place($place):
  (. / pow(10; $place) | round) as $units
  | if $place >= 0 then $units * pow(10; $place) | thousands
    else ($units | tostring) as $digits
      | (("0" * (1 - $place - ($digits | length))) // "") + $digits
      | .[:$place] + "." + .[$place:]
    end;

# The last digit is the first that the spread leaves in doubt. A few runs may agree by chance, so no
# spread counts as less than 1%.
def last_place($spread): . * ([[$spread, 0.01] | max, 1] | min) | magnitude;

def measured($spread): to_place(last_place($spread));

# Seconds, in the unit that suits them once they are rounded to $place.
def duration($place; rounding):
  ((. / pow(10; $place) | rounding) * pow(10; $place))
  | ([[0 - (magnitude / 3 | floor), 0] | max, 3] | min) as $unit
  | "\(. * pow(1000; $unit) | to_place($place + 3 * $unit)) \(["s", "ms", "us", "ns"][$unit])";

# A bound has two digits, and is rounded to its safe side.
def bound(outwards): duration(magnitude - 1; outwards);

def percent: fabs * 100 | if . < 0.5 then "< 1%" else "\(round)%" end;

# Of a result: its time, a bound on that, or else its status.
def time_a_case:
  if .per_case then .spread as $spread | .per_case | duration(last_place($spread); round)
  elif .at_most then "< \(.at_most | bound(ceil))"
  elif .at_least > 0 then "> \(.at_least | bound(floor))"
  else .status | ascii_upcase end;

def printable: gsub("[[:cntrl:]]"; "?");
