#define _GNU_SOURCE // strverscmp
#include "grade/roll.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/span.h"
#include "base/utf8.h"
#include "grade/site_names.h"
#include "os/memory.h"
#include "toolchain/languages.h"

enum { MAX_CLASS_GIB = 8, MAX_CLASS_FILES = 500000, MAX_CLASS_DEPTH = 256 };

// `gh classroom clone student-repos` makes ASSIGNMENT-submissions/ASSIGNMENT-LOGIN for each
// student.
#define CLASSROOM_SUFFIX "-submissions"

// An operand, or a file or folder of the class.
struct entry {
  char *path;
  char *label; // the id of its student, unless a site has named it
  bool is_folder;
};

struct reading {
  struct roll *roll;
  LIST_OF(struct entry) entries;
  json_t *seen;       // has the device and inode of each operand
  json_t *places;     // the index of each student, by id
  bool is_one_folder; // all the entries lie in it
};

// Malformed bytes are spelt out, since to replace them could make two names the same.
static char *valid_name(struct roll *roll, const char *bytes, size_t size) {
  SCOPED(text) name = {0};
  text_add_utf8(&name, bytes, size);
  if (!same_span(span_of(&name), (struct span){bytes, bytes + size})) {
    text_clear(&name);
    text_add_printable(&name, bytes, size);
  }
  return strings_add(&roll->strings, text_string(&name));
}

// ---- The entries ----

static void add_entry(struct reading *reading, const char *path, const char *label,
                      const struct stat *file) {
  if (S_ISLNK(file->st_mode))
    strings_printf(&reading->roll->left_out, "%s: a link, which is followed only if you name it",
                   label);
  else if (!S_ISDIR(file->st_mode) && !S_ISREG(file->st_mode))
    strings_printf(&reading->roll->left_out, "%s: not a regular file", label);
  else
    LIST_ADD(reading->entries,
             (struct entry){.path = strings_add(&reading->roll->strings, path),
                            .label = valid_name(reading->roll, label, strlen(label)),
                            .is_folder = S_ISDIR(file->st_mode)});
}

// How long the name of the assignment is, or 0 if the folder is not GitHub Classroom's.
static int assignment_length(const char *name) {
  int length = (int)strlen(name) - (int)strlen(CLASSROOM_SUFFIX);
  return length > 0 && strcmp(name + length, CLASSROOM_SUFFIX) == 0 ? length : 0;
}

// An entry that an earlier run marked as class/ann.c keeps that id.
static enum status list_class(struct reading *reading, const char *folder,
                              struct rollmaze_error *error) {
  SCOPED(strings) names = {0};
  int errnum = strings_add_folder(&names, folder);
  if (errnum) return refuse_unreadable(errnum, folder, error);
  FOR_EACH (name, names) {
    const struct path path = path_in(folder, *name);
    struct stat file;
    if (!is_litter(folder, *name) && lstat(path.text, &file) == 0 &&
        !own_files_have(&reading->roll->own, &file))
      add_entry(reading, path.text,
                json_object_get(reading->roll->known, path.text) ? path.text : *name, &file);
  }
  return STATUS_OK;
}

// Whoever packs a class by hand usually packs its folder.
static bool is_wrapper(const struct reading *reading, bool is_packed) {
  const struct entry *only = reading->entries.items;
  struct site_name read;
  return reading->entries.count == 1 && only->is_folder && !read_moodle_name(only->label, &read) &&
         (is_packed || assignment_length(only->label));
}

static enum status open_class(struct reading *reading, const char *path, bool is_packed,
                              struct rollmaze_error *error) {
  struct path workspace = path_in(reading->roll->workspace, "class"),
              folder = path_format("%s", path);
  struct archive archive = {
      .path = path, .name = path, .workspace = workspace.text, .sandbox = reading->roll->sandbox};
  struct archive_room room = {
      .bytes = (uint64_t)MAX_CLASS_GIB << 30, .files = MAX_CLASS_FILES, .depth = MAX_CLASS_DEPTH};
  if (is_packed) TRY(archive_unpack(&archive, &room, &folder, error));
  TRY(list_class(reading, folder.text, error));
  if (!is_wrapper(reading, is_packed)) return STATUS_OK;
  folder = path_format("%s", reading->entries.items->path);
  LIST_FREE(reading->entries);
  return list_class(reading, folder.text, error);
}

// The student whom an earlier run marked as ann.c may now be named as class/ann.c. NULL if the path
// names nobody who is known.
static const char *known_id(const struct roll *roll, const char *path) {
  for (const char *end = path; end; end = strchr(end, '/')) {
    end += *end == '/';
    if (json_object_get(roll->known, end)) return end;
  }
  return NULL;
}

