AARCH64_BUILD := $(BUILD)/aarch64
AARCH64_MAKE = $(MAKE) --no-print-directory BUILD=$(AARCH64_BUILD) CC=aarch64-linux-gnu-gcc \
               AR=aarch64-linux-gnu-ar EMULATOR=qemu-aarch64

.PHONY: setup-aarch64 test-aarch64

setup-aarch64: ## Install the cross compiler, qemu and the arm64 libraries
	$(Q)dpkg --print-foreign-architectures | grep -qx arm64 || \
	  $$(test "$$(id -u)" = 0 || echo sudo) dpkg --add-architecture arm64
	$(Q)scripts/setup aarch64 test

# The tests of the command get a build folder in which each of ours is a script that starts qemu.
# The solutions stand for other people's programs, and stay native.
EMULATED := $(AARCH64_BUILD)/emulated
EMULATED_COMMANDS := rollmaze tests/starved-rollmaze

# qemu-user ignores a new limit on the stack, and has no PR_SET_CHILD_SUBREAPER and no sandbox. Nor
# can the emulated command load a puzzle file that this machine's compiler has built. These files
# have tests that need one of those.
NOT_EMULATED := answers bench bench_command builds diff_programs diff_puzzle_files \
                explain fuzz grade grade_classes judges languages light_sandbox packages \
                puzzle_files readme running sandbox suite
EMULATED_TESTS := $(filter-out $(NOT_EMULATED:%=tests/cli/%.bats),$(wildcard tests/cross/*.bats tests/cli/*.bats))

test-aarch64: $(BUILD)/rollmaze ## Run the tests on aarch64, under qemu
	+$(Q)$(MAKE) --no-print-directory $(FAULTY) catalogue-solutions
	+$(Q)$(AARCH64_MAKE) all $(EMULATED_COMMANDS:%=$(AARCH64_BUILD)/%) test-unit test-replay
	$(Q)mkdir -p $(EMULATED)/tests && ln -sfn ../../faulty ../../catalogue $(EMULATED)
	$(Q)for command in $(EMULATED_COMMANDS); do \
	  printf '#!/bin/sh\nexec qemu-aarch64 "%s" "$$@"\n' "$(abspath $(AARCH64_BUILD))/$$command" \
	    >$(EMULATED)/$$command && chmod +x $(EMULATED)/$$command || exit; done
	$(Q)BUILD_DIR=$(abspath $(EMULATED)) NATIVE=$(abspath $<) EMULATOR=qemu-aarch64 \
	  bats $(or $(BATS),$(EMULATED_TESTS))

test-aarch64: | $(filter setup-aarch64,$(MAKECMDGOALS))
