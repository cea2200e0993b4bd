.PHONY: test-slurm

test-slurm: $(BUILD)/rollmaze ## Run the Slurm recipe on a one-node Slurm of its own (needs root)
	$(Q)BUILD_DIR=$(abspath $(BUILD)) RECIPE=sweep-slurm.sh \
	  scripts/with-slurm bats tests/cli/cluster.bats
