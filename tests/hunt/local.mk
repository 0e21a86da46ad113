BATS_TESTS += tests/hunt/campaign.bats tests/hunt/generator.bats tests/hunt/reducer.bats
EXTRA_DIST += \
	tests/hunt/find_seeds.py \
	tests/hunt/hunt.bash \
	tests/hunt/lint-flags.txt \
	tests/hunt/programs/cancelled.c \
	tests/hunt/programs/sound.c \
	tests/hunt/programs/unsound.c \
	tests/hunt/reduce_program.py \
	tests/hunt/run_seeds.py
