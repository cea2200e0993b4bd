// The habits of Visual C++, which judges such as POJ and HDU take and gcc does not.
#pragma once

#include "os/argv.h"

// Rewrites what no header can mend: `void main`, `%I64d` and `1i64`. Lines keep their numbers.
void visual_c_edit(struct text *source);

// Whether a source uses a name that headers/visual_c.h defines, or a compiler has missed one.
bool visual_c_is_used(const struct text *source);
bool visual_c_is_missed(const struct text *messages);

// Makes a folder with that header, and with stand-ins for stdafx.h and its kin. Returns an errno.
int visual_c_write_headers(const char *folder);

// Adds the flags that give a source the headers in that folder.
void visual_c_add_flags(const char *folder, const struct text *source, bool is_c,
                        struct strings *flags);
