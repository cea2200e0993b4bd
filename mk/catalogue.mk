# A solution of each puzzle of the catalogue: right with no argument, faulty with a fault's name.
# `--list` prints each fault, its kind, and the most squares that a shrunk failing file should
# need, or "large" if only a large board shows it.
CATALOGUE_SOLUTIONS := $(patsubst tests/solutions/%.c,$(BUILD)/%,$(sort $(wildcard tests/solutions/catalogue/*.c)))

.PHONY: catalogue-solutions

catalogue-solutions: $(CATALOGUE_SOLUTIONS)

test-cli test-slow: $(CATALOGUE_SOLUTIONS)

# They stand for other people's programs, so they are built as those are: with no sanitizer.
$(CATALOGUE_SOLUTIONS): $(BUILD)/%: tests/solutions/%.c tests/solutions/faulty/fault.h $(BUILD)/flags
	$(call say,CC,$@)
	@mkdir -p $(@D)
	$(Q)$(CC) -std=c11 -O2 $(WARNINGS) $(if $(WERROR),-Werror) $< -o $@