// The path without "./" before it or slashes after it.
static struct path plain_path(const char *operand) {
  while (starts_with(operand, "./") && operand[2]) operand += 2;
  size_t length = strlen(operand);
  while (length > 1 && operand[length - 1] == '/') length--;
  return path_format("%.*s", (int)length, operand);
}

static bool read_site_name(const char *path, bool may_be_canvas, struct site_name *read) {
  return read_moodle_name(path_name(path), read) ||
         (may_be_canvas && read_canvas_name(path_name(path), read));
}

// Whether this key has come before.
static bool note_key(json_t *set, const char *key) {
  bool is_repeat = json_object_get(set, key) != NULL;
  json_object_set_new_nocheck(set, key, json_true());
  return is_repeat;
}

static enum status add_operand(struct reading *reading, const char *operand, bool is_alone,
                               struct rollmaze_error *error) {
  struct path path = plain_path(operand);
  struct stat file;
  struct site_name read;
  if (stat(operand, &file) != 0 || access(operand, R_OK) != 0)
    return refuse_unreadable(errno, operand, error);
  const char *known = known_id(reading->roll, path.text);
  bool is_folder = S_ISDIR(file.st_mode), is_packed = !is_folder && is_archive(path.text);
  if (is_alone && !known && !read_site_name(path.text, !is_folder, &read) &&
      (is_folder || is_packed))
    return open_class(reading, path.text, is_packed, error);

  // A shell's * may have taken in any of these.
  const struct path identity = path_format("%ju %ju %s", (uintmax_t)file.st_dev,
                                           (uintmax_t)file.st_ino, path_name(path.text));
  if (own_files_have(&reading->roll->own, &file) || note_key(reading->seen, identity.text) ||
      (!is_alone && is_folder && is_litter(".", path_name(path.text)) &&
       *path_name(path.text) != '.'))
    return STATUS_OK;
  add_entry(reading, path.text, known ? known : path.text, &file);
  return STATUS_OK;
}

// Names such as hw_1_2_ann.c and hw_1_2_bo.c look like one student's from Canvas. But there each
// file has a number of its own.
static bool is_from_canvas(const struct reading *reading) {
  json_auto_t *prefixes = json_object();
  FOR_EACH (entry, reading->entries) {
    const char *name = path_name(entry->path);
    struct site_name read;
    if (read_canvas_name(name, &read) &&
        note_key(prefixes, path_format("%.*s", (int)(read.file - name), name).text))
      return false;
  }
  return true;
}

// ---- The students ----

static struct hand_in new_hand_in(struct roll *roll, const char *path, const char *name) {
  return (struct hand_in){strings_add(&roll->strings, path), strings_add(&roll->strings, name)};
}

static const struct loose_headers *headers_beside(struct roll *roll, const char *source) {
  const struct path folder = path_beside(source, ".");
  if (roll->headers && strcmp(roll->headers->folder.text, folder.text) == 0) return roll->headers;
  struct loose_headers *headers = allocate(1, sizeof *headers);
  *headers = (struct loose_headers){.next = roll->headers, .folder = folder};
  SCOPED(strings) names = {0};
  strings_add_folder(&names, folder.text);
  FOR_EACH (name, names) {
    const struct path path = path_in(folder.text, *name);
    struct stat file;
    if (!is_header(*name) || lstat(path.text, &file) != 0 || !S_ISREG(file.st_mode)) continue;
    struct hand_in header = new_hand_in(roll, path.text, *name);
    hand_in_digest(&header, &headers->digest);
    LIST_ADD(headers->files, header);
  }
  return roll->headers = headers;
}

// The student is new if they have no name yet.
static struct student *student_with_id(struct reading *reading, char *id) {
  struct roll *roll = reading->roll;
  const json_t *place = json_object_get(reading->places, id);
  if (place) return &roll->students.items[json_integer_value(place)];
  json_object_set_new(reading->places, id, json_integer(roll->students.count));
  LIST_ADD(roll->students, (struct student){.id = id});
  return &roll->students.items[roll->students.count - 1];
}

static void add_site_entry(struct reading *reading, const struct entry *entry,
                           const struct site_name *read) {
  const struct path id =
      path_format("%s%s%s", read->student, *read->number ? "_" : "", read->number);
  struct student *student =
      student_with_id(reading, valid_name(reading->roll, id.text, strlen(id.text)));
  if (!student->name) {
    student->name = valid_name(reading->roll, read->student, strlen(read->student));
    student->number = *read->number ? strings_add(&reading->roll->strings, read->number) : NULL;
    student->prefix = strings_add(&reading->roll->strings, path_in(student->id, "").text);
  }
  student->is_late |= read->is_late;
  LIST_ADD(student->hand_ins, new_hand_in(reading->roll, entry->path, read->file));
}

