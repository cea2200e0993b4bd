// Reads one case, field by field, as its puzzle's layout lists them.
#pragma once

#include "format/header.h"
#include "format/rows.h"
#include "model/rules.h"

// Refuses a side that no puzzle allows. This needs only the shape of the layout, so it can come
// before the puzzle has been recognised.
bool check_header_sides(struct scanner *s, const struct puzzle *puzzle,
                        const struct header *header);

// Where rows are digits, an extra one could pass for the header of the next case, or for the
// closing zeros. This refuses such a header, which has just been read, if it looks more like a row.
bool check_header_is_no_row(struct row_parser *parser, const struct puzzle *puzzle,
                            const struct header *header);

// Notes a side that is above the judge's limit.
void note_large_side(struct scanner *s, const struct field *field, int side, struct place place);

// Reads the rest of parser->c, whose puzzle is set and whose header has just been read, and checks
// the promises that need no search. The rules are only for their memory.
bool read_fields(struct row_parser *parser, const struct header *header, struct rules *rules);
