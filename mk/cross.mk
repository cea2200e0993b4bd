AARCH64_BUILD := $(BUILD)/aarch64
AARCH64_MAKE = $(MAKE) --no-print-directory BUILD=$(AARCH64_BUILD) CC=aarch64-linux-gnu-gcc \
               AR=aarch64-linux-gnu-ar EMULATOR=qemu-aarch64

.PHONY: setup-aarch64 test-aarch64

setup-aarch64: ## Install the cross compiler, qemu and the arm64 libraries
	$(Q)dpkg --print-foreign-architectures | grep -qx arm64 || \
	  $$(test "$$(id -u)" = 0 || echo sudo) dpkg --add-architecture arm64
	$(Q)scripts/setup gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user \
	  libjansson-dev:arm64 libcmocka-dev:arm64

# The tests of the command find `rollmaze` in a folder of its own: a script that starts qemu.
test-aarch64: $(BUILD)/rollmaze | $(filter setup-aarch64,$(MAKECMDGOALS)) ## Run the tests on aarch64, under qemu
	$(Q)$(AARCH64_MAKE) all test-unit
	$(Q)mkdir -p $(AARCH64_BUILD)/emulated
	$(Q)printf '#!/bin/sh\nexec qemu-aarch64 "$${0%%/*}/../rollmaze" "$$@"\n' \
	  >$(AARCH64_BUILD)/emulated/rollmaze && chmod +x $(AARCH64_BUILD)/emulated/rollmaze
	$(Q)BUILD_DIR=$(abspath $(AARCH64_BUILD))/emulated NATIVE=$(abspath $<) EMULATOR=qemu-aarch64 \
	  bats $(or $(BATS),tests/cross tests/cli)
