#include "os/cgroup.h"

#include <unistd.h>

#include "os/file.h"
#include "os/folder.h"
#include "support.h"

// Each test makes up the files of /proc/self and the mounted groups, in a folder of its own.
static struct workspace folder;

static int enter_folder(void **unused) {
  (void)unused;
  return workspace_make(&folder, &(struct rollmaze_error){0}) || chdir(folder.path);
}

static int leave_folder(void **unused) {
  (void)unused;
  workspace_free(&folder);
  return chdir("/");
}

static void put(const char *parent, const char *name, const char *content) {
  struct path path;
  struct text text = {0};
  text_add_string(&text, content);
  assert_int_equal(folder_make(parent), 0);
  path = path_in(parent, name);
  assert_int_equal(file_save(path.text, &text), 0);
  text_free(&text);
}

static void version_2_gives_the_least_quota_on_the_way_up(void **unused) {
  (void)unused;
  assert_int_equal(cgroup_processors("self"), INT_MAX);
  put("self", "cgroup", "0::/jobs/mine\n");
  put("self", "mountinfo",
      "20 1 8:1 / / rw - ext4 /dev/sda1 rw\n"
      "30 20 0:26 / all\\040groups rw shared:4 - cgroup2 cgroup2 rw,nsdelegate\n");
  put("all groups/jobs/mine", "cpu.max", "max 100000\n");
  assert_int_equal(cgroup_processors("self"), INT_MAX);
  put("all groups/jobs", "cpu.max", "250000 100000\n");
  assert_int_equal(cgroup_processors("self"), 3);
  put("all groups/jobs/mine", "cpu.max", "800000 100000\n");
  assert_int_equal(cgroup_processors("self"), 3);
  put("all groups", "cpu.max", "1000 100000\n");
  assert_int_equal(cgroup_processors("self"), 1);
}

static void version_1_is_found_under_a_containers_mount(void **unused) {
  (void)unused;
  put("self", "cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/docker/abc/inner\n0::/\n");
  put("self", "mountinfo",
      "31 20 0:27 / cpuset rw - cgroup cgroup rw,cpuset\n"
      "32 20 0:28 /docker/abc cpu rw - cgroup cgroup rw,cpu,cpuacct\n");
  put("cpu/inner", "cpu.cfs_period_us", "50000\n");
  put("cpu/inner", "cpu.cfs_quota_us", "-1\n");
  assert_int_equal(cgroup_processors("self"), INT_MAX);
  put("cpu", "cpu.cfs_period_us", "100000\n");
  put("cpu", "cpu.cfs_quota_us", "400000\n");
  assert_int_equal(cgroup_processors("self"), 4);
  put("cpu/inner", "cpu.cfs_quota_us", "100000\n");
  assert_int_equal(cgroup_processors("self"), 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup_teardown(version_2_gives_the_least_quota_on_the_way_up, enter_folder,
                                      leave_folder),
      cmocka_unit_test_setup_teardown(version_1_is_found_under_a_containers_mount, enter_folder,
                                      leave_folder),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
