.PHONY: demo

demo: all ## Sweep, fuzz and time the engines, in under two minutes once built
	+$(Q)$(MAKE) --no-print-directory fuzz-build FUZZ_TARGETS='parser search'
	$(Q)scripts/demo $(BUILD)
