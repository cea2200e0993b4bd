#!/usr/bin/env bats
# Sources as people write and save them, and the runtimes of their languages.
# shellcheck disable=SC2154 # `run` sets $stderr
# shellcheck disable=SC2016 # single quotes hold other languages

load common
load sweep

# The right output for `once`, as a literal of most languages.
ANSWER='"Case #1\nminimum time = 14 sec"'

needs() { command -v "$1" >/dev/null || skip "$1 is not installed"; }
write() { printf '%s\n' "${@:2}" >"$1"; }
verdict() { report '.failures[0].verdict'; }

passes_sweep() {
  mkdir code
  cp "$RIGHT/$1" code
  run -0 rollmaze diff monocycle --count 30 --batch 30 -j1 --time-limit 20 "code/$1"
  equals "$(ls -A code)" "$1"
  rm "code/$1"
}

# overflows SOURCE [OPTION...]
overflows() {
  once 1 --time-limit 30 "${@:2}" "$1"
  equals "$(verdict)" RTE
  contains "$output" "stack overflow"
}

@test "a byte-order mark, UTF-16 and CRLF build, with includes from any folder" {
  mkdir -p 'my code/inner'
  echo "#define ANSWER $ANSWER" >'my code/answer.h'
  echo '#include "../answer.h"' | iconv -t UTF-16 >'my code/inner/wide.h'
  printf '#include <stdio.h>\r\n#include "wide.h"\r\nint main(void) { puts(ANSWER); }\r\n' >plain
  for encoding in UTF-8 UTF-16 UTF-32; do
    iconv -t "$encoding" plain | tee saved >'my code/inner/a.c'
    once 0 'my code/inner/a.c'
    cmp saved 'my code/inner/a.c'
  done
  equals "$(ls -A 'my code/inner')" $'a.c\nwide.h'
}

@test "comments may be in GBK, CP949 or Latin-1" {
  for comment in 'GBK 路径' 'CP949 경로' 'LATIN1 café'; do
    save() { printf '%s\n' "$2 ${comment#* }" "$3" | iconv -f UTF-8 -t "${comment% *}" >"$1"; }
    save a.c // "int puts(const char *); int main(void) { puts($ANSWER); }"
    once 0 a.c
    save a.py '#' "print($ANSWER)"
    once 0 a.py
  done
  save A.java // "class A { public static void main(String[] a) { System.out.println($ANSWER); } }"
  once 0 A.java
}

@test "an encoding that spoils a build is named as the cause" {
  printf '#include <stdio.h>\nint main(void) { // 経路の表\n  puts(%s);\n}\n' "$ANSWER" >plain
  iconv -f UTF-8 -t SHIFT_JIS plain >a.c
  once 1 a.c
  contains "$output" "its encoding is not UTF-8"
  iconv -f UTF-8 -t UTF-16LE plain >a.c
  printf 'print(1)\n' | iconv -t UTF-16LE >a.py
  printf '// caf\xe9\nfn main() {}\n' >a.rs
  printf '// caf\xe9\npackage main\nfunc main() {}\n' >a.go
  for pair in gcc:a.c python3:a.py rustc:a.rs go:a.go; do
    command -v "${pair%:*}" || continue
    once 2 "${pair#*:}"
    contains "$stderr" "save it as UTF-8"
  done
}

@test "strings in an older encoding keep their length" {
  printf '#include <stdio.h>\nint main(void) { if (sizeof "\xd6\xd0" == 3) puts(%s); }\n' "$ANSWER" >a.c
  once 0 a.c
}

@test "messages name the user's file and line, not a copy" {
  printf '\nint main(void) { return absent; }\n' | iconv -t UTF-16 >wide.c
  once 2 wide.c
  contains "$stderr" $'\nwide.c:2:'
  printf '\xef\xbb\xbfpublic class Other {\n  absent x;\n}\n' >mine.java
  once 2 mine.java
  contains "$stderr" $'\nmine.java:2:'
  printf '\xef\xbb\xbf\nprint(1 / 0)\n' >mine.py
  once 1 mine.py
  contains "$output" 'File "mine.py", line 2'
}

@test "Python in any encoding finds its modules" {
  mkdir code
  echo "text = $ANSWER" >code/answer.py
  for declaration in '' '# coding: gbk'; do
    for encoding in GBK UTF-16; do
      printf '%s\nimport answer # 路徑乗。\nprint(answer.text)\n' "$declaration" |
        iconv -f UTF-8 -t "$encoding" >code/a.py
      once 0 code/a.py
    done
  done
  equals "$(ls -A code)" $'a.py\nanswer.py'
}

