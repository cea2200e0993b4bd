#include "toolchain/languages.h"

#include <errno.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>

#include "os/file.h"
#include "run/environment.h"
#include "run/stack_limit.h"
#include "toolchain/java.h"
#include "toolchain/visual_c.h"

// What a collected heap may grow to, leaving room for the runtime itself.
static uint64_t heap_mib(const struct recipe *recipe) {
  enum { RUNTIME_MIB = 56, LEAST_MIB = 8, MOST_MIB = 1 << 20 };
  uint64_t limit = MIN(recipe->memory_mib, MOST_MIB);
  return MAX(limit - MIN(limit, RUNTIME_MIB + limit / 64), MAX(limit / 4, LEAST_MIB));
}

// Small enough that endless recursion ends within the limits on memory and time. A slow machine
// fills and unwinds about 130 MiB of a runtime's stack in a second.
static uint64_t stack_mib(const struct recipe *recipe) {
  enum { MIB_PER_SECOND = 80, LEAST_MIB = 4, MOST_MIB = 1024 };
  uint64_t by_time = (uint64_t)MIN(recipe->seconds * (double)MIB_PER_SECOND, (double)MOST_MIB);
  return MAX(MIN(heap_mib(recipe) / 2, by_time), LEAST_MIB);
}

const char *source_path(const struct recipe *recipe) {
  return recipe->source.is_copy || *recipe->name == '-' ? recipe->source.path.text : recipe->name;
}

// Leaks are no fault, and freed memory that is held back must not count against the limit.
static int relax_sanitizer(void) {
  const char *own = getenv("ASAN_OPTIONS");
  SCOPED(text) options = {0};
  text_printf(&options, "quarantine_size_mb=16:%s:detect_leaks=0", own ? own : "");
  return setenv("ASAN_OPTIONS", options.bytes, 1) == 0 ? 0 : errno;
}

static int prepare_c(struct recipe *recipe) {
  if (!recipe->flags || !strstr(recipe->flags, "-Werror"))
    strings_split(&recipe->before, "-Wreturn-type -Wuninitialized -Wformat -Warray-bounds "
                                   "-Wsequence-point -Wcomment -Wunused-value -Wno-unused-result");
  strings_split(&recipe->before, "-O2 -DONLINE_JUDGE");
  strings_add(&recipe->after, "-lm");
  strings_add(&recipe->command, recipe->product.text);
  return relax_sanitizer();
}

// The name that a comment in the first two lines gives after `coding:` or `coding=`, or NULL.
static const char *declared_encoding(const char *line) {
  for (int i = 0; i < 2 && *line; i++) {
    const char *end = line + strcspn(line, "\n"), *word = strstr(line, "coding");
    const char *sign = word && word < end ? word + strlen("coding") : "";
    if (line[strspn(line, " \t")] == '#' && (*sign == ':' || *sign == '='))
      return sign + 1 + strspn(sign + 1, " \t");
    line = end + (*end != '\0');
  }
  return NULL;
}

// Python takes an encoding only from a declaration, and to add one would renumber the lines. So a
// source that needs one gets what a declaration of Latin-1 would give, which takes any comment. One
// that is in UTF-8 by now must not declare anything else.
static void edit_python(struct text *text) {
  const char *name = declared_encoding(text->bytes);
  SCOPED(text) edited = {0};
  if (!name && !is_utf8(text)) {
    convert_to_utf8("ISO-8859-1", text, &edited);
  } else if (name && is_utf8(text)) {
    const char *rest = name + strcspn(name, " \t\r\n");
    text_printf(&edited, "%.*sutf-8", (int)(name - text->bytes), text->bytes);
    text_add(&edited, rest, text->size - (size_t)(rest - text->bytes));
  }
  if (edited.size) SWAP(*text, edited);
}

// The build only checks the syntax.
static int prepare_python(struct recipe *recipe) {
  strings_split(&recipe->after, "-c 'import sys; compile(open(sys.argv[1], \"rb\").read(), "
                                "sys.argv[1], \"exec\")'");
  strings_add(&recipe->after, source_path(recipe));
  strings_split(&recipe->command, recipe->tool);
  strings_add(&recipe->command, "-B");
  strings_split(&recipe->command, recipe->flags);
  strings_add(&recipe->command, recipe->source.path.text);
  return 0;
}