// The id without a folder that all share, GitHub Classroom's assignment, or a file's extension.
static char *plain_name(const struct reading *reading, const struct entry *entry, const char *id) {
  const char *start = reading->is_one_folder ? path_name(id) : id;
  struct path folder;
  const char *parent = path_real_folder(&folder, entry->path) ? "" : path_name(folder.text);
  size_t length = (size_t)assignment_length(parent);
  if (length && !strncmp(start, parent, length + 1) && start[length + 1]) start += length + 1;
  const char *dot = entry->is_folder ? NULL : strrchr(path_name(start), '.');
  return valid_name(reading->roll, start,
                    dot && dot > start ? (size_t)(dot - start) : strlen(start));
}

static void add_plain_entry(struct reading *reading, const struct entry *entry) {
  const char *name = path_name(entry->path);
  if (!entry->is_folder && is_header(name)) return;
  // Two operands may end alike, as a/main.c and b/main.c do.
  bool is_taken = json_object_get(reading->places, entry->label) != NULL;
  const char *label = is_taken ? entry->path : entry->label;
  struct student *student =
      student_with_id(reading, valid_name(reading->roll, label, strlen(label)));
  LIST_ADD(student->hand_ins,
           new_hand_in(reading->roll, entry->path, entry->is_folder ? "" : name));
  if (student->name) return;

  const char *id = student->id,
             *known = json_string_value(json_object_get(reading->roll->known, id));
  student->name =
      known ? strings_add(&reading->roll->strings, known) : plain_name(reading, entry, id);
  student->prefix = entry->is_folder ? strings_add(&reading->roll->strings, path_in(id, "").text)
                                     : valid_name(reading->roll, id, (size_t)(path_name(id) - id));
  const struct language *language = entry->is_folder ? NULL : language_of(name);
  student->is_one_source = language != NULL;
  if (language && (language->is_c_family || has_extension_in(".inc", language->rules.modules)))
    student->headers = headers_beside(reading->roll, entry->path);
}

static bool has_hand_in(const struct student *student, const char *name) {
  for (int i = 0; i < student->hand_ins.count; i++)
    if (strcmp(student->hand_ins.items[i].name, name) == 0) return true;
  return false;
}

// The other files know it by its first name. A header keeps both, in case the suffix is its own.
static void restore_first_names(struct roll *roll, struct student *student) {
  for (int i = 0, count = student->hand_ins.count; i < count; i++) {
    struct hand_in *hand_in = &student->hand_ins.items[i];
    struct site_name read;
    char first[NAME_MAX + 1];
    canvas_first_name(hand_in->name, first);
    if (!read_canvas_name(path_name(hand_in->path), &read) || has_hand_in(student, first)) continue;
    const struct hand_in renamed = new_hand_in(roll, hand_in->path, first);
    if (is_header(first))
      LIST_ADD(student->hand_ins, renamed);
    else
      *hand_in = renamed;
  }
}

static int compare_students(const void *a, const void *b) {
  return strverscmp(((const struct student *)a)->id, ((const struct student *)b)->id);
}

static void add_students(struct reading *reading) {
  struct roll *roll = reading->roll;
  bool is_canvas = is_from_canvas(reading);
  reading->is_one_folder = true;
  FOR_EACH (entry, reading->entries)
    reading->is_one_folder &= share_folder(reading->entries.items->path, entry->path);
  FOR_EACH (entry, reading->entries) {
    struct site_name read;
    if (read_site_name(entry->path, is_canvas && !entry->is_folder, &read))
      add_site_entry(reading, entry, &read);
    else
      add_plain_entry(reading, entry);
  }
  FOR_EACH (student, roll->students) {
    if (is_canvas) restore_first_names(roll, student);
    student->digest = student->headers ? student->headers->digest : 0;
    FOR_EACH (hand_in, student->hand_ins) hand_in_digest(hand_in, &student->digest);
  }
  LIST_SORT(roll->students, compare_students);
}

enum status roll_read(struct roll *roll, char *const *operands, struct rollmaze_error *error) {
  struct reading reading = {.roll = roll, .seen = json_object(), .places = json_object()};
  enum status status = STATUS_OK;
  for (char *const *operand = operands; *operand && !status; operand++)
    status = add_operand(&reading, *operand, !operands[1], error);
  if (!status) add_students(&reading);
  LIST_FREE(reading.entries);
  json_decref(reading.seen);
  json_decref(reading.places);
  return status;
}

void roll_free(struct roll *roll) {
  FOR_EACH (student, roll->students) LIST_FREE(student->hand_ins);
  LIST_FREE(roll->students);
  strings_free(&roll->left_out);
  strings_free(&roll->strings);
  for (struct loose_headers *headers; (headers = roll->headers); free(headers)) {
    roll->headers = headers->next;
    LIST_FREE(headers->files);
  }
}