@test "what Visual C++ takes builds and runs as it does there" {
  cat >a.c <<'END'
#include "stdafx.h"
#include <tchar.h>
void _tmain(int argc, _TCHAR *argv[]) {
  unsigned __int64 big = (unsigned __int64)14 << 32;
  __int64 height, width;
  char row[9], rest[9], text[99];
  scanf_s("%I64d %s%*c %I64d", &height, rest, 9, &width);
  gets(row);
  sprintf_s(text, sizeof text, "%I64u", big);
  strcpy_s(rest, sizeof rest, row);
  if (strcmp(text, "60129542144") || strcmp(rest, "ST")) return;
  printf("Case #%I64d\nminimum time = %I64d sec\n", height, big >> 32);
}
END
  cp a.c a.cpp
  once 0 a.c
  once 0 a.cpp
  write b.cpp '#include <cstdio>' '// void main()' "main() { puts($ANSWER); }"
  once 0 b.cpp
  write b.c '#include <stdio.h>' 'typedef long long __int64;' "void main(void) { puts($ANSWER); }"
  once 0 b.c
}

@test "the smaller names of Visual C++ are defined, unless the source has its own" {
  cat >a.c <<'END'
#include <stdio.h>
#include <string.h>
int index, random;
void main(void);
void main(void) {
  char a[40], b[40] = "1# esac", c[40] = "SEC";
  if (strcmp(itoa(-120, a, 10), "-120") || strcmp(_itoa(-1, a, 16), "ffffffff")) return;
  if (strcmp(itoa(0, a, 2), "0") || strcmp(strupr(itoa(35, a, 36)), "Z")) return;
  index = (int)((14i64 << 40) >> 40), random = (int)((1ui64 << 63) >> 63);
  printf("C%s\nminimum time = %d %s\n", strrev(b) + random, index, strlwr(c));
}
END
  cp a.c a.cpp
  once 0 a.c
  once 0 a.cpp
  write b.c '#include <stdio.h>' "int main(void) { puts($ANSWER); return max(min(0, 1), -1); }"
  once 0 b.c
  write c.c '#include <stdio.h>' 'struct range { __int64 max; };' 'int max(void) { return 0; }' \
    'int itoa(void) { return 0; }' "int main(void) { puts($ANSWER); return max() + itoa(); }"
  once 0 c.c
}

old_style_passes() {
  write old.c 'inline twice(n) { return 2 * n; }' 'none() { return; }' \
    "main() { int *p = 7; char *q = p; if (twice(1) == 2) puts($ANSWER); }"
  CC=$1 once 0 old.c
}

@test "old-style C builds" {
  old_style_passes gcc
  if command -v clang >/dev/null; then old_style_passes clang; fi
}

@test "old-style C builds under gcc 14 or later" {
  for compiler in "${NEW_GCC:-gcc}" gcc-{14..20}; do
    version=$("$compiler" -dumpversion 2>/dev/null) || continue
    ((${version%%.*} >= 14)) || continue
    old_style_passes "$compiler"
    return
  done
  skip "there is none; NEW_GCC may name one"
}

@test "old-style pointer casts build under a clang that refuses them" {
  needs clang
  write a.c '#include <stdio.h>' '#include <stdlib.h>' 'int less(int *a, int *b) { return *a - *b; }' \
    "int main(void) { int v[1] = {0}; long *p = v; qsort(p, 1, 4, less); puts($ANSWER); }"
  CC='clang -Werror=incompatible-pointer-types -Werror=incompatible-function-pointer-types' once 0 a.c
}

@test "C++14, C++23, C23 and Java 8 build" {
  write 14.cpp '#include <array>' 'using namespace std;' 'int size; auto get() { return size; }' \
    "int main() { __builtin_puts($ANSWER); return get(); }"
  once 0 14.cpp
  write 23.cpp '#include <utility>' 'enum class E { A };' \
    "int main() { __builtin_puts($ANSWER); return std::to_underlying(E::A); }"
  once 0 23.cpp
  write 23.c '#include <stdio.h>' "int main() { bool is = 1'000; if (is) puts($ANSWER); }"
  once 0 23.c
  write a.java "class A { public static void main(String[] _) { System.out.println($ANSWER); } }"
  once 0 a.java
}

@test "a standard header that the compiler lacks is named" {
  write a.cpp '#include <print>'
  CXX='g++ -nostdinc++' once 2 a.cpp
  contains "$stderr" "lacks the standard header <print>; CXX can name"
  write a.c '#include "mine.h"'
  once 2 a.c
  [[ $stderr != *"standard header"* ]]
}

@test "the shell's variables change no verdict, but library paths work" {
  mkdir library code
  write code/a.py "print($ANSWER)" 'import os' 'os._exit(0)'
  PYTHONUNBUFFERED=1 once 1 code/a.py
  PYTHONUNBUFFERED=1 once 0 -- python3 code/a.py
  write library/course.py "text = $ANSWER"
  write code/a.py 'import course' 'print(course.text)'
  PYTHONPATH=library once 0 code/a.py
  write library/course.h "#define TEXT $ANSWER"
  write code/a.c '#include <course.h>' '#include <stdio.h>' 'int main(void) { puts(TEXT); }'
  CPATH=library once 0 code/a.c
  write library/Course.java "public class Course { public static String text = $ANSWER; }"
  javac library/Course.java && rm library/Course.java
  write code/A.java 'class A { public static void main(String[] a) { System.out.println(Course.text); } }'
  JAVA_TOOL_OPTIONS=-Xbad CLASSPATH=library once 0 code/A.java
}