// The classes of package a.b are in a/b, below the folder where javac must look for others.
static struct path package_root(const char *folder, const char *package) {
  struct path root = path_format("%s", folder), tail = path_format("/%s/", package);
  for (char *dot; (dot = strchr(tail.text, '.'));) *dot = '/';
  size_t length = strlen(folder), own = strlen(tail.text);
  if (own < length && strcmp(folder + length - own, tail.text) == 0) root.text[length - own] = '\0';
  return root;
}

// javac wants a public class in a file of its name, so it gets a copy.
static int prepare_java(struct recipe *recipe) {
  const struct source *source = &recipe->source;
  struct java_names names = java_names_in(source->text.bytes, source->text.size);
  recipe->renamed = path_format("%s/%s.java", recipe->workspace, names.file_class);
  TRY(file_save(recipe->renamed.text, &source->text));
  TRY(folder_make(recipe->product.text));

  // A build is too short to repay the optimising of javac itself. Strings are joined by
  // plain code, since the usual way costs every run tens of milliseconds to set up.
  strings_split(&recipe->after,
                "-J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -XDstringConcat=inline");
  struct path root = package_root(source->folder.text, names.package);
  strings_add_each(&recipe->after, "-sourcepath", root.text, "-d", recipe->product.text,
                   recipe->renamed.text, NULL);
  // With reserved pages, an overflow makes the JVM search the whole stack, at a great cost in
  // memory. A small young generation leaves most of the heap for one large array.
  struct strings *command = &recipe->command;
  uint64_t heap = heap_mib(recipe);
  strings_split(command, "java -XX:+UseSerialGC -XX:-UsePerfData");
  strings_split(command,
                "-XX:+IgnoreUnrecognizedVMOptions -XX:StackReservedPages=0"); // not in Java 8
  strings_printf(command, "-Xms%" PRIu64 "m", MIN(heap, 64));
  strings_printf(command, "-Xmx%" PRIu64 "m", heap);
  strings_printf(command, "-Xmn%" PRIu64 "m", MIN(heap / 8, 48));
  strings_printf(command, "-Xss%" PRIu64 "m", stack_mib(recipe));
  strings_split(command, "-DONLINE_JUDGE=true -cp");
  const char *libraries = getenv("CLASSPATH");
  SCOPED(text) class_path = {0};
  text_printf(&class_path, "%s%s", recipe->product.text, libraries && *libraries ? ":" : "");
  if (libraries) add_search_path(&class_path, libraries);
  strings_add(command, class_path.bytes);
  strings_printf(command, "%s%s%s", names.package, *names.package ? "." : "", names.main_class);
  return 0;
}

static int prepare_rust(struct recipe *recipe) {
  recipe->setup = "export RUSTUP_AUTO_INSTALL=0";
  strings_split(&recipe->before, "-O --cfg online_judge --crate-name main -A unused -A bad-style");
  strings_add_each(&recipe->after, source_path(recipe), "-o", recipe->product.text, NULL);
  strings_add(&recipe->command, "env");
  strings_printf(&recipe->command, "RUST_MIN_STACK=%" PRIu64, stack_mib(recipe) << 20);
  strings_add(&recipe->command, recipe->product.text);
  return 0;
}

// An overlay makes the compiler see two files of the workspace at these paths, in the source's
// folder. One sets the limit on the stack, which only Go code can do. The other is the source,
// whose own name may be one that Go passes over, such as _a.go or a_test.go.
static int write_go_overlay(const struct recipe *recipe, const char *stack_path,
                            const char *main_path) {
  SCOPED(text) stack = {0}, code = {0};
  text_printf(&stack,
              "package main\nimport rollmaze_debug \"runtime/debug\"\n"
              "var _ = rollmaze_debug.SetMaxStack(%" PRIu64 " << 20)\n",
              stack_mib(recipe));
  text_printf(&code, "//line %s:1:1\n", recipe->source.path.text);
  text_add(&code, recipe->source.text.bytes, recipe->source.text.size);
  const struct path stack_file = path_in(recipe->workspace, "stack.go"),
                    main_file = path_in(recipe->workspace, "main.go");
  TRY(file_create(stack_file.text, &stack));
  TRY(file_create(main_file.text, &code));

  json_auto_t *overlay =
      json_pack("{s:{s:s,s:s}}", "Replace", stack_path, stack_file.text, main_path, main_file.text);
  if (!overlay) return EILSEQ;
  return json_dump_file(overlay, path_in(recipe->workspace, "overlay.json").text, 0) ? errno : 0;
}

