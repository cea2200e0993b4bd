FAULTY := $(patsubst tests/solutions/faulty/%.c,$(BUILD)/faulty/%,$(sort $(wildcard tests/solutions/faulty/*.c)))

.PHONY: faults

faults: $(BUILD)/rollmaze $(FAULTY) $(CATALOGUE_SOLUTIONS) ## Show how soon diff catches each faulty solution (FAULTS=regex, SEED=n)
	$(Q)FAULTS='$(FAULTS)' SEED='$(SEED)' tests/solutions/faulty/measure $(BUILD)/rollmaze $(BUILD)/faults \
	  $(FAULTY) $(CATALOGUE_SOLUTIONS)

test-cli test-slow: $(FAULTY)

# They stand for other people's programs, so they are built as those are: with no sanitizer.
$(BUILD)/faulty/%: tests/solutions/faulty/%.c tests/solutions/faulty/fault.h $(BUILD)/flags
	$(call say,CC,$@)
	@mkdir -p $(@D)
	$(Q)$(CC) -std=c11 -O2 $(WARNINGS) $(if $(WERROR),-Werror) $< -o $@
