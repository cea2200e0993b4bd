// Grades one student: gathers their files, finds their programs, and marks the best.
#pragma once

#include "grade/grade.h"
#include "grade/roll.h"

// Returns the grade as JSON, or NULL after an interrupt. `workspace` is an empty folder. It forks
// and sets the environment, so call it in a process of its own.
json_t *grade_student(const struct scheme *scheme, const struct student *student,
                      const char *workspace);

// The grade of a student who could not be graded.
json_t *grade_ungraded(const struct student *student, const char *reason);

// A grade holds for as long as this stays the same.
struct phrase student_digest(const struct student *student);
