// index.html: the grades as one page that needs no other file and runs no script.
#pragma once

#include "grade/gradebook.h"

// Every submission must have its grade.
void write_page(const struct gradebook *book, struct text *out);
