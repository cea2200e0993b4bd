#include "grade/grader_pool.h"

#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "grade/grader.h"
#include "os/interrupt.h"
#include "os/memory.h"

enum { POLL_NANOSECONDS = 10 * 1000 * 1000 };

struct job {
  pid_t process; // 0 if the job is free
  const struct student *student;
  // The result lies outside the folder that the student's compiler may write in.
  struct path workspace, result;
};

static volatile sig_atomic_t has_parent_died;

// The process inherits the handler that turns SIGTERM into an interrupt.
static void note_parents_death(int number) {
  (void)number;
  has_parent_died = true;
  raise(SIGTERM);
}

// Both tests are needed. The signal comes as soon as the thread that forked dies, while getppid
// waits for the parent's last thread. But no signal comes for a death before the call to prctl.
static bool is_orphan(pid_t parent) { return has_parent_died || getppid() != parent; }

// If the process outlives its parent, it clears up in its place.
static _Noreturn void become_grader(const struct grader_pool *pool, pid_t parent,
                                    const struct job *job) {
  sigaction(SIGUSR1, &(struct sigaction){.sa_handler = note_parents_death, .sa_flags = SA_RESTART},
            NULL);
  prctl(PR_SET_PDEATHSIG, SIGUSR1);
  out_close(&pool->book->out);
  json_t *grade = is_orphan(parent)
                      ? NULL
                      : grade_student(pool->book->scheme, job->student, job->workspace.text);
  bool is_saved = grade && json_dump_file(grade, job->result.text, 0) == 0;
  if (is_orphan(parent)) remove_tree(pool->workspace);
  _exit(is_saved ? EXIT_SUCCESS : EXIT_FAILURE);
}

static enum status start_job(const struct grader_pool *pool, struct job *job, size_t index,
                             struct rollmaze_error *error) {
  job->student = &pool->book->roll->students.items[index];
  job->workspace = path_format("%s/%zu", pool->workspace, index);
  job->result = path_format("%s.json", job->workspace.text);
  TRY(status_from_errno(folder_make(job->workspace.text), "write in", pool->workspace, error));
#ifdef __GLIBC__
  malloc_trim(0); // memory that this process merely keeps would count as the program's
#endif
  pid_t parent = getpid(), process = fork();
  if (process < 0) return status_from_errno(errno, "start", "a process", error);
  if (process == 0) become_grader(pool, parent, job);
  job->process = process;
  return STATUS_OK;
}

// `ending` is as waitpid gives it.
static enum status end_job(const struct grader_pool *pool, struct job *job, int ending,
                           struct rollmaze_error *error) {
  struct grade grade;
  job->process = 0;
  remove_tree(job->workspace.text);
  json_t *json = ending ? NULL : json_load_file(job->result.text, 0, NULL);
  unlink(job->result.text);
  if (grade_from_json(json, &grade)) return gradebook_add(pool->book, json, error);
  json_decref(json);
  if (interrupted()) return STATUS_OK;
  char reason[96] = "its marking was stopped, or ran out of memory or disk space";
  if (WIFSIGNALED(ending))
    snprintf(reason, sizeof reason, "its marking died of signal %d", WTERMSIG(ending));
  return gradebook_add(pool->book, grade_ungraded(job->student, reason), error);
}

static void stop_jobs(const struct job *jobs, int count) {
  for (int i = 0; i < count; i++)
    if (jobs[i].process) kill(jobs[i].process, SIGTERM);
  for (int i = 0; i < count; i++)
    if (jobs[i].process) waitpid(jobs[i].process, NULL, 0);
}

enum status grader_pool_run(const struct grader_pool *pool, struct rollmaze_error *error) {
  const struct gradebook *book = pool->book;
  size_t next = 0, count = (size_t)book->roll->students.count;
  struct job *jobs = allocate((size_t)pool->jobs, sizeof *jobs);
  signal(SIGCHLD, SIG_DFL); // if it were ignored, no process could be waited for
  enum status status = STATUS_OK;
  while (!status && book->graded < count && !interrupted()) {
    for (struct job *job = jobs; job < jobs + pool->jobs && !status; job++) {
      int ending;
      if (job->process && waitpid(job->process, &ending, WNOHANG) > 0)
        status = end_job(pool, job, ending, error);
      while (next < count && book->is_graded[next]) next++;
      if (!status && !job->process && next < count) status = start_job(pool, job, next++, error);
    }
    pool->progress(pool->context);
    nanosleep(&(struct timespec){0, POLL_NANOSECONDS}, NULL);
  }
  stop_jobs(jobs, pool->jobs);
  free(jobs);
  return status || book->graded == count ? status : STATUS_CANCELLED;
}