static int prepare_go(struct recipe *recipe) {
  recipe->setup = "export GOPROXY=off GONOPROXY=none GOSUMDB=off GOTOOLCHAIN=local CGO_ENABLED=0 "
                  "GOCACHE=\"$TMPDIR/go-cache\" GOTMPDIR=\"$TMPDIR\"";
  recipe->builds_in_folder = true; // where its go.mod is found
  const struct path stack = path_beside(recipe->source.path.text, "0-rollmaze-stack.go");
  const struct path code = path_beside(recipe->source.path.text, "1-rollmaze-main.go");
  strings_printf(&recipe->before, "-overlay=%s/overlay.json", recipe->workspace);
  strings_printf(&recipe->before, "-o=%s", recipe->product.text);
  // The flags before these may end with more sources.
  strings_add_each(&recipe->after, stack.text, code.text, NULL);
  strings_add(&recipe->command, "env");
  strings_printf(&recipe->command, "GOMEMLIMIT=%" PRIu64 "MiB", heap_mib(recipe) * 7 / 8);
  strings_add(&recipe->command, recipe->product.text);
  return write_go_overlay(recipe, stack.text, code.text);
}

// The build only checks the syntax. Node trusts that the process has the stack that it is told of.
static int prepare_javascript(struct recipe *recipe) {
  strings_add_each(&recipe->after, "--check", source_path(recipe), NULL);
  struct stack_limit stack = stack_limit_for(recipe->memory_mib << 20);
  uint64_t heap = heap_mib(recipe), young = MAX(MIN(heap / 32, 16), 1);
  struct strings *command = &recipe->command;
  strings_split(command, recipe->tool);
  strings_printf(command, "--stack-size=%" PRIu64,
                 MIN(stack_mib(recipe) << 10, stack.bytes / 1024 / 8 * 7));
  strings_printf(command, "--max-semi-space-size=%" PRIu64, young);
  strings_printf(command, "--max-old-space-size=%" PRIu64, heap - 3 * young);
  strings_split(command, recipe->flags);
  strings_add(command, recipe->source.path.text);
  return 0;
}

static int prepare_pascal(struct recipe *recipe) {
  strings_split(&recipe->before, "-O2 -Sgic -dONLINE_JUDGE -l- -v0ew");
  strings_printf(&recipe->after, "-FE%s", recipe->workspace);
  strings_printf(&recipe->after, "-FU%s", recipe->workspace);
  strings_printf(&recipe->after, "-o%s", recipe->product.text);
  strings_add(&recipe->after, source_path(recipe));
  strings_add(&recipe->command, recipe->product.text);
  return 0;
}

#define DECLARED " -Werror=implicit-function-declaration" // or `gets` would be taken to return int
// What gcc 14 and clang 16 need to take C as their forerunners did. gcc refuses -Wno-error= for a
// warning that it does not know, so the last ones are turned off instead.
#define OLD_STYLE                                                                                  \
  " -fpermissive -fgnu89-inline -Wno-error=implicit-int -Wno-error=implicit-function-declaration " \
  "-Wno-error=int-conversion -Wno-error=return-type -Wno-error=incompatible-pointer-types "        \
  "-Wno-unknown-warning-option -Wno-incompatible-function-pointer-types -Wno-return-mismatch"
#define JAVA_8 " --release 8 -Xlint:-options"