@test "an exception in a thread is named" {
  write a.py 'import threading' 'threading.Thread(target=lambda: [][0]).start()'
  write a.java 'class A { public static void main(String[] a) { new Thread(() -> a[0] = "").start(); } }'
  for pair in a.py:IndexError a.java:java.lang.ArrayIndexOutOfBounds; do
    once 1 "${pair%:*}"
    contains "$(report '.failures[0].detail')" "one of its threads died: ${pair#*:}"
    [[ $output != *freopen* ]]
  done
}

@test "what cannot build is told why" {
  write a.py 'print "hello"'
  once 2 a.py
  contains "$stderr" "Python 2"
  write a.py 'for i in xrange(3): raw_input()'
  once 1 a.py
  contains "$output" "Python 2"
  write a.c '#include <windows.h>'
  once 2 a.c
  contains "$stderr" "only Windows has"
  touch a.rb
  once 2 a.rb
  contains "$stderr" "JavaScript or Pascal source"
}

@test "a missing compiler is named with its package" {
  touch a.pas a.go
  FPC=absent-fpc once 3 a.pas
  contains "$stderr" "cannot run absent-fpc"
  contains "$stderr" "package fp-compiler"
  mkdir bin
  ln -s "$BUILD_DIR/rollmaze" bin
  run -3 env PATH="$PWD/bin" rollmaze diff cube a.go
  contains "$output" "package golang-go"
}

java_main() {
  write a.java 'public class A {' '  static volatile Object kept;' \
    '  static int down(int n) { return n == 0 ? 0 : down(n - 1) + 1; }' \
    "  public static void main(String[] words) { $1 System.out.println($ANSWER); }" '}'
}

# bats test_tags=slow
@test "Java's heap and stack follow the memory limit" {
  java_main 'for (int i = 0; i < 12; i++) kept = new int[200][25000]; down(100000);'
  once 0 --memory-limit 128 --time-limit 30 a.java
  java_main 'kept = new int[200 << 20];'
  once 1 --memory-limit 128 --time-limit 30 a.java
  equals "$(verdict)" MLE
  java_main 'down(-1);'
  overflows a.java --memory-limit 64
}

@test "Rust" {
  needs rustc
  passes_sweep monocycle.rs
  echo 'pub fn down(n: u64) -> u64 { let v = [n; 99]; unsafe { down(n + 1) ^ std::ptr::read_volatile(&v)[9] } }' >deep.rs
  echo 'mod deep; fn main() { println!("{}", deep::down(0)); }' | iconv -t UTF-16 >'a-1.0.rs'
  overflows a-1.0.rs --memory-limit 64
}

# bats test_tags=slow
@test "Go" {
  needs go
  passes_sweep monocycle.go
  write plain 'package main' 'func down(n int) int { return down(n+1) + 1 }' 'func main() { down(0) }'
  iconv -t UTF-16 plain >a.go
  overflows a.go --memory-limit 128
  write a.go 'package main' 'import _ "example.invalid/absent"' 'func main() {}'
  once 2 a.go
  contains "$stderr" "never uses the network"
  write _a_test.go 'package main' 'import "os"' "func debug() string { return $ANSWER }" \
    'func main() { os.Stdout.WriteString(debug() + "\n") }'
  once 0 _a_test.go
  echo 'var _ = absent' >>_a_test.go
  once 2 _a_test.go
  contains "$stderr" "_a_test.go:5:9: undefined"
}

# bats test_tags=slow
@test "JavaScript" {
  needs node
  passes_sweep monocycle.js
  echo 'exports.down = function down(n) { return n ? down(n - 1) + 1 : 0; };' >deep.js
  echo "require('./deep').down(300000); console.log($ANSWER);" | iconv -t UTF-16 >a.js
  once 0 --time-limit 30 a.js
  echo "require('./deep').down(-1);" >a.js
  overflows a.js --memory-limit 128
  echo 'for (const all = []; ;) all.push(new Array(9999).fill(1));' >a.js
  once 1 --memory-limit 128 --time-limit 30 a.js
  equals "$(verdict)" MLE
}

@test "Pascal" {
  needs fpc
  passes_sweep monocycle.pas
  write code/deep.pas 'unit deep; interface function down(n: longint): longint; implementation' \
    'function down(n: longint): longint; begin if n = 0 then down := 0 else down := down(n - 1) + 1 end; end.'
  echo "uses deep; begin writeln('Case #1'); writeln('minimum time = ', down(1000000) - 999986, ' sec') end." |
    iconv -t UTF-16 >code/a.pas
  once 0 code/a.pas
  echo 'uses deep; begin writeln(down(-1)) end.' >code/a.pas
  overflows code/a.pas --memory-limit 64
  equals "$(ls -A code)" $'a.pas\ndeep.pas'
}