static const struct language languages[] = {
    {.name = "C",
     .extensions = ".c ",
     .variable = "CC",
     .tool = "gcc",
     .package = "gcc",
     .is_c_family = true,
     .rules = {.modules = ".h ", .edit = visual_c_edit},
     .hook = "run/hooks/preload.c",
     .attempts = {{.flags = "-std=gnu17" DECLARED, .older = {"gnu99"}},
                  {.flags = "-std=gnu2x -include stdbool.h" DECLARED}, // gcc 12 has no keyword bool
                  {.flags = "-std=gnu99" DECLARED},
                  {.flags = "-std=gnu99" OLD_STYLE},
                  {.flags = "-std=gnu89"}},
     .greeter = "#include <stdio.h>\nint main(void) { return puts(\"ok\") < 0; }\n",
     .prepare = prepare_c},
    {.name = "C++",
     .extensions = ".cpp .cc .cxx .c++ .C .CPP ",
     .variable = "CXX",
     .tool = "g++",
     .package = "g++",
     .is_c_family = true,
     .rules = {.modules = ".h .hpp .hh ", .edit = visual_c_edit},
     .hook = "run/hooks/preload.c",
     .attempts = {{.flags = "-std=gnu++20", .older = {"gnu++11", "gnu++17"}},
                  {.flags = "-std=gnu++17", .older = {"gnu++11", "gnu++14"}},
                  {.flags = "-std=gnu++14", .older = {"gnu++11"}},
                  {.flags = "-std=gnu++2b"},
                  {.flags = "-std=gnu++11", .older = {"gnu++98"}},
                  {.flags = "-std=gnu++98"},
                  {.flags = "-std=gnu++11 -fpermissive -fms-extensions -Wno-narrowing"}},
     .greeter = "#include <iostream>\nint main() { std::cout << \"ok\\n\"; }\n",
     .prepare = prepare_c},
    {.name = "Python",
     .extensions = ".py ",
     .variable = "PYTHON",
     .tool = "python3",
     .package = "python3",
     .rules = {.modules = ".py ", .edit = edit_python},
     .hook = "run/hooks/launcher.py",
     .attempts = {{.flags = ""}},
     .greeter = "print(\"ok\")\n",
     .prepare = prepare_python},
    {.name = "Java",
     .extensions = ".java ",
     .tool = "javac",
     .package = "default-jdk-headless",
     .rules = {.modules = ".java "},
     .attempts = {{.flags = "-encoding UTF-8"},
                  {.flags = "-encoding ISO-8859-1"},
                  {.flags = "-encoding UTF-8" JAVA_8},
                  {.flags = "-encoding ISO-8859-1" JAVA_8}},
     .greeter = "public class Main {\n"
                "  public static void main(String[] a) { System.out.println(\"ok\"); }\n"
                "}\n",
     .prepare = prepare_java},
    {.name = "Rust",
     .extensions = ".rs ",
     .variable = "RUSTC",
     .tool = "rustc",
     .package = "rustc",
     .rules = {.modules = ".rs "},
     .attempts = {{.flags = "--edition 2021"},
                  {.flags = "--edition 2024"},
                  {.flags = "--edition 2015"}},
     .greeter = "fn main() { println!(\"ok\"); }\n",
     .prepare = prepare_rust},
    {.name = "Go",
     .extensions = ".go ",
     .variable = "GO",
     .tool = "go",
     .package = "golang-go",
     .rules = {.modules = ""},
     .attempts = {{.flags = "build"}},
     .greeter = "package main\nimport \"fmt\"\nfunc main() { fmt.Println(\"ok\") }\n",
     .prepare = prepare_go},
    {.name = "JavaScript",
     .extensions = ".js .mjs .cjs ",
     .variable = "NODE",
     .tool = "node",
     .package = "nodejs",
     .rules = {.modules = ".js .mjs .cjs "},
     .attempts = {{.flags = ""}},
     .greeter = "console.log(\"ok\");\n",
     .prepare = prepare_javascript},
    {.name = "Pascal",
     .extensions = ".pas .pp .dpr .lpr .PAS ",
     .variable = "FPC",
     .tool = "fpc",
     .package = "fp-compiler",
     .rules = {.modules = ".pas .pp .inc "},
     .attempts = {{.flags = ""}, {.flags = "-Mobjfpc"}, {.flags = "-Mdelphi"}},
     .greeter = "begin writeln('ok') end.\n",
     .prepare = prepare_pascal},
};

const struct language *language_of(const char *source) {
  for (size_t i = 0; i < COUNT_OF(languages); i++)
    if (has_extension_in(source, languages[i].extensions)) return &languages[i];
  return NULL;
}

void languages_list(struct text *out) {
  for (size_t i = 0; i < COUNT_OF(languages); i++)
    text_printf(out, "%s%s",
                !i                            ? ""
                : i + 1 < COUNT_OF(languages) ? ", "
                                              : " or ",
                languages[i].name);
}
